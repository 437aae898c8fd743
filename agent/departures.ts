import {
  type Leaving,
  DeclineReason,
  type Departure,
  type Transfer,
  TransferKind,
} from "../agent-protocol/messages.ts";
import type { Connection } from "./connection.ts";
import type { Turn } from "./events.ts";
import type { Reporter } from "./reporter.ts";
import type { Roster } from "./roster.ts";
import type { Router } from "./router.ts";
import { texts } from "./texts.ts";

const READ_BACK_TIMEOUT_MS = 2_000;
const READ_BACK_RETRY_MS = 50;
// A client that is still here after this long has ignored its transfer.
const UNDER_WAY_MS = 10_000;
const REMEMBERED_MS = 300_000;
// A client that hands back a longer one is kicked.
const LONGEST_COOKIE_BYTES = 5_120;

/** A transfer can overtake its cookie, so the client is not sent off until it shows the cookie. */
interface ReadBack {
  order: Transfer;
  deadlineMs: number;
  retryAtMs: number;
}

/** Carries out the coordinator's warnings and transfers. A switch's connect is held throughout. */
export class Departures {
  private readonly readBacks = new Map<Connection, ReadBack>();
  /** By transfer id, oldest first. */
  private readonly begun = new Map<string, { player: Connection; order: Transfer; atMs: number }>();
  private leftAtMs = 0;

  constructor(
    private readonly turn: Turn,
    private readonly reporter: Reporter,
    private readonly roster: Roster,
    private readonly router: Router,
  ) {}

  get tickAtMs(): number {
    let atMs = Infinity;
    for (const { deadlineMs, retryAtMs } of this.readBacks.values()) {
      atMs = Math.min(atMs, deadlineMs, retryAtMs);
    }
    return atMs;
  }

  unsettled(): Departure[] {
    this.forgetOld();
    return [...this.begun.values()].map(({ player, order, atMs }) => ({
      transferId: order.id,
      connection: player.id,
      uuid: player.uuid,
      name: player.name,
      address: player.address,
      server: order.server,
      kind: order.kind,
      ageMs: Math.floor(this.turn.time.monotonicMs - atMs),
    }));
  }

  settle(transferId: string): void {
    this.begun.delete(transferId);
  }

  /** A proxy that goes back into its Service owes each player a warning and an attempt again. */
  onLeaving({ sinceMs, calledOff }: Leaving): void {
    const isAfresh = calledOff || (this.leftAtMs !== 0 && sinceMs !== this.leftAtMs);
    this.leftAtMs = calledOff ? 0 : sinceMs;
    if (!isAfresh) return;
    this.roster.warned.clear();
    this.roster.attempted.clear();
    for (const { connection, warned, attempted } of this.roster.players()) {
      const player = this.roster.get(connection);
      if (player) this.roster.publish(player);
      if (calledOff && warned && !attempted)
        this.turn.emit({ type: "chat", connection, text: texts.transferCalledOff() });
    }
  }

  mayAttempt(player: Connection): boolean {
    return player.transferable && !this.roster.attempted.has(player.uuid);
  }

  warn(player: Connection, seconds: number): void {
    if (!player.uuid || !player.transferable || this.roster.warned.has(player.uuid)) return;
    this.roster.warned.add(player.uuid);
    this.roster.publish(player);
    this.turn.emit({ type: "chat", connection: player.id, text: texts.transferWarning(seconds) });
  }

  begin(player: Connection, order: Transfer): void {
    const atMs = this.turn.time.monotonicMs;
    this.roster.attempted.add(player.uuid);
    this.roster.publish(player);
    const hasDestination = order.host !== "" || player.host !== "";
    if (!hasDestination || Buffer.byteLength(order.cookie) > LONGEST_COOKIE_BYTES) {
      return this.giveUp(player, order);
    }
    this.forgetOld();
    this.begun.set(order.id, { player, order, atMs });
    const deadlineMs = atMs + READ_BACK_TIMEOUT_MS;
    this.readBacks.set(player, { order, deadlineMs, retryAtMs: Infinity });
    this.turn.emit({ type: "storeCookie", connection: player.id, cookie: order.cookie });
    this.turn.emit({ type: "requestCookie", connection: player.id });
  }

