import {
  type Declined,
  DeclineReason,
  type Departure,
  EndCause,
  type Ending,
  TransferKind,
} from "../../agent-protocol/messages.ts";
import type { Logger } from "../../runtime/logger.ts";
import type { Moment } from "../../runtime/moment.ts";
import type { Presence } from "../roster/roster.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { NetworkState } from "../roster/state.ts";
import {
  type Arrival,
  type TransferEnd,
  type Ledger,
  LOST_MS,
  type Transfer,
} from "../roster/ledger.ts";
import { endInTime, endOnClose, endOnServer, SENDER_SILENT_MS } from "./ends.ts";

type Sighting = Pick<Presence, "proxy" | "player">;

/**
 * The ledger's one writer. It follows each transfer through its two legs: to a new proxy, where only
 * its own login counts, and from there to a server.
 */
export class TransferTracker {
  constructor(
    private readonly state: NetworkState,
    private readonly ledger: Ledger,
    private readonly log: Logger,
    private readonly ended: (transfer: Transfer, end: TransferEnd, arrival?: Arrival) => void,
    private readonly lostWithSender: (transfer: Transfer) => void,
  ) {}

  begin(transfer: Transfer): void {
    this.ledger.enter(transfer);
    this.log.info(this.fieldsOf(transfer), "transfer ordered");
    const { id, address } = transfer;
    this.log.debug({ transfer: id, address }, "transfer takes the login window of its address");
  }

  /** A player's entry is new or has changed. Returns whether they are back where they were forced from. */
  onSighted(sighting: Sighting, nowMs: number): boolean {
    const { firstServer, server } = sighting.player;
    let isBack = false;
    for (const transfer of this.transfersOf(sighting)) {
      const arrival = this.noteArrival(transfer, sighting, nowMs);
      if (!firstServer) continue;
      isBack ||= transfer.kind === "forced" && server === transfer.server;
      this.end(transfer, endOnServer(this.state, transfer, arrival, sighting.player), nowMs);
    }
    return isBack;
  }

  /** A connection has ended. Returns the transfer that it has cut short, if it was one's own login. */
  onClosed(proxy: string, ending: Ending, nowMs: number): Transfer | undefined {
    const { player, ageMs } = ending;
    if (!player) return undefined;
    const closedAtMs = nowMs - ageMs;
    const sighting = { proxy, player };
    // A proxy that is stopping may never get to decline an order that has crossed this.
    const crossed =
      ending.cause === EndCause.END_CAUSE_LEFT ? undefined : this.ledger.leaving(sighting);
    if (crossed) this.callOff(crossed, "the connection had ended");
    const transfer = this.transfersOf(sighting).find(({ sentAtMs }) => sentAtMs <= closedAtMs);
    if (!transfer) return undefined;
    // It may have come and gone while its proxy was not heard.
    const arrival = this.noteArrival(transfer, sighting, closedAtMs);
    const end = player.firstServer
      ? endOnServer(this.state, transfer, arrival, player)
      : endOnClose(arrival, ending, closedAtMs - transfer.sentAtMs);
    this.end(transfer, end, nowMs);
    return end.outcome === "refused" ? transfer : undefined;
  }

  /** A connection has ended with its proxy. Returns the transfer that may have got its player away. */
  onSenderGone(presence: Presence): Transfer | undefined {
    const transfer = this.ledger.leaving(presence);
    if (transfer) this.ledger.noteStranded(transfer);
    return transfer;
  }

  onDeclined(proxy: Proxy, { transferId, reason }: Declined, nowMs: number): void {
    const transfer = this.ledger.find(transferId);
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
    const remembersMs = proxy.session?.hello?.reportsEndings ? SENDER_SILENT_MS : LOST_MS;
    for (const transfer of ledger.open()) {
      const couldBeForgotten = nowMs - transfer.sentAtMs >= remembersMs;
      if (transfer.from === proxy.name && !sent.has(transfer.id) && !couldBeForgotten) {
        this.callOff(transfer, "the order was lost with the proxy's session");
      }
    }
  }

  /** Takes over the transfers that an earlier coordinator sent. */
  adopt(proxy: Proxy, departures: Departure[], nowMs: number): void {
    const { ledger } = this;
    for (const departure of departures) {
      const { transferId, ageMs } = departure;
      if (ledger.endOf(transferId)) proxy.session?.send({ settled: { transferId } });
      else if (!ledger.find(transferId) && ageMs < LOST_MS)
        this.takeOver(transferOf(proxy, departure, nowMs));
    }
  }

