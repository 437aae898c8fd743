/** Cancels a timer. Calling it late or twice does nothing. */
export type Cancel = () => void;

/** Time, passed in so that the simulator can run hours of it in milliseconds. */
export interface Clock {
  /** Milliseconds since 1970, for times that are stored or sent. */
  nowMs(): number;
  /** Milliseconds on a clock that is never set, for durations inside one process. */
  monotonicMs(): number;
  after(delayMs: number, run: () => void): Cancel;
}

// setTimeout fires at once for anything longer.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  nowMs: () => Date.now(),
  monotonicMs: () => performance.now(),
  after(delayMs, run) {
    const timer = setTimeout(run, Math.min(Math.max(0, Math.ceil(delayMs)), LONGEST_TIMER_MS));
    return () => clearTimeout(timer);
  },
};

export function every(clock: Clock, intervalMs: number, run: () => void): Cancel {
  let cancel: Cancel;
  const tick = () => {
    cancel = clock.after(intervalMs, tick);
    run();
  };
  cancel = clock.after(intervalMs, tick);
  return () => cancel();
}

export function sleep(clock: Clock, delayMs: number): Promise<void> {
  return new Promise((resolve) => clock.after(delayMs, resolve));
}
