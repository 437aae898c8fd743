// Mounts that only a test's own commands see, such as a disk that it can fill.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import type { Workspace } from "../cli/workspace.ts";

const UNSHARE = process.getuid?.() === 0 ? ["--mount"] : ["--mount", "--map-root-user"];

export function canMount(): boolean {
  return spawnSync("unshare", [...UNSHARE, "mount", "-t", "tmpfs", "none", "/mnt"]).status === 0;
}

export async function onSmallDisk(workspace: Workspace): Promise<void> {
  mkdirSync(workspace.stateDir);
  const root = await withMounts(
    workspace,
    `mount -t tmpfs -o size=128m none '${workspace.stateDir}'`,
  );
  workspace.seenStateDir = root + workspace.stateDir;
}

/**
 * Resolves to where the test finds the root that `usher` sees from now on. The mounts last for as
 * long as the workspace's folder, or this process.
 */
export async function withMounts(workspace: Workspace, commands: string): Promise<string> {
  const script = `${commands} && echo && while [ -e "$0" ] && [ -e /proc/$PPID ]; do sleep 1; done`;
  const keeper = spawn(
    "unshare",
    [...UNSHARE, "sh", "-c", script, workspace.write("mounted", "")],
    {
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  await once(keeper.stdout, "data");
  const asUser = UNSHARE.length > 1 ? ["--user", "--preserve-credentials"] : [];
  const enter = [
    "nsenter",
    `--target=${keeper.pid}`,
    "--mount",
    ...asUser,
    `--wd=${workspace.path}`,
  ];
  workspace.program = [...enter, ...workspace.program];
  return `/proc/${keeper.pid}/root`;
}
