import { timeOf } from "../../model/resources/meta.ts";
import type { TransferKind, TransferOutcome, TransferView } from "../../model/api/views.ts";
import type { TransferFault } from "../../model/resources/proxy-group.ts";
import { keepNewest } from "../../runtime/keep-newest.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import type { Presence } from "./roster.ts";

export const OVERDUE_MS = 10_000;
export const LOST_MS = 60_000;
/** A transfer's own login has this long to come before another login of its player is believed. */
export const HEAD_START_MS = 2_000;
const HISTORY_LIMIT = 5_000;

export interface Transfer {
  readonly id: string;
  readonly kind: TransferKind;
  readonly uuid: string;
  readonly name: string;
  readonly address: string;
  readonly group: string;
  /** The leaving proxy, and the player's connection to it. */
  readonly from: string;
  readonly connection: number;
  readonly server: string;
  readonly sentAtMs: number;
}

/** A transfer's own login, which ends its first leg. */
export interface Arrival {
  readonly proxy: string;
  readonly connection: number;
  /** That proxy was leaving already when the transfer was sent. */
  readonly isBounce: boolean;
  readonly atMs: number;
  readonly loggedInAtMs: number | undefined;
}

export interface TransferEnd {
  outcome: TransferOutcome;
  /** Set if it counts toward a pause. */
  fault?: TransferFault;
  /** The client or the proxy could not reach the authentication service. */
  isUnverified?: boolean;
  /** The proxy where the player was next seen. */
  to?: string;
  reason?: string;
}

/** Every transfer that is under way, and the latest that have ended. */
export class Ledger {
  private readonly byId = new Map<string, Transfer>();
  private readonly byUuid = new MultiMap<string, Transfer>();
  private readonly byServer = new MultiMap<string, Transfer>();
  private readonly arrivals = new Map<string, Arrival>();
  private readonly stranded = new WeakSet<Transfer>();
  private readonly leftAtMs = new WeakMap<Transfer, number>();
  private readonly history = new Map<string, { view: TransferView; end: TransferEnd }>();

  constructor(private readonly seatChanged: (server: string) => void) {}

  /** In the order they were entered. */
  open(): Transfer[] {
    return [...this.byId.values()];
  }

  find(id: string): Transfer | undefined {
    return this.byId.get(id);
  }

  arrivalOf(id: string): Arrival | undefined {
    return this.arrivals.get(id);
  }

  /** Its proxy died with the player still on it, and so perhaps before it had sent them. */
  isStranded(transfer: Transfer): boolean {
    return this.stranded.has(transfer);
  }

  /** When its old connection was first missed. */
  leftAt(transfer: Transfer): number | undefined {
    return this.leftAtMs.get(transfer);
  }

  endOf(id: string): TransferEnd | undefined {
    return this.history.get(id)?.end;
  }

  /** The transfer under way that began with this connection. */
  leaving({ proxy, player }: Pick<Presence, "proxy" | "player">): Transfer | undefined {
    return [...this.ofPlayer(player.uuid)].find(
      ({ from, connection }) => from === proxy && connection === player.connection,
    );
  }

  ofPlayer(uuid: string): ReadonlySet<Transfer> {
    return this.byUuid.get(uuid);
  }

  isMoving(uuid: string): boolean {
    return this.ofPlayer(uuid).size > 0;
  }

  headingTo(server: string): ReadonlySet<Transfer> {
    return this.byServer.get(server);
  }

  enter(transfer: Transfer): void {
    this.byId.set(transfer.id, transfer);
    this.byUuid.add(transfer.uuid, transfer);
    this.byServer.add(transfer.server, transfer);
    this.seatChanged(transfer.server);
  }

  noteStranded(transfer: Transfer): void {
    this.stranded.add(transfer);
  }

  noteLeft(transfer: Transfer, nowMs: number): void {
    if (!this.leftAtMs.has(transfer)) this.leftAtMs.set(transfer, nowMs);
  }

  noteArrival({ id }: Transfer, arrival: Arrival | undefined): void {
    if (arrival) this.arrivals.set(id, arrival);
    else this.arrivals.delete(id);
  }

  /** Takes out an order that never reached the client, and so was no transfer. */
  strike(transfer: Transfer): void {
    this.byId.delete(transfer.id);
    this.arrivals.delete(transfer.id);
    this.byUuid.delete(transfer.uuid, transfer);
    this.byServer.delete(transfer.server, transfer);
    this.seatChanged(transfer.server);
  }

  end(transfer: Transfer, end: TransferEnd, nowMs: number): void {
    this.strike(transfer);
    const { outcome, to = null, reason = null } = end;
    const view = {
      ...viewOf(transfer),
      outcome,
      to,
      reason,
      durationMs: nowMs - transfer.sentAtMs,
    };
    this.history.set(transfer.id, { view, end });
    keepNewest(this.history, HISTORY_LIMIT);
  }

  list(): TransferView[] {
    return [
      ...Array.from(this.history.values(), ({ view }) => view),
      ...this.open().map((transfer) => ({
        ...viewOf(transfer),
        to: this.arrivalOf(transfer.id)?.proxy ?? null,
      })),
    ];
  }
}

function viewOf({ id, name, from, server, kind, sentAtMs }: Transfer): TransferView {
  const pending = { to: null, outcome: null, reason: null, durationMs: null };
  return { id, player: name, from, server, kind, sentAt: timeOf(sentAtMs), ...pending };
}
