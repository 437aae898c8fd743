import type { Clock } from "../../runtime/clock.ts";
import type { Disconnected } from "../decide/plan.ts";

/** A pod that has been given up keeps its players until it has stopped. */
const STOPPING_MS = 10_000;

/** Counts a player once, although their proxy and their server reach a deadline together. */
export class Casualties {
  private recent: { namespace: string; names: string[]; atMs: number }[] = [];

  constructor(private readonly clock: Clock) {}

  /** Returns how many of them no other deadline has just counted. */
  add(namespace: string, { players, names }: Disconnected): number {
    const atMs = this.clock.nowMs();
    this.recent = this.recent.filter((earlier) => atMs - earlier.atMs < STOPPING_MS);
    const counted = new Set(
      this.recent.flatMap((earlier) => (earlier.namespace === namespace ? earlier.names : [])),
    );
    this.recent.push({ namespace, names, atMs });
    return Math.max(0, players - names.filter((name) => counted.has(name)).length);
  }
}
