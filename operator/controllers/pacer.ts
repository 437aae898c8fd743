import { isOutdated, refusalOf } from "../../cluster/cluster.ts";
import { RETRY } from "../../cluster/work-queue.ts";
import { backoffMs } from "../../runtime/backoff.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { Moment } from "../../runtime/moment.ts";
import type { Action } from "../decide/plan.ts";

export const WRITES_AT_ONCE = 32;
/**
 * A pass makes only so many writes, so that a large scale-up cannot keep a drain waiting. Each pass
 * reads every server and group, so a larger network must get more writes out of it.
 */
const WRITES_PER_PASS = { least: WRITES_AT_ONCE, perServer: 1 / 8, perGroup: 1 / 2 };
const COUNT_WRITES_PER_SECOND = 10;
/** A refusal (a quota, a policy) will not go away in a few milliseconds. */
const AFTER_REFUSAL = { firstMs: 1_000, longestMs: RETRY.longestMs };

function keyOf(action: Action): string {
  const { kind, metadata } = "object" in action ? action.object : action.owner;
  return `${action.type} ${"draft" in action ? action.draft.kind : ""} ${kind} ${metadata.uid}`;
}

/** Picks which of a plan's writes to make now. The rest come up again in a later pass. */
export class Pacer {
  private failing = new Map<
    string,
    { failures: number; retryAtMs: number; owner?: string; refusal?: string }
  >();
  private countsWrittenAtMs = new Map<string, number>();
  private recentCountsMs: number[] = [];

  pick(actions: Action[], size: { servers: number; groups: number }, moment: Moment): Action[] {
    const keys = new Set(actions.map(keyOf));
    for (const key of this.failing.keys()) if (!keys.has(key)) this.failing.delete(key);

    const due = actions.filter((action) =>
      moment.reached(this.failing.get(keyOf(action))?.retryAtMs ?? -Infinity),
    );
    const isCount = ({ countsOnly }: Action) => countsOnly;
    // New servers last: what exists is brought up before more is made.
    const rank = (action: Action) =>
      Number(action.type === "create" && action.draft.kind === "Server");
    const urgent = due.filter((action) => !isCount(action)).toSorted((a, b) => rank(a) - rank(b));
    const { least, perServer, perGroup } = WRITES_PER_PASS;
    const most = Math.max(least, Math.floor(size.servers * perServer + size.groups * perGroup));
    if (urgent.length > most) moment.wakeAt(moment.nowMs + 1);
    return [...urgent.slice(0, most), ...this.pickCounts(due.filter(isCount), moment)];
  }

  /** Why the cluster refuses to create what an object needs, by that object's UID. */
  refusals(): Map<string, string> {
    return new Map(
      [...this.failing.values()].flatMap(({ owner, refusal }) =>
        owner && refusal ? [[owner, refusal]] : [],
      ),
    );
  }

  succeeded(action: Action): void {
    this.failing.delete(keyOf(action));
  }

  /** Returns when the write may be tried again. */
  failed(action: Action, error: unknown, nowMs: number): number {
    const key = keyOf(action);
    const before = this.failing.get(key);
    // Creates of one batch share a key, and their failing together counts once.
    if (before && before.retryAtMs > nowMs) return before.retryAtMs;
    const failures = (before?.failures ?? 0) + 1;
    const retryAtMs = nowMs + backoffMs(isOutdated(error) ? RETRY : AFTER_REFUSAL, failures);
    this.failing.set(key, {
      failures,
      retryAtMs,
      owner: action.type === "create" ? action.owner.metadata.uid : undefined,
      refusal: refusalOf(error),
    });
    return retryAtMs;
  }

  /** Each object at most once a second, and the one that has waited longest first. */
  private pickCounts(actions: Action[], moment: Moment): Action[] {
    const { nowMs } = moment;
    this.recentCountsMs = this.recentCountsMs.filter((atMs) => atMs + 1000 > nowMs);
    for (const [key, atMs] of this.countsWrittenAtMs)
      if (atMs + 600_000 < nowMs) this.countsWrittenAtMs.delete(key);
    const picked = actions
      .map((action) => ({ action, lastMs: this.countsWrittenAtMs.get(keyOf(action)) ?? 0 }))
      .filter(({ lastMs }) => lastMs + 1000 <= nowMs)
      .toSorted((a, b) => a.lastMs - b.lastMs)
      .slice(0, COUNT_WRITES_PER_SECOND - this.recentCountsMs.length)
      .map(({ action }) => action);
    for (const action of picked) {
      this.countsWrittenAtMs.set(keyOf(action), nowMs);
      this.recentCountsMs.push(nowMs);
    }
    if (picked.length < actions.length) moment.wakeAt((this.recentCountsMs[0] ?? nowMs) + 1000);
    return picked;
  }
}

/** So many allocations at once are a burst. A trickle holds other work up for one gap at most. */
const BURST_SIZE = 4;
/** It outlasts a lull this long, as while the proxies fence the next servers. */
export const BURST_GAP_MS = 100;

/** Lets a burst of warm allocations have the API server and this process to itself, for a while. */
export class Bursts {
  private underWay = 0;
  private lastAtMs = -Infinity;
  private lastBurstAtMs = -Infinity;
  private readonly waitingSinceMs = new Map<string, number>();

  constructor(private readonly clock: Clock) {}

  async include<T>(allocation: () => Promise<T>): Promise<T> {
    this.underWay++;
    try {
      return await allocation();
    } finally {
      this.lastAtMs = this.clock.monotonicMs();
      if (this.underWay-- >= BURST_SIZE) this.lastBurstAtMs = this.lastAtMs;
    }
  }

  /** Whether some other work should wait a while longer. It never waits more than `longestMs`. */
  holdsUp(work: string, longestMs: number): boolean {
    const nowMs = this.clock.monotonicMs();
    const sinceMs = this.waitingSinceMs.get(work) ?? nowMs;
    const isAllocating = this.underWay > 0 || nowMs < this.lastAtMs + BURST_GAP_MS;
    const inBurst = this.underWay >= BURST_SIZE || nowMs < this.lastBurstAtMs + BURST_GAP_MS;
    const waits = isAllocating && nowMs < sinceMs + (inBurst ? longestMs : BURST_GAP_MS);
    if (waits) this.waitingSinceMs.set(work, sinceMs);
    else this.waitingSinceMs.delete(work);
    return waits;
  }
}
