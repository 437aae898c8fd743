// What Usher adds to a world's own start, from a player's login until they are on that world.
import { setTimeout as sleep } from "node:timers/promises";
import { accepts } from "../../local/runner/pod-process.ts";
import { podAddress } from "../../model/resources/pod.ts";
import type { LiveNetwork, ProxyKind } from "../support/live-network.ts";
import { PATIENCE_MS, until } from "../support/until.ts";
import { type Figure, median, onNetwork } from "./benchmark.ts";

const SAMPLES = 20;
const BOUND_MS = 500;
const LOOK_MS = 2;
const WORLD = "survival-0";
const hostname = "survival.example.net";

const survival = {
  type: "Persistent",
  storage: { size: "1Gi" },
  routing: { hostnames: [hostname] },
  wake: { cooldownSeconds: 0 },
};

export async function wake(proxy: ProxyKind): Promise<Figure[]> {
  const samples: { ownMs: number; wholeMs: number }[] = [];
  await onNetwork(proxy, { servers: { hub: {}, survival } }, async (network) => {
    // A JVM loads its classes at its first login and its first switch, whatever they are for.
    await sample(network);
    while (samples.length < SAMPLES) samples.push(await sample(network));
  });

  const addedMs = samples.map(({ wholeMs, ownMs }) => wholeMs - ownMs);
  const figure = (what: string, measured: number, bound?: number): Figure => ({
    what: `${what} of ${SAMPLES}`,
    measured,
    bound,
    unit: "ms",
  });
  return [
    figure("A world's own start, median", median(samples.map(({ ownMs }) => ownMs))),
    figure("From login to the world, median", median(samples.map(({ wholeMs }) => wholeMs))),
    figure("Usher adds, median", median(addedMs), BOUND_MS),
    figure("Usher adds, worst", Math.max(...addedMs), BOUND_MS),
  ];
}

async function sample(network: LiveNetwork) {
  await network.putToSleep(WORLD);
  const beganMs = performance.now();
  const arrival = network.dial("Steve", { hostname }).until(({ server }) => server === WORLD);
  const [ownMs, arrivedMs] = await Promise.all([
    ownStartMs(network),
    arrival.then(() => performance.now()),
  ]);
  await network.quitAll();
  await until("the player to be gone", () => network.players().length === 0);
  return { ownMs, wholeMs: arrivedMs - beganMs };
}

/** From the launch of its process until it accepts a connection, seen apart from Usher's probes. */
async function ownStartMs({ local }: LiveNetwork): Promise<number> {
  const launchedMs = await timeOf(() => local.runner!.processOf(WORLD));
  const listensMs = await timeOf(() => {
    const address = podAddress(local.store.find("Pod", local.namespace, WORLD)!);
    return address && accepts(address);
  });
  return listensMs - launchedMs;
}

async function timeOf(holds: () => unknown): Promise<number> {
  const deadlineMs = performance.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (performance.now() > deadlineMs) throw new Error(`${WORLD} did not start`);
    await sleep(LOOK_MS);
  }
  return performance.now();
}
