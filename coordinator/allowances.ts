import type { Caller } from "../model/caller.ts";
import { UsherError } from "../model/errors.ts";
import { REQUESTS } from "../model/limits.ts";
import type { Clock } from "../runtime/clock.ts";

type Asker = keyof typeof REQUESTS;

/** Counts each caller's requests, so that a loop in one script or plugin takes nothing from the rest. */
export class Allowances {
  private readonly open = new Map<string, number>();
  private readonly begunThisSecond = new Map<string, number>();
  private second = 0;

  constructor(private readonly clock: Clock) {}

  /** A request holds its place until it is answered, even if its caller has hung up. */
  async spend<T>(caller: Caller, work: () => T | Promise<T>): Promise<T> {
    const giveBack = this.take("podUid" in caller ? "pod" : "client", keyOf(caller));
    try {
      return await work();
    } finally {
      giveBack();
    }
  }

  /** Throws, or returns what to call once the request is answered. A refusal counts for nothing. */
  take(asker: Asker, key = ""): () => void {
    const second = Math.floor(this.clock.monotonicMs() / 1_000);
    if (second !== this.second) this.begunThisSecond.clear();
    this.second = second;

    const { atOnce, perSecond } = REQUESTS[asker];
    const [open = 0, begun = 0] = [this.open.get(key), this.begunThisSecond.get(key)];
    if (open >= atOnce)
      throw new UsherError("TooManyRequests", `this ${asker} has ${atOnce} requests open already`);
    if (begun >= perSecond)
      throw new UsherError(
        "TooManyRequests",
        `this ${asker} has made ${perSecond} requests within a second`,
      );
    this.open.set(key, open + 1);
    this.begunThisSecond.set(key, begun + 1);
    return () => {
      const left = (this.open.get(key) ?? 1) - 1;
      if (left > 0) this.open.set(key, left);
      else this.open.delete(key);
    };
  }
}

function keyOf(caller: Caller): string {
  if ("podUid" in caller) return caller.podUid;
  return "access" in caller ? `${caller.namespace} ${caller.access} ${caller.name}` : caller.kind;
}
