import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { accepts } from "../../local/runner/pod-process.ts";
import { podAddress } from "../../model/resources/pod.ts";
import { LiveNetwork, type ProxyKind } from "../support/live-network.ts";
import type { Shape } from "../support/network-shape.ts";
import { PATIENCE_MS } from "../support/until.ts";

const LOOK_MS = 2;

/** One row of the table. */
export interface Figure {
  what: string;
  measured: number;
  /** The most that is allowed. A baseline has none. */
  bound?: number;
  /** Players disconnected, where the benchmark counts them. A figure with a bound may lose none. */
  lost?: number;
  unit: "s" | "ms" | "µs" | "MB" | "%" | "";
}

/** Throws if the run was not a fair one, as when a proxy ran with another limit. */
export type Benchmark = (proxy: ProxyKind) => Promise<Figure[]>;

/** Runs one measurement on a network of its own. */
export async function onNetwork<T>(
  proxy: ProxyKind,
  shape: Shape,
  measure: (network: LiveNetwork) => Promise<T>,
): Promise<T> {
  const network = new LiveNetwork(proxy, shape);
  let keepLogs = true;
  try {
    await network.start();
    const result = await measure(network);
    keepLogs = false;
    return result;
  } finally {
    await network.stop({ keepLogs });
  }
}

/** From the launch of its process until it accepts a connection, seen apart from Usher's probes. */
export async function ownStartMs({ local }: LiveNetwork, pod: string): Promise<number> {
  const launchedMs = await timeOf(() => local.runner!.processOf(pod));
  const listensMs = await timeOf(() => {
    const address = podAddress(local.store.find("Pod", local.namespace, pod)!);
    return address && accepts(address);
  });
  return listensMs - launchedMs;
}

export async function timeOf(holds: () => unknown): Promise<number> {
  const deadlineMs = performance.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (performance.now() > deadlineMs) throw new Error("a server did not start");
    await sleep(LOOK_MS);
  }
  return performance.now();
}

/** What every thread of a process has used, which Linux counts in nanoseconds. */
export function processorMsOf(pid: number): number {
  const tasks = `/proc/${pid}/task`;
  return readdirSync(tasks)
    .map((task) => Number.parseInt(readFileSync(`${tasks}/${task}/schedstat`, "utf8")) / 1e6)
    .reduce((sum, ms) => sum + ms);
}

export function median(samples: number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** The sample that 99 in 100 do not exceed. */
export function p99(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * 0.99) - 1];
}
