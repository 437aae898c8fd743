// What Usher adds to a world's own start, from a player's login until they are on that world.
import type { LiveNetwork, ProxyKind } from "../support/live-network.ts";
import { until } from "../support/until.ts";
import { type Figure, median, onNetwork, ownStartMs } from "./benchmark.ts";

const SAMPLES = 20;
const BOUND_MS = 500;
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
    ownStartMs(network, WORLD),
    arrival.then(() => performance.now()),
  ]);
  await network.quitAll();
  await until("the player to be gone", () => network.players().length === 0);
  return { ownMs, wholeMs: arrivedMs - beganMs };
}
