/** The time of a decision, which collects when that decision could next come out differently. */
export class Moment {
  /** Infinity while only an outside change could alter the decision. */
  wakeAtMs = Infinity;

  constructor(readonly nowMs: number) {}

  /** Whether a time has come. If it has not, the decision is made again when it does. */
  reached(timeMs: number): boolean {
    this.wakeAt(timeMs);
    return timeMs <= this.nowMs;
  }

  wakeAt(timeMs: number): void {
    if (timeMs > this.nowMs) this.wakeAtMs = Math.min(this.wakeAtMs, timeMs);
  }
}
