import type { Cancel, Clock } from "./clock.ts";

/** One timer that many callers can set. The earliest request wins, and it rings once for all. */
export class Alarm {
  private pending: { atMs: number; isSoonest: boolean; cancel: Cancel } | undefined;
  private notBeforeMs = -Infinity;
  private stopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly ring: () => void,
    /** The least time between two rings. */
    private readonly spacingMs = 0,
    /** More time after a ring that took long. */
    private readonly rest = { timesCost: 0, longestMs: 0 },
  ) {}

  set(delayMs = 0): void {
    // A busy caller sets it for every message, and reading the clock is not free.
    if (this.pending?.isSoonest) return;
    const nowMs = this.clock.monotonicMs();
    const atMs = Math.max(nowMs + delayMs, this.notBeforeMs);
    if (this.stopped || atMs >= (this.pending?.atMs ?? Infinity)) return;
    this.pending?.cancel();
    const cancel = this.clock.after(atMs - nowMs, () => this.sound());
    this.pending = { atMs, isSoonest: delayMs <= 0, cancel };
  }

  stop(): void {
    this.stopped = true;
    this.pending?.cancel();
  }

  private sound(): void {
    const { clock, rest } = this;
    const beganMs = clock.monotonicMs();
    this.pending = undefined;
    this.notBeforeMs = beganMs + this.spacingMs;
    this.ring();
    const restMs = Math.min((clock.monotonicMs() - beganMs) * rest.timesCost, rest.longestMs);
    this.notBeforeMs = Math.max(this.notBeforeMs, beganMs + restMs);
  }
}
