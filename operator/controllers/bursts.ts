import type { Clock } from "../../runtime/clock.ts";

/** So many claims at once are a burst. A trickle holds other work up for one gap at most. */
const BURST_CLAIMS = 4;
/** It outlasts a lull this long, as while the proxies fence the next servers. */
export const BURST_GAP_MS = 100;

/** Lets a burst of warm claims have the API server and this process to itself, for a while. */
export class Bursts {
  private underWay = 0;
  private lastAtMs = -Infinity;
  private lastBurstAtMs = -Infinity;
  private readonly waitingSinceMs = new Map<string, number>();

  constructor(private readonly clock: Clock) {}

  async include<T>(claim: () => Promise<T>): Promise<T> {
    this.underWay++;
    try {
      return await claim();
    } finally {
      this.lastAtMs = this.clock.monotonicMs();
      if (this.underWay-- >= BURST_CLAIMS) this.lastBurstAtMs = this.lastAtMs;
    }
  }

  /** Whether some other work should wait a while longer. It never waits more than `longestMs`. */
  holdsUp(work: string, longestMs: number): boolean {
    const nowMs = this.clock.monotonicMs();
    const sinceMs = this.waitingSinceMs.get(work) ?? nowMs;
    const isClaiming = this.underWay > 0 || nowMs < this.lastAtMs + BURST_GAP_MS;
    const inBurst = this.underWay >= BURST_CLAIMS || nowMs < this.lastBurstAtMs + BURST_GAP_MS;
    const waits = isClaiming && nowMs < sinceMs + (inBurst ? longestMs : BURST_GAP_MS);
    if (waits) this.waitingSinceMs.set(work, sinceMs);
    else this.waitingSinceMs.delete(work);
    return waits;
  }
}