  expire(moment: Moment): void {
    for (const transfer of this.ledger.open()) {
      const arrival = this.ledger.arrivalOf(transfer.id);
      // Its connection has gone, and its agent has not said how.
      if (arrival && !this.state.roster.onProxy(arrival.proxy).has(arrival.connection))
        this.ledger.noteArrival(transfer, undefined);
      if (!this.state.roster.onProxy(transfer.from).has(transfer.connection))
        this.ledger.noteLeft(transfer, moment.nowMs);
      const end = endInTime(this.state, transfer, moment);
      if (end) this.end(transfer, end, moment.nowMs);
    }
  }

  /** The transfers under way whose own login this could be. */
  private transfersOf({ proxy, player }: Sighting): Transfer[] {
    const { uuid, transferName, address, connection } = player;
    const { ledger } = this;
    if (uuid ? !ledger.isMoving(uuid) : !transferName) return [];
    // An agent that does not say how a client came leaves any login to pass for it.
    if (!transferName && this.state.proxies.get(proxy)?.hello?.reportsEndings) return [];
    const theirs = uuid
      ? [...ledger.ofPlayer(uuid)]
      : ledger
          .open()
          .filter(
            (each) =>
              each.address === address && each.name.toLowerCase() === transferName.toLowerCase(),
          );
    return theirs.filter((transfer) => {
      const known = ledger.arrivalOf(transfer.id);
      const isKnown = known?.proxy === proxy && known.connection === connection;
      const isNewer = proxy !== transfer.from || connection > transfer.connection;
      // Anyone can give a name, so a login that has been accepted takes the place of one that has not.
      return isKnown || (isNewer && (!known || (uuid !== "" && known.loggedInAtMs === undefined)));
    });
  }

  private noteArrival(transfer: Transfer, { proxy, player }: Sighting, nowMs: number): Arrival {
    const known = this.ledger.arrivalOf(transfer.id);
    const arrival = {
      proxy,
      connection: player.connection,
      isBounce: (this.state.proxies.get(proxy)?.leavingSinceMs ?? Infinity) <= transfer.sentAtMs,
      atMs: known?.atMs ?? nowMs,
      loggedInAtMs: known?.loggedInAtMs ?? (player.uuid ? nowMs : undefined),
    };
    this.ledger.noteArrival(transfer, arrival);
    return arrival;
  }

  private takeOver(transfer: Transfer): void {
    this.ledger.enter(transfer);
    this.log.info(this.fieldsOf(transfer), "transfer taken over");
  }

  callOff(transfer: Transfer, reason: string): void {
    // Its player has gone down with the proxy, and only this transfer is left to account for them.
    if (this.ledger.isStranded(transfer)) return;
    this.strike(transfer, reason);
  }

  private strike(transfer: Transfer, reason: string): void {
    this.ledger.strike(transfer);
    this.log.info({ ...this.fieldsOf(transfer), reason }, "transfer called off");
  }

  /** The player's address is left out on purpose. */
  private fieldsOf({ id, name, group, from, server, kind }: Transfer) {
    return {
      transfer: id,
      namespace: this.state.namespace,
      group,
      player: name,
      from,
      server,
      kind,
    };
  }

  private end(transfer: Transfer, end: TransferEnd, nowMs: number): void {
    const arrival = this.ledger.arrivalOf(transfer.id);
    if (!arrival && this.ledger.isStranded(transfer)) {
      // Nothing shows that the order ever reached the client.
      this.strike(transfer, "its proxy died first");
      return this.lostWithSender(transfer);
    }
    this.ledger.end(transfer, end, nowMs);
    const durationMs = nowMs - transfer.sentAtMs;
    this.log[end.outcome === "landed" || end.outcome === "quit" ? "info" : "warn"](
      { ...this.fieldsOf(transfer), ...end, durationMs },
      "transfer ended",
    );
    this.state.proxies.get(transfer.from)?.session?.send({ settled: { transferId: transfer.id } });
    this.ended(transfer, end, arrival);
  }
}

function transferOf(proxy: Proxy, departure: Departure, nowMs: number): Transfer {
  const { transferId: id, uuid, name, address, connection, server, ageMs } = departure;
  const kind = departure.kind === TransferKind.TRANSFER_KIND_SWITCH ? "switch" : "forced";
  const origin = { from: proxy.name, group: proxy.topology?.group ?? "", connection };
  return { id, kind, uuid, name, address, server, ...origin, sentAtMs: nowMs - ageMs };
}
