import type { SwitchReply } from "../agent-protocol/messages.ts";
import type { Connection } from "./connection.ts";
import type { Departures } from "./departures.ts";
import type { Turn } from "./events.ts";
import type { Reporter } from "./reporter.ts";
import type { Roster } from "./roster.ts";
import type { Router } from "./router.ts";
import type { Routes } from "./routes.ts";
import type { Seating } from "./seating.ts";
import { Timers } from "./timers.ts";

const REPLY_TIMEOUT_MS = 250;
/** Longer than login plugins give a player to type their password. */
const LOGIN_MS = 300_000;

/** On a leaving proxy, holds a change of server to ask whether it should be a transfer. */
export class Switches {
  /** Whether the coordinator of this session wants to be asked. */
  asking = false;
  private readonly held = new Timers<Connection>();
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
    return this.held.nextAtMs;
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
    player.askedSwitch = { request: ++this.lastRequest, server };
    this.held.set(player, this.turn.time.monotonicMs + REPLY_TIMEOUT_MS);
    this.reporter.send({ switchRequest: { connection: player.id, ...player.askedSwitch } });
  }

  reply({ connection, request, transfer }: SwitchReply): void {
    const player = this.roster.get(connection);
    if (player?.askedSwitch.request !== request || !this.held.delete(player)) {
      if (transfer) this.departures.decline(transfer);
      return;
    }
    const { server } = player.askedSwitch;
    // Not the seat: by now the loads may count the one that this very transfer holds.
    if (transfer && this.routes.isOpen(server)) return this.departures.begin(player, transfer);
    if (transfer) this.departures.decline(transfer);
    this.router.connect(player, server);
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
    for (const player of this.held.takeDue(byMs))
      this.router.connect(player, player.askedSwitch.server);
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
