// npm run soak: rolls and faults on real Velocity and a real control plane. It exits 1 if it fails.
import { randomInt } from "node:crypto";
import { setMaxListeners } from "node:events";
import { appendFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { messageOf } from "../../model/errors.ts";
import { newestVelocity } from "../../scripts/test/velocity-environment.ts";
import { describeMachine } from "../bench/report.ts";
import { Installation } from "../support/control-plane/installation.ts";
import { failuresOf, progressOf, reportOf } from "./report.ts";
import { shapeFor } from "./shape.ts";
import { Soak } from "./soak.ts";
import { Wiring } from "./wiring.ts";

const PROGRESS_EVERY_MS = 30_000;

const {
  minutes,
  players,
  seed = randomInt(1, 1e6),
} = new Command("npm run soak --")
  .option("--minutes <n>", "how long the faults go on", wholeNumber, 15)
  .option("--players <n>", "how many play", wholeNumber, 200)
  .option("--seed <n>", "decides the order of the faults (default: at random)", wholeNumber)
  .parse()
  .opts();

// Every player waits on one signal.
setMaxListeners(0);
// Whatever is still running is tethered to this process, and is killed when it ends.
let interrupt: () => void = () => process.exit(130);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interrupt());
process.exit(await main().catch((error: unknown) => (console.error(messageOf(error)), 1)));

async function main(): Promise<number> {
  console.log(`Soak: --minutes ${minutes} --players ${players} --seed ${seed}`);
  console.log(`Machine: ${describeMachine()}`);
  const velocity = await newestVelocity();
  Object.assign(process.env, velocity);
  console.log(`Proxy: Velocity, from ${velocity["USHER_VELOCITY_JAR"]}`);
  const shape = shapeFor(players, velocity["USHER_TEST_JAVA_OPTIONS"]);
  const wiring = new Wiring();
  const usher = await Installation.start(wiring);
  console.log(`Logs: ${usher.plane.directory}\n`);

  let isOver = false;
  const say = (line: string) => {
    // After an interruption, what was under way trips over the shutdown.
    if (isOver) return;
    // In UTC, as the services' logs are.
    const stamped = `${new Date().toISOString().slice(11, 23)} ${line}`;
    console.log(stamped);
    appendFileSync(join(usher.plane.directory, "soak.log"), `${stamped}\n`);
  };
  const soak = new Soak(usher, wiring, say);
  setInterval(
    () => say(`== ${progressOf(soak)}; load average ${loadavg()[0].toFixed(1)}`),
    PROGRESS_EVERY_MS,
  );
  const play = async () => {
    await usher.images.pullVelocity();
    await soak.network.start(shape);
    say("the network is up");
    await soak.crowd.join(players);
    say("everyone has joined");
    await soak.run(minutes * 60_000, seed);
  };
  const interrupted = new Promise((_, reject) => (interrupt = () => reject("interrupted")));
  await Promise.race([play(), interrupted]).catch((error: unknown) => soak.note(error));
  isOver = true;

  const warnings = await warningsIn(usher, soak.network.namespace);
  const failures = failuresOf(soak, warnings);
  console.log(`\n${reportOf(soak, warnings)}\n`);
  console.log(failures.length > 0 ? ["FAILED", ...failures].join("\n  ") : "PASSED");
  await Promise.all(soak.crowd.players.map((player) => player.quit()));
  await usher.stop({ keepLogs: failures.length > 0 });
  return failures.length > 0 ? 1 : 0;
}

/** The reason of each warning, as often as it was given. */
async function warningsIn({ cluster }: Installation, namespace: string): Promise<string[]> {
  const events = await cluster.list("Event", namespace);
  return events
    .filter(({ type }) => type === "Warning")
    .flatMap(({ reason, count }) => Array(count).fill(reason));
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1.");
  return Number(text);
}
