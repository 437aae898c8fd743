import type { SwitchReply } from "../agent-protocol/messages.ts";
import type { Connection } from "./connection.ts";
import type { Departures } from "./departures.ts";
import type { Turn } from "./events.ts";
import type { Reporter } from "./reporter.ts";
import type { Roster } from "./roster.ts";
import type { Router } from "./router.ts";
import type { Routes } from "./routes.ts";
import type { Seating } from "./seating.ts";

const REPLY_TIMEOUT_MS = 250;
/** Longer than login plugins give a player to type their password. */
const LOGIN_MS = 300_000;

interface Held {
  request: number;
  server: string;
  deadlineMs: number;
}

/** On a leaving proxy, holds a change of server to ask whether it should be a transfer. */
export class Switches {
  /** Whether the coordinator of this session wants to be asked. */
  asking = false;
  /** Earliest deadline first. */
  private readonly held = new Map<Connection, Held>();
  private lastRequest = 0;

  constructor(
    private readonly turn: Turn,
    private readonly reporter: Reporter,
    private readonly roster: Roster,
    private readonly routes: Routes,
    private readonly seating: Seating,
    private readonly router: Router,
    private readonly departures: Departures,
  ) {}

  get tickAtMs(): number {
    return this.held.values().next().value?.deadlineMs ?? Infinity;
  }

  isHeld(player: Connection): boolean {
    return this.held.has(player);
  }

  connect(player: Connection, server: string): void {
    if (!this.asking || !this.couldTransfer(player, server)) {
      return this.router.connect(player, server);
    }
    // If it comes to a transfer, the coordinator holds the seat.
    player.stopConnecting();
    this.roster.publish(player);
    const request = ++this.lastRequest;
    const deadlineMs = this.turn.time.monotonicMs + REPLY_TIMEOUT_MS;
    this.held.set(player, { request, server, deadlineMs });
    this.reporter.send({ switchRequest: { connection: player.id, request, server } });
  }

  reply({ connection, request, transfer }: SwitchReply): void {
    const player = this.roster.get(connection);
    const held = player && this.held.get(player);
    if (!player || held?.request !== request) {
      if (transfer) this.departures.decline(transfer);
      return;
    }
    this.held.delete(player);
    // Not the seat: by now the loads may count the one that this very transfer holds.
    if (transfer && this.routes.isOpen(held.server)) return this.departures.begin(player, transfer);
    if (transfer) this.departures.decline(transfer);
    this.router.connect(player, held.server);
  }

  callOff(player: Connection): void {
    if (this.held.delete(player)) this.turn.emit({ type: "deny", connection: player.id });
  }

  endSession(): void {
    this.asking = false;
    this.releaseDue(Infinity);
  }

  tick(): void {
    this.releaseDue(this.turn.time.monotonicMs);
  }

  private releaseDue(byMs: number): void {
    for (const [player, { server, deadlineMs }] of this.held) {
      if (byMs < deadlineMs) return;
      this.held.delete(player);
      this.router.connect(player, server);
    }
  }

  /** A plugin's move of a newcomer out of their first group may be the one after `/login`, which a transfer would undo. */
  private mayFollowLogin(player: Connection, server: string): boolean {
    const isNew = this.turn.time.monotonicMs < player.joinedAtMs + LOGIN_MS;
    const isAtFirst = this.routes.isAt(player.server, player.firstGroup);
    return isNew && isAtFirst && player.connectingTo !== server;
  }

  private couldTransfer(player: Connection, server: string): boolean {
    const isSwitch = player.server !== "" && player.server !== server && !player.inFlight;
    return (
      isSwitch &&
      !this.mayFollowLogin(player, server) &&
      this.departures.mayAttempt(player) &&
      this.routes.isOpen(server) &&
      !this.seating.refusal(player, server)
    );
  }
}
