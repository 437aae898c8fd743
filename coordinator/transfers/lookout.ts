import { HEARTBEAT_MS } from "../../agent-protocol/messages.ts";
import type { Moment } from "../../runtime/moment.ts";
import type { NetworkState } from "../state.ts";
import type { Transfer } from "./ledger.ts";

/** Less than a transfer has to land in. A dead session is dropped too late to tell by that. */
const QUIET_MS = 2 * HEARTBEAT_MS;

/** Whether a landing would have been reported by now. If not, a missing player proves nothing. */
export function wouldSeeLanding(state: NetworkState, transfer: Transfer, moment: Moment): boolean {
  const allAreHeard = state
    .proxiesOf(state.senderOf(transfer))
    .filter(({ topology }) => topology?.inService)
    .every(({ heard }) => heard && heard.silentForMs < QUIET_MS);
  // A mere heartbeat starts no pass.
  if (!allAreHeard) moment.wakeAt(moment.nowMs + HEARTBEAT_MS);
  return allAreHeard;
}
