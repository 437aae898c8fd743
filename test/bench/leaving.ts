// How soon an agent hears that its proxy is leaving. Each sample includes the answer's way back.
import { annotatedTimeMs, Annotation } from "../../model/resources/pod.ts";
import type { LiveNetwork, ProxyKind } from "../support/live-network.ts";
import { type Figure, median, onNetwork } from "./benchmark.ts";

const ROLLS = 5;
const PROXIES = 2;
const BOUND_MS = 100;

export async function leaving(proxy: ProxyKind): Promise<Figure[]> {
  const shape = { proxies: PROXIES, transfer: { forceAfterSeconds: 120 }, servers: { hub: {} } };
  const samplesMs: number[] = [];
  await onNetwork(proxy, shape, async (network) => {
    for (let roll = 0; roll < ROLLS; roll++) samplesMs.push(...(await sampleRoll(network)));
  });

  const what = "An agent hears that it is leaving";
  const limit = { bound: BOUND_MS, unit: "ms" } as const;
  return [
    { what: `${what}, median of ${samplesMs.length}`, measured: median(samplesMs), ...limit },
    { what: `${what}, worst of ${samplesMs.length}`, measured: Math.max(...samplesMs), ...limit },
  ];
}

async function sampleRoll(network: LiveNetwork): Promise<number[]> {
  // A player on each proxy keeps it, and so its records, from going at once.
  await network.joinHousehold(PROXIES);
  const { store, namespace } = network.local;

  const samplesMs = (await network.roll()).map((name) => {
    const pod = store.find("Pod", namespace, name)!;
    const heardAtMs = network.state.proxies.get(name)!.leavingHeardAtMs!;
    return heardAtMs - annotatedTimeMs(pod, Annotation.drainStartedAt)!;
  });

  await network.quitAll();
  await network.settled();
  return samplesMs;
}
