import {
  type Declined,
  DeclineReason,
  type Departure,
  TransferKind,
} from "../../agent-protocol/messages.ts";
import type { Logger } from "../../runtime/logger.ts";
import type { Moment } from "../../runtime/moment.ts";
import type { Presence } from "../roster/roster.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { NetworkState } from "../state.ts";
import { type Ending, LOST_MS, OVERDUE_MS, type Transfer } from "./ledger.ts";
import { logFields } from "./log-fields.ts";
import { wouldSeeLanding } from "./lookout.ts";

/** Follows each transfer in the ledger until it has an outcome. */
export class Outcomes {
  constructor(
    private readonly state: NetworkState,
    private readonly log: Logger,
    private readonly ended: (transfer: Transfer, ending: Ending) => void,
  ) {}

  /** A player's entry is new or has changed. */
  sighted(presence: Presence, nowMs: number): void {
    for (const transfer of this.state.ledger.ofPlayer(presence.player.uuid)) {
      const ending = this.arrival(transfer, presence);
      if (!ending) continue;
      if (transfer.kind === "forced" && presence.player.server === transfer.server)
        presence.landedAtMs = nowMs;
      this.end(transfer, ending, nowMs);
    }
  }

  declined(proxy: Proxy, { transferId, reason }: Declined, nowMs: number): void {
    const transfer = this.state.ledger.find(transferId);
    if (transfer?.from !== proxy.name) return;
    if (reason === DeclineReason.DECLINE_REASON_COOKIE_NOT_STORED) {
      this.end(
        transfer,
        { outcome: "ignored", reason: "the client did not store the cookie" },
        nowMs,
      );
    } else {
      this.callOff(transfer, "the proxy declined it");
    }
  }

  /** Strikes the orders that were lost with a proxy's last session. */
  strikeUndelivered(proxy: Proxy, departures: Departure[], nowMs: number): void {
    const { ledger } = this.state;
    const sent = new Set(departures.map(({ transferId }) => transferId));
    for (const transfer of ledger.open()) {
      const couldBeForgotten = nowMs - transfer.sentAtMs >= LOST_MS;
      if (transfer.from === proxy.name && !sent.has(transfer.id) && !couldBeForgotten) {
        this.callOff(transfer, "the order was lost with the proxy's session");
      }
    }
  }

  /** Takes over the transfers that an earlier coordinator sent. */
  adopt(proxy: Proxy, departures: Departure[], nowMs: number): void {
    const { ledger, roster } = this.state;
    for (const departure of departures) {
      const { transferId, uuid } = departure;
      if (ledger.outcomeOf(transferId)) proxy.session?.send({ settled: { transferId } });
      else if (!ledger.find(transferId)) this.takeOver(transferOf(proxy, departure, nowMs));
      for (const presence of roster.ofPlayer(uuid)) this.sighted(presence, nowMs);
    }
  }

  expire(moment: Moment): void {
    const { ledger, proxies, roster } = this.state;
    for (const transfer of ledger.open()) {
      if (!moment.reached(transfer.sentAtMs + OVERDUE_MS)) continue;
      const { from, connection } = transfer;
      if (proxies.get(from)?.heard && roster.onProxy(from).has(connection)) {
        this.end(transfer, { outcome: "ignored", reason: "the client stayed" }, moment.nowMs);
      } else if (
        moment.reached(transfer.sentAtMs + LOST_MS) &&
        wouldSeeLanding(this.state, transfer, moment)
      ) {
        this.end(transfer, { outcome: "lost", reason: "not seen again in 60 s" }, moment.nowMs);
      }
    }
  }

  private arrival(transfer: Transfer, { proxy: to, player }: Presence): Ending | undefined {
    if (to === transfer.from && player.connection <= transfer.connection) return undefined;
    if (!player.firstServer) return undefined;
    if (this.state.proxies.get(to)?.isLeaving) {
      return { outcome: "bounced", to, reason: "the front end led back to a leaving proxy" };
    }
    const [meant, reached] = [transfer.server, player.firstServer].map((name) =>
      this.state.servers.get(name),
    );
    // Across a secret rotation, any new server of the player's group is theirs.
    const isSuccessor =
      meant?.group === reached?.group && meant?.generation !== reached?.generation;
    if (player.firstServer === transfer.server || isSuccessor) return { outcome: "landed", to };
    const cause = player.cookieRefusal ? `; cookie refused: ${player.cookieRefusal}` : "";
    return { outcome: "rerouted", to, reason: `arrived on ${player.firstServer}${cause}` };
  }

  private takeOver(transfer: Transfer): void {
    this.state.ledger.enter(transfer);
    this.log.info(logFields(this.state.namespace, transfer), "transfer taken over");
  }

  private callOff(transfer: Transfer, reason: string): void {
    this.state.ledger.strike(transfer);
    this.log.info({ ...logFields(this.state.namespace, transfer), reason }, "transfer called off");
  }

  private end(transfer: Transfer, ending: Ending, nowMs: number): void {
    this.state.ledger.end(transfer, ending, nowMs);
    this.state.toll.counts[ending.outcome]++;
    const durationMs = nowMs - transfer.sentAtMs;
    this.log[ending.outcome === "landed" ? "info" : "warn"](
      { ...logFields(this.state.namespace, transfer), ...ending, durationMs },
      "transfer ended",
    );
    this.state.proxies.get(transfer.from)?.session?.send({ settled: { transferId: transfer.id } });
    this.ended(transfer, ending);
  }
}

function transferOf(proxy: Proxy, departure: Departure, nowMs: number): Transfer {
  const { transferId: id, uuid, name, address, connection, server, ageMs } = departure;
  const kind = departure.kind === TransferKind.TRANSFER_KIND_SWITCH ? "switch" : "forced";
  const origin = { from: proxy.name, group: proxy.topology?.group ?? "", connection };
  return { id, kind, uuid, name, address, server, ...origin, sentAtMs: nowMs - ageMs };
}
