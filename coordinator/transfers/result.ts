// What a transfer shows so far about the way that the next would take.
import { HEARTBEAT_MS } from "../../agent-protocol/messages.ts";
import { CLIENT_TIMEOUT_MS } from "../../minecraft/timeouts.ts";
import type { Moment } from "../../runtime/moment.ts";
import { type Arrival, OVERDUE_MS, type Transfer, type TransferEnd } from "../roster/ledger.ts";
import type { NetworkState } from "../roster/state.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { Result } from "./pace.ts";

/** Less than a transfer has to land in. A dead session is dropped too late to tell by that. */
const QUIET_MS = 2 * HEARTBEAT_MS;
/** A proxy or a server that is going to turn a player away nearly always does so sooner than this. */
const PROVEN_MS = 2_000;
/** When a client is seen to give up. Past that, a login that is still open is being held. */
export const GIVES_UP_MS = { least: CLIENT_TIMEOUT_MS - 2_000, most: CLIENT_TIMEOUT_MS + 5_000 };

export function resultOfEnd({ outcome, fault }: Partial<TransferEnd> = {}): Result {
  return fault ?? (outcome === "landed" || outcome === "rerouted" ? "landed" : "void");
}

export function resultOf(state: NetworkState, open: Transfer, moment: Moment): Result {
  const { ledger } = state;
  const arrival = ledger.arrivalOf(open.id);
  if (arrival) return resultOfArrival(state, arrival, moment);
  if (!moment.reached(open.sentAtMs + OVERDUE_MS)) return "pending";
  if (ledger.isStranded(open) || state.roster.onProxy(open.from).has(open.connection))
    return "void";
  return wouldSeeLanding(state, open, moment) ? "FrontEnd" : "unseen";
}

function resultOfArrival(
  { roster }: NetworkState,
  { proxy, connection, isBounce, atMs, loggedInAtMs }: Arrival,
  moment: Moment,
): Result {
  if (isBounce) return "FrontEnd";
  const player = roster.onProxy(proxy).get(connection)?.player;
  if (player?.tried.length) return "pending";
  const isUnderWay = loggedInAtMs !== undefined && player?.connectingTo;
  const provenAtMs = isUnderWay ? loggedInAtMs + PROVEN_MS : atMs + GIVES_UP_MS.most;
  return moment.reached(provenAtMs) ? "reached" : "pending";
}

/** Whether a landing would have been reported by now. If not, a missing player proves nothing. */
export function wouldSeeLanding(state: NetworkState, transfer: Transfer, moment: Moment): boolean {
  return state
    .proxiesOf(state.senderOf(transfer))
    .filter(
      ({ topology, leavingSinceMs }) =>
        topology?.inService || (topology?.hasServed && transfer.sentAtMs < leavingSinceMs),
    )
    .every((proxy) => isCurrent(proxy, moment));
}

/** Whether its part of the roster can be trusted to be up to date. */
export function isCurrent(proxy: Proxy | undefined, moment: Moment): boolean {
  const isHeard = (proxy?.heard?.silentForMs ?? Infinity) < QUIET_MS;
  // A mere heartbeat starts no pass.
  if (!isHeard) moment.wakeAt(moment.nowMs + HEARTBEAT_MS);
  return isHeard;
}
