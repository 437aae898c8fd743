// Judges how a transfer has ended.
import { isPersonal } from "../../agent-protocol/deliberate.ts";
import { EndCause, type Ending, type Player } from "../../agent-protocol/messages.ts";
import type { Moment } from "../../runtime/moment.ts";
import {
  type Arrival,
  HEAD_START_MS,
  LOST_MS,
  OVERDUE_MS,
  type Transfer,
  type TransferEnd,
} from "../roster/ledger.ts";
import type { NetworkState } from "../roster/state.ts";
import { GIVES_UP_MS, isCurrent, wouldSeeLanding } from "./result.ts";

/** The longest that a seat is held for a transfer whose sender is not heard. Its agent remembers it as long. */
export const SENDER_SILENT_MS = 300_000;

/** Its agent's 10 s begin once the cookie is read back, and a close within them passes for the transfer. */
const SENDER_LAG_MS = 3_000;

const AUTHENTICATION_DOWN = "multiplayer.disconnect.authservers_down";

/** Its login has reached a server. */
export function endOnServer(
  { servers }: NetworkState,
  { server }: Transfer,
  { proxy: to, isBounce }: Arrival,
  { firstServer, cookieRefusal }: Player,
): TransferEnd {
  if (isBounce) {
    const reason = "the front end led back to a leaving proxy";
    return { outcome: "bounced", to, reason, fault: "FrontEnd" };
  }
  const [meant, reached] = [servers.get(server), servers.get(firstServer)];
  // Across a secret rotation, any new server of the player's group is theirs.
  const isSuccessor = meant?.group === reached?.group && meant?.generation !== reached?.generation;
  if (firstServer === server || isSuccessor) return { outcome: "landed", to };
  const cause = cookieRefusal ? `; cookie refused: ${cookieRefusal}` : "";
  return { outcome: "rerouted", to, reason: `arrived on ${firstServer}${cause}` };
}

/** Its login has closed, this long after the order, without reaching a server. */
export function endOnClose({ proxy: to }: Arrival, ending: Ending, afterMs: number): TransferEnd {
  const { cause, server } = ending;
  if (cause === EndCause.END_CAUSE_LEFT && !hasGivenUp(ending, afterMs))
    return { outcome: "quit", to };
  const reason = ending.reason || "the client gave up on its login";
  if (isPersonal(cause)) return { outcome: "refused", to, reason };
  const fault = server && cause !== EndCause.END_CAUSE_PROXY_LOST ? "Server" : "Login";
  const hungUp = cause === EndCause.END_CAUSE_LEFT && afterMs < OVERDUE_MS;
  const isUnverified = !ending.player?.uuid && (hungUp || reason.includes(AUTHENTICATION_DOWN));
  return { outcome: "refused", to, reason, fault, isUnverified };
}

/** Undefined while it may still end in another way. */
export function endInTime(
  state: NetworkState,
  transfer: Transfer,
  moment: Moment,
): TransferEnd | undefined {
  const { proxies, roster, ledger } = state;
  const { id, uuid, from, connection, sentAtMs } = transfer;
  const after = (ms: number) => moment.reached(sentAtMs + ms);
  const to = ledger.arrivalOf(id)?.proxy;
  if (to) {
    const isHeld = after(LOST_MS) && proxies.get(to)?.heard;
    return isHeld ? { outcome: "rerouted", to, reason: "on no server after 60 s" } : undefined;
  }
  if (roster.onProxy(from).has(connection)) {
    if (!after(OVERDUE_MS + SENDER_LAG_MS)) return undefined;
    if (isCurrent(proxies.get(from), moment))
      return { outcome: "ignored", reason: "the client stayed" };
    // That proxy alone knows whether the order got through.
    if (!after(SENDER_SILENT_MS)) return undefined;
  }
  const rejoin = roster.ofPlayer(uuid).find((presence) => !ledger.leaving(presence));
  // Over a slow link, word of a quit comes before word that the order has crossed it.
  const leftAtMs = ledger.leftAt(transfer) ?? sentAtMs;
  const isDue = rejoin ? moment.reached(leftAtMs + HEAD_START_MS) : after(LOST_MS);
  if (!isDue || !wouldSeeLanding(state, transfer, moment)) return undefined;
  const fault = "FrontEnd";
  if (!rejoin) return { outcome: "lost", reason: "not seen again in 60 s", fault };
  const reason = "did not arrive, and joined again by hand";
  return { outcome: "rejoined", to: rejoin.proxy, reason, fault };
}

/** Whether the client hung up by itself, and not at its player's wish. */
function hasGivenUp({ player }: Ending, afterMs: number): boolean {
  // It does so at once if it cannot reach the authentication service.
  if (!player?.uuid && afterMs < OVERDUE_MS) return true;
  return !player?.connectingTo && afterMs >= GIVES_UP_MS.least && afterMs <= GIVES_UP_MS.most;
}
