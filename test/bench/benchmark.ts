import { LiveNetwork, type ProxyKind } from "../support/live-network.ts";
import type { Shape } from "../support/network-shape.ts";

/** One row of the table. */
export interface Figure {
  what: string;
  measured: number;
  /** The most that is allowed. */
  bound: number;
  unit: "s" | "ms";
}

/** Throws if the run was not a fair one, as when a player was disconnected. */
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
