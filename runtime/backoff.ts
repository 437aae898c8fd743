import { fraction, type Random } from "./random.ts";

export interface Backoff {
  firstMs: number;
  longestMs: number;
}

/** The wait after so many failures in a row. It doubles with each. */
export function backoffMs({ firstMs, longestMs }: Backoff, failures: number): number {
  return Math.min(longestMs, firstMs * 2 ** Math.max(0, failures - 1));
}

/** The same, cut by up to half, so that callers who failed together do not return together. */
export function jitteredBackoffMs(backoff: Backoff, failures: number, random: Random): number {
  return Math.max(backoff.firstMs, backoffMs(backoff, failures) * (1 - fraction(random) / 2));
}
