import { LiveNetwork, type ProxyKind } from "../support/live-network.ts";
import type { Shape } from "../support/network-shape.ts";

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

export function median(samples: number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** The sample that 99 in 100 do not exceed. */
export function p99(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * 0.99) - 1];
}
