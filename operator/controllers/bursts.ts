import type { Clock } from "../../runtime/clock.ts";

/** So many claims at once are a burst. A steady trickle never is, and holds nothing up. */
const BURST_CLAIMS = 4;
/** It outlasts a lull this long, as while the proxies fence the next servers. */
export const BURST_GAP_MS = 100;

/** Lets a burst of warm claims have the API server and this process to itself, for a while. */
export class Bursts {
  private underWay = 0;
  private lastAtMs = -Infinity;
  private readonly waitingSinceMs = new Map<string, number>();

  constructor(private readonly clock: Clock) {}

  async include<T>(claim: () => Promise<T>): Promise<T> {
    this.underWay++;
    try {
      return await claim();
    } finally {
      if (this.underWay-- >= BURST_CLAIMS) this.lastAtMs = this.clock.monotonicMs();
    }
  }

  /** Whether some other work should wait a while longer. It never waits more than `longestMs`. */
  holdsUp(work: string, longestMs: number): boolean {
    const nowMs = this.clock.monotonicMs();
    const sinceMs = this.waitingSinceMs.get(work) ?? nowMs;
    const inBurst = this.underWay >= BURST_CLAIMS || nowMs < this.lastAtMs + BURST_GAP_MS;
    const waits = inBurst && nowMs < sinceMs + longestMs;
    if (waits) this.waitingSinceMs.set(work, sinceMs);
    else this.waitingSinceMs.delete(work);
    return waits;
  }
}
