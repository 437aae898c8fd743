import { timeOf } from "../../model/resources/meta.ts";
import type { TransferKind, TransferOutcome, TransferView } from "../../model/view.ts";
import { MultiMap } from "../../runtime/multimap.ts";

export const OVERDUE_MS = 10_000;
export const LOST_MS = 60_000;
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

export interface Ending {
  outcome: TransferOutcome;
  /** The proxy where the player was next seen. */
  to?: string;
  reason?: string;
}

/** Every transfer that is under way, and the latest that have ended. */
export class Ledger {
  private readonly byId = new Map<string, Transfer>();
  private readonly byUuid = new MultiMap<string, Transfer>();
  private readonly byServer = new MultiMap<string, Transfer>();
  private readonly history = new Map<string, TransferView>();

  constructor(private readonly seatChanged: (server: string) => void) {}

  /** In the order they were entered. */
  open(): Transfer[] {
    return [...this.byId.values()];
  }

  find(id: string): Transfer | undefined {
    return this.byId.get(id);
  }

  outcomeOf(id: string): TransferOutcome | undefined {
    return this.history.get(id)?.outcome ?? undefined;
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

  /** Takes out an order that never reached the client, and so was no transfer. */
  strike(transfer: Transfer): void {
    this.byId.delete(transfer.id);
    this.byUuid.delete(transfer.uuid, transfer);
    this.byServer.delete(transfer.server, transfer);
    this.seatChanged(transfer.server);
  }

  end(transfer: Transfer, { outcome, to, reason }: Ending, nowMs: number): void {
    this.strike(transfer);
    this.history.set(transfer.id, {
      ...viewOf(transfer),
      outcome,
      to: to ?? null,
      reason: reason ?? null,
      durationMs: nowMs - transfer.sentAtMs,
    });
    const [oldest] = this.history.keys();
    if (oldest && this.history.size > HISTORY_LIMIT) this.history.delete(oldest);
  }

  list(): TransferView[] {
    return [...this.history.values(), ...this.open().map(viewOf)];
  }
}

function viewOf({ id, name, from, server, kind, sentAtMs }: Transfer): TransferView {
  const pending = { to: null, outcome: null, reason: null, durationMs: null };
  return { id, player: name, from, server, kind, sentAt: timeOf(sentAtMs), ...pending };
}
