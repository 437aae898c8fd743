import type { Cancel, Clock } from "./clock.ts";

interface Timer {
  atMs: number;
  run: () => void;
  cancelled: boolean;
}

/** A clock that moves only when told to. Timers due at one moment fire in the order they were set. */
export class VirtualClock implements Clock {
  /** Latest first, so that the next one is taken from the end. */
  private readonly timers: Timer[] = [];

  constructor(private timeMs = Date.UTC(2030, 0, 1)) {}

  nowMs(): number {
    return this.timeMs;
  }

  monotonicMs(): number {
    return this.timeMs;
  }

  after(delayMs: number, run: () => void): Cancel {
    const timer = { atMs: this.timeMs + Math.max(0, Math.ceil(delayMs)), run, cancelled: false };
    const index = this.timers.findLastIndex((other) => other.atMs > timer.atMs) + 1;
    this.timers.splice(index, 0, timer);
    return () => {
      timer.cancelled = true;
    };
  }

  /** Fires every timer that falls due, and lets the promises that each one settles run on. */
  async advance(durationMs: number, afterStep?: () => void): Promise<void> {
    const endMs = this.timeMs + durationMs;
    await promisesSettled();
    for (let next = this.timers.at(-1); next && next.atMs <= endMs; next = this.timers.at(-1)) {
      this.timers.pop();
      if (next.cancelled) continue;
      this.timeMs = next.atMs;
      next.run();
      await promisesSettled();
      afterStep?.();
    }
    this.timeMs = endMs;
  }
}

// A tick that is queued from a microtask runs once the microtask queue is empty.
function promisesSettled(): Promise<void> {
  return new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));
}