  decline(order: Transfer, reason: DeclineReason = DeclineReason.DECLINE_REASON_OUTDATED): void {
    this.begun.delete(order.id);
    this.reporter.change({ declined: { transferId: order.id, reason } });
  }

  cookie(player: Connection, cookie: string | undefined): void {
    const readBack = this.readBacks.get(player);
    if (!readBack) return;
    if (cookie === readBack.order.cookie) this.sendOff(player, readBack.order);
    else readBack.retryAtMs = this.turn.time.monotonicMs + READ_BACK_RETRY_MS;
  }

  /** The player has done something else first, which does not use up their attempt. */
  callOff(player: Connection): void {
    const order = this.readBacks.get(player)?.order;
    if (!order) return;
    this.readBacks.delete(player);
    this.roster.attempted.delete(player.uuid);
    this.roster.publish(player);
    this.decline(order);
    if (isSwitch(order)) this.turn.emit({ type: "deny", connection: player.id });
  }

  /** The connection ended before the packet went out, or long after: no transfer took place. */
  closedFirst(player: Connection): void {
    for (const order of this.sentOff(player)) this.decline(order);
  }

  /** It has used up their attempt. A switch goes ahead through this proxy. */
  vetoed(player: Connection): void {
    const orders = this.sentOff(player);
    player.departingUntilMs = -Infinity;
    for (const order of orders) {
      this.decline(order);
      const line = `usher: transfer ${order.id}: a plugin keeps '${player.name}' here`;
      this.turn.emit({ type: "log", level: "info", line });
      if (isSwitch(order)) this.router.send(player, order.server);
    }
  }

  tick(): void {
    const { monotonicMs } = this.turn.time;
    for (const [player, readBack] of this.readBacks) {
      if (monotonicMs >= readBack.deadlineMs) {
        this.giveUp(player, readBack.order);
      } else if (monotonicMs >= readBack.retryAtMs) {
        readBack.retryAtMs = Infinity;
        this.turn.emit({ type: "requestCookie", connection: player.id });
      }
    }
  }

  private sentOff(player: Connection): Transfer[] {
    if (player.departingUntilMs === -Infinity) return [];
    return [...this.begun.values()].flatMap((each) => (each.player === player ? [each.order] : []));
  }

  private sendOff(player: Connection, order: Transfer): void {
    this.readBacks.delete(player);
    player.departingUntilMs = this.turn.time.monotonicMs + UNDER_WAY_MS;
    if (isSwitch(order)) this.turn.emit({ type: "deny", connection: player.id });
    const host = order.host || player.host;
    const port = order.port || player.port;
    this.turn.emit({ type: "transfer", connection: player.id, host, port });
    const kind = isSwitch(order) ? "switch" : "forced";
    const line = `usher: transferred '${player.name}' (${kind}) toward '${order.server}'`;
    this.turn.emit({ type: "log", level: "info", line });
    const trace = `usher: transfer ${order.id}: '${player.name}' leaves`;
    this.turn.emit({ type: "log", level: "info", line: trace });
  }

  private giveUp(player: Connection, order: Transfer): void {
    this.readBacks.delete(player);
    this.decline(order, DeclineReason.DECLINE_REASON_COOKIE_NOT_STORED);
    if (isSwitch(order)) this.router.connect(player, order.server);
  }

  private forgetOld(): void {
    for (const [id, { atMs }] of this.begun) {
      if (this.turn.time.monotonicMs - atMs < REMEMBERED_MS) return;
      this.begun.delete(id);
    }
  }
}

function isSwitch(order: Transfer): boolean {
  return order.kind === TransferKind.TRANSFER_KIND_SWITCH;
}
