import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { StateDir } from "../../local/state-dir.ts";
import { maintenanceJobName } from "../../local/world-locks.ts";
import { messageOf, systemCodeOf, UsherError } from "../../model/errors.ts";
import { Annotation } from "../../model/resources/pod.ts";
import { notFound } from "../../model/words.ts";
import type { TargetOptions } from "../connection.ts";
import { connectLocally } from "../local-connection.ts";
import { complain } from "../output.ts";

const LOOK_MS = 250;

/** Standard output is the command's alone, so that an archive can be piped. */
export async function maintain(
  world: string,
  command: string[],
  options: TargetOptions,
): Promise<void> {
  if ((options.namespace ?? options.context ?? options.kubeconfig) !== undefined)
    throw new UsherError(
      "BadRequest",
      "maintain is for one machine; on Kubernetes a Job takes the lock",
    );
  const stateDir = new StateDir(options.stateDir);
  stateDir.checkFormat();
  const { worldsDir, worldLocks } = stateDir;
  const worlds = existsSync(worldsDir) ? readdirSync(worldsDir) : [];
  if (!worlds.includes(world)) throw notFound("world", world, worlds);

  await waitWhile(() => {
    const holder = worldLocks.take(world);
    return holder && `process ${holder.pid}, which maintains ${world}`;
  });
  try {
    await waitWhile(() => obstacleTo(world, stateDir));
    process.exitCode = await run(command, join(worldsDir, world), (pid) =>
      worldLocks.share(world, pid),
    );
  } finally {
    worldLocks.release(world);
  }
}

async function waitWhile(obstacle: () => string | undefined | Promise<string | undefined>) {
  let said: string | undefined;
  for (let awaited = await obstacle(); awaited; awaited = await obstacle()) {
    if (awaited !== said) complain(`waiting for ${awaited}`, "dim");
    said = awaited;
    await sleep(LOOK_MS);
  }
}

async function obstacleTo(world: string, stateDir: StateDir): Promise<string | undefined> {
  // An `usher up` that starts later finds the lock before it starts anything.
  if (!stateDir.owner()) {
    const leftover = stateDir.processOf(world);
    return (
      leftover &&
      `process ${leftover.pid}, a server that a killed usher up left; the next one ends it`
    );
  }
  const endpoint = stateDir.endpoint();
  const jobs =
    endpoint &&
    (await connectLocally(endpoint)
      .list("Job")
      .catch(() => undefined));
  if (!endpoint || !jobs) return "usher up to answer";
  const job = jobs.find(({ metadata }) => metadata.name === maintenanceJobName(world));
  // With no claim no server has it, and the lock keeps a new one out.
  if (job && (!job.spec.suspend || job.metadata.annotations?.[Annotation.unknownWorld]))
    return undefined;
  return `${world} to stop; if it has players, they get 30 s of notice`;
}

async function run(
  [program = "", ...args]: string[],
  cwd: string,
  onStart: (pid: number) => void,
): Promise<number> {
  const child = spawn(program, args, { cwd, stdio: "inherit" });
  if (child.pid) onStart(child.pid);
  // The command decides what Ctrl-C means, and the world stays locked until it has ended.
  process.on("SIGINT", () => {}).on("SIGTERM", () => child.kill());
  await once(child, "exit").catch((error: unknown) => {
    const cause = systemCodeOf(error) === "ENOENT" ? "there is no such program" : messageOf(error);
    throw new UsherError("BadRequest", `cannot run ${program}: ${cause}`);
  });
  return child.exitCode ?? 1;
}
