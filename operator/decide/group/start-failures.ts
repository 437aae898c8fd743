// Counts a group's failed starts, and says when it may try again.
import type { StartFailures } from "../../../model/resources/group.ts";
import type { Group } from "../../../model/resources/kinds.ts";
import { timeOf } from "../../../model/resources/meta.ts";
import { backoffMs } from "../../../runtime/backoff.ts";
import { Moment } from "../../../runtime/moment.ts";
import type { Member } from "../members.ts";

const BACKOFF = { firstMs: 10_000, longestMs: 300_000 };
const KEPT_FAILURES = 3;
const KEPT_MS = 3_600_000;

/** How the start of a pod of the current spec came out. */
export type StartOutcome =
  | { readyAtMs: number }
  | { createdAtMs: number; failedAtMs: number; message: string };

export type Failure = { member: Member; atMs: number };

export function countStartFailures(
  group: Group,
  podHash: string | undefined,
  starts: StartOutcome[],
  nowMs: number,
): StartFailures {
  const { status, metadata } = group;
  const specChanged =
    status?.podHash !== podHash || status?.observedGeneration !== metadata.generation;
  // Kubernetes keeps creation times in whole seconds.
  const reset = { count: 0, at: timeOf(nowMs - (nowMs % 1000)) };
  const stored = status?.startFailures;
  if (specChanged || !stored) return reset;

  const atMs = Date.parse(stored.at);
  if (stored.count > 0 && starts.some((start) => "readyAtMs" in start && start.readyAtMs > atMs))
    return reset;
  const failure = starts
    .filter((start) => "failedAtMs" in start)
    .find(({ createdAtMs }) => createdAtMs >= atMs);
  if (!failure) return stored;
  const failedAtMs = Math.max(failure.failedAtMs, failure.createdAtMs + 1);
  return { count: stored.count + 1, at: timeOf(failedAtMs), message: failure.message };
}

export function mayStart({ count, at }: StartFailures, moment: Moment): boolean {
  return count === 0 || moment.reached(Date.parse(at) + backoffMs(BACKOFF, count));
}

/** The stored failures, if they keep the group from starting a pod now. */
export function backOffOf({ status }: Group, nowMs: number): StartFailures | undefined {
  const failures = status?.startFailures;
  return failures && !mayStart(failures, new Moment(nowMs)) ? failures : undefined;
}

/** Whether the back-off has grown as long as it gets. */
export function isDegraded({ count }: StartFailures): boolean {
  return backoffMs(BACKOFF, count) === BACKOFF.longestMs;
}

/** The last few failures stay readable for an hour. These are the rest. */
export function expiredFailures(failures: Failure[], moment: Moment): Member[] {
  return failures
    .toSorted((a, b) => b.atMs - a.atMs)
    .filter(({ atMs }, index) => index >= KEPT_FAILURES || moment.reached(atMs + KEPT_MS))
    .map(({ member }) => member);
}
