import type { TransferPolicy } from "../../model/resources/proxy-group.ts";
import type { Moment } from "../../runtime/moment.ts";
import type { Transfer } from "../roster/ledger.ts";
import type { Limits } from "./schedule.ts";

/** Longer than any login rate limit that is of use. */
const LOGIN_MEMORY_MS = 10 * 60_000;
const SWEEP_MS = 60_000;
const STARVED_MS = 60_000;

/** The recent logins and transfers of one proxy group, from which its windows and pace follow. */
export class Traffic {
  private readonly lastLoginAtMs = new Map<string, number>();
  private sweptAtMs = -Infinity;
  private sentAtMs: number[] = [];
  private heldSinceMs = new Map<string, number>();

  noteLogin(address: string, nowMs: number): void {
    this.lastLoginAtMs.set(address, nowMs);
    if (nowMs - this.sweptAtMs < SWEEP_MS) return;
    this.sweptAtMs = nowMs;
    for (const [known, atMs] of this.lastLoginAtMs)
      if (nowMs - atMs >= LOGIN_MEMORY_MS) this.lastLoginAtMs.delete(known);
  }

  noteTransfer(address: string, nowMs: number): void {
    this.noteLogin(address, nowMs);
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
      windowOpensAtMs: (address) => (this.lastLoginAtMs.get(address) ?? -Infinity) + windowMs,
      isBusy: (address) => busy.has(address),
      allowance: Math.min(ceiling, width - inFlight.length),
      ceiling,
      perSecond: policy.maxPerSecond,
    };
  }
}
