// One schedule for all the leaving proxies of a group: whom to warn now, and whom to transfer.
import type { Moment } from "../../runtime/moment.ts";

export const WARNING_MS = 10_000;

export interface Waiting {
  address: string;
  /** The earliest that this player may be forced, whatever their address. */
  dueAtMs: number;
  /** From then on they are sent whether or not the transfers before theirs have landed. */
  lastCallAtMs: number;
  warned: boolean;
}

export interface Limits {
  windowMs: number;
  /** When a login from this address will next be let in. */
  windowOpensAtMs(address: string): number;
  /** Whether a transfer from this address has neither landed nor become overdue. */
  isBusy(address: string): boolean;
  /** How many transfers the pace allows right now. */
  allowance: number;
  /** How many the policy's own limits allow, which is all that binds at the last call. */
  ceiling: number;
  perSecond: number;
}

export interface Schedule<T> {
  warn: { who: T; seconds: number }[];
  transfer: T[];
  /** Addresses with a player who is due, and waits only for a window. */
  heldAddresses: Set<string>;
}

export function schedule<T extends Waiting>(
  queue: T[],
  limits: Limits,
  moment: Moment,
): Schedule<T> {
  const { nowMs } = moment;
  const result: Schedule<T> = { warn: [], transfer: [], heldAddresses: new Set() };
  const nextWindowAtMs = new Map<string, number>();
  let aheadForPace = 0;

  for (const who of queue.toSorted(
    (a, b) => Math.max(nowMs, a.dueAtMs) - Math.max(nowMs, b.dueAtMs),
  )) {
    const { address, dueAtMs } = who;
    const windowAtMs = nextWindowAtMs.get(address) ?? limits.windowOpensAtMs(address);
    const turnAtMs = Math.max(nowMs, dueAtMs, windowAtMs);
    nextWindowAtMs.set(address, turnAtMs + limits.windowMs);

    let expectedAtMs = turnAtMs;
    if (!moment.reached(turnAtMs) || limits.isBusy(address)) {
      if (dueAtMs <= nowMs) result.heldAddresses.add(address);
    } else if (
      result.transfer.length <
      (moment.reached(who.lastCallAtMs) ? limits.ceiling : limits.allowance)
    ) {
      result.transfer.push(who);
    } else {
      expectedAtMs += (++aheadForPace / limits.perSecond) * 1000;
    }

    // Each player is warned of their own turn, which in a long queue is well past the deadline.
    if (!who.warned && moment.reached(expectedAtMs - WARNING_MS)) {
      result.warn.push({ who, seconds: Math.max(1, Math.ceil((expectedAtMs - nowMs) / 1000)) });
    }
  }
  return result;
}
