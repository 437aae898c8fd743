import type { TransferPolicy } from "../../model/resources/proxy-group.ts";
import type { Moment } from "../../runtime/moment.ts";
import type { Transfer } from "../roster/ledger.ts";
import type { Limits } from "./schedule.ts";

const LEAST_MEMORY_MS = 5_000;
const STARVED_MS = 60_000;

/** The recent logins and transfers of one proxy group, from which its windows and pace follow. */
export class Traffic {
  /** By address, in two ages. Dropping the older at once takes no walk through either. */
  private logins = {
    sinceMs: -Infinity,
    newer: new Map<string, number>(),
    older: new Map<string, number>(),
  };
  private sentAtMs: number[] = [];
  private heldSinceMs = new Map<string, number>();
  /** A longer window is waited out before its proxy gets a transfer, so older logins do not matter. */
  private memoryMs = LEAST_MEMORY_MS;

  noteLogin(address: string, windowMs: number, nowMs: number): void {
    this.memoryMs = Math.max(this.memoryMs, windowMs);
    if (nowMs - this.logins.sinceMs >= this.memoryMs)
      this.logins = { sinceMs: nowMs, newer: new Map(), older: this.logins.newer };
    this.logins.newer.set(address, nowMs);
  }

  noteTransfer(address: string, windowMs: number, nowMs: number): void {
    this.noteLogin(address, windowMs, nowMs);
    this.sentAtMs.push(nowMs);
    this.heldSinceMs.delete(address);
  }

  noteHeld(addresses: ReadonlySet<string>, nowMs: number): void {
    this.heldSinceMs = new Map(
      Array.from(addresses, (address) => [address, this.heldSinceMs.get(address) ?? nowMs]),
    );
  }

  /** Whether other logins have kept some address from getting a window for a long time. */
  isStarved(moment: Moment): boolean {
    return [...this.heldSinceMs.values()].some((sinceMs) => moment.reached(sinceMs + STARVED_MS));
  }

  limits(
    policy: TransferPolicy,
    windowMs: number,
    width: number,
    inFlight: Transfer[],
    moment: Moment,
  ): Limits {
    this.sentAtMs = this.sentAtMs.filter((atMs) => !moment.reached(atMs + 1000));
    const busy = new Set(windowMs > 0 ? inFlight.map(({ address }) => address) : []);
    const ceiling = Math.min(
      policy.maxInFlight - inFlight.length,
      policy.maxPerSecond - this.sentAtMs.length,
    );
    return {
      windowMs,
      windowOpensAtMs: (address) =>
        (this.logins.newer.get(address) ?? this.logins.older.get(address) ?? -Infinity) + windowMs,
      isBusy: (address) => busy.has(address),
      allowance: Math.min(ceiling, width - inFlight.length),
      ceiling,
      perSecond: policy.maxPerSecond,
    };
  }
}
