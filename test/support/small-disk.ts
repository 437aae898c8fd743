// A disk that a test can fill, mounted where only its own commands see it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import type { Workspace } from "../cli/workspace.ts";

const UNSHARE = process.getuid?.() === 0 ? ["--mount"] : ["--mount", "--map-root-user"];

export function canMount(): boolean {
  return spawnSync("unshare", [...UNSHARE, "mount", "-t", "tmpfs", "none", "/mnt"]).status === 0;
}

/** The mount lasts for as long as the workspace's folder, or this process. */
export async function onSmallDisk(workspace: Workspace): Promise<void> {
  mkdirSync(workspace.stateDir);
  const script = `mount -t tmpfs -o size=128m none "$0" && echo && while [ -e "$1" ] && [ -e /proc/$PPID ]; do sleep 1; done`;
  const keeper = spawn(
    "unshare",
    [...UNSHARE, "sh", "-c", script, workspace.stateDir, workspace.write("mounted", "")],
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
  workspace.seenStateDir = `/proc/${keeper.pid}/root${workspace.stateDir}`;
}
