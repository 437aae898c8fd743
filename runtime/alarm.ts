import type { Cancel, Clock } from "./clock.ts";

/** One timer that many callers can set. The earliest request wins, and it rings once for all. */
export class Alarm {
  private pending: { atMs: number; cancel: Cancel } | undefined;
  private rangAtMs = -Infinity;
  private stopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly ring: () => void,
    /** The least time between two rings. */
    private readonly spacingMs = 0,
  ) {}

  set(delayMs = 0): void {
    const nowMs = this.clock.monotonicMs();
    const atMs = Math.max(nowMs + delayMs, this.rangAtMs + this.spacingMs);
    if (this.stopped || atMs >= (this.pending?.atMs ?? Infinity)) return;
    this.pending?.cancel();
    const cancel = this.clock.after(atMs - nowMs, () => {
      this.pending = undefined;
      this.rangAtMs = this.clock.monotonicMs();
      this.ring();
    });
    this.pending = { atMs, cancel };
  }

  stop(): void {
    this.stopped = true;
    this.pending?.cancel();
  }
}
