import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import which from "which";
import { blankPapersSecret } from "../../local/init/blank-secret.ts";
import { StateDir } from "../../local/state/state-dir.ts";
import { maintenanceJobName } from "../../local/state/world-locks.ts";
import { messageOf, UsherError } from "../../model/errors.ts";
import { Annotation } from "../../model/resources/pod.ts";
import { notFound } from "../../model/text/words.ts";
import { namesCluster, type TargetOptions } from "../connection/connection.ts";
import { connectLocally } from "../connection/machine.ts";
import type { YesOptions } from "../declarations/options.ts";
import { complain, warn } from "../terminal/output.ts";
import { canAsk, confirm, strandedBy } from "./strandings.ts";

const LOOK_MS = 250;
const LOOK_AT_PLAYERS_MS = 2_000;

/** Standard output is the command's alone, so that an archive can be piped. */
export async function maintain(
  world: string,
  command: string[],
  options: TargetOptions & YesOptions,
): Promise<void> {
  if (namesCluster(options))
    throw new UsherError(
      "BadRequest",
      "maintain is for one machine; on Kubernetes a Job takes the lock",
    );
  const stateDir = new StateDir(options.stateDir);
  stateDir.checkFormat();
  const { worldsDir, worldLocks } = stateDir;
  const worlds = existsSync(worldsDir) ? readdirSync(worldsDir) : [];
  if (!worlds.includes(world)) throw notFound("world", world, worlds);

  if (!options.yes) await spareItsPlayers(world, stateDir);
  await waitWhile(() => {
    const holder = worldLocks.take(world);
    return holder && `process ${holder.pid}, which maintains ${world}`;
  });
  try {
    await waitWhile(() => obstacleTo(world, stateDir));
    // A world that needs a repair must get it, whatever is wrong with this file.
    await blankPapersSecret(join(worldsDir, world)).catch((error: unknown) =>
      warn(`the forwarding secret is still in the world's files: ${messageOf(error)}`),
    );
    process.exitCode = await run(command, join(worldsDir, world), (pid) =>
      worldLocks.share(world, pid),
    );
  } finally {
    worldLocks.release(world);
  }
}

/** A backup that nobody attends must neither fail nor disconnect anyone, so it waits. */
async function spareItsPlayers(world: string, stateDir: StateDir): Promise<void> {
  const findCost = async () => {
    const endpoint = stateDir.owner() && stateDir.endpoint();
    return (
      endpoint && strandedBy({ verb: "stop", name: world }, connectLocally(stateDir, endpoint))
    );
  };
  const cost = await findCost();
  if (!cost) return;
  if (canAsk()) return confirm(cost);
  complain(`${cost}; waiting until they have left or have somewhere to go, which --yes does not`);
  while (await findCost()) await sleep(LOOK_AT_PLAYERS_MS);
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
    (await connectLocally(stateDir, endpoint)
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
  if (!which.sync(program.includes("/") ? resolve(cwd, program) : program, { nothrow: true }))
    throw new UsherError("BadRequest", `cannot run ${program}: there is no such program`);
  // It waits until the lock names it, or a kill of this process in between would leave it unlocked.
  const gate = 'read -r _ <&3 && exec "$@" 3<&-';
  const child = spawn("/bin/sh", ["-c", gate, "usher", program, ...args], {
    cwd,
    stdio: ["inherit", "inherit", "inherit", "pipe"],
  });
  if (child.pid) onStart(child.pid);
  (child.stdio[3] as Writable).on("error", () => {}).end("\n");
  // The command decides what Ctrl-C means, and the world stays locked until it has ended.
  process.on("SIGINT", () => {}).on("SIGTERM", () => child.kill());
  await once(child, "exit");
  return child.exitCode ?? 1;
}
