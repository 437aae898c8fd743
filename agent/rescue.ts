import { CLIENT_TIMEOUT_MS } from "../minecraft/timeouts.ts";
import type { Connection } from "./connection.ts";
import type { PlayerEvent, Turn } from "./events.ts";
import type { Router } from "./router.ts";
import type { Routes } from "./routes.ts";
import type { Seating } from "./seating.ts";
import type { Silences } from "./silences.ts";
import { texts } from "./texts.ts";

/** Time enough to reach another server. */
const HEAD_START_MS = 5_000;
/** Someone who has no seat yet loses nothing by being sent to another. */
const JOIN_PATIENCE_MS = 5_000;
const STALL_HOLDS_MS = 2_000;
/** Early enough that a pause of the proxy itself cannot run the client's timeout out. */
const KEEP_ALIVE_AFTER_MS = 10_000;

type Silent = Extract<PlayerEvent, { type: "silent" }>;

/** Gets players off a server that hangs, before the proxy's read timeout disconnects them. */
export class Rescue {
  private readonly patienceMs: number;

  constructor(
    private readonly turn: Turn,
    private readonly routes: Routes,
    private readonly seating: Seating,
    private readonly silences: Silences,
    private readonly router: Router,
    readTimeoutMs: number,
  ) {
    // A client with no server gives up by itself, however long the proxy would wait.
    this.patienceMs = Math.min(readTimeoutMs, CLIENT_TIMEOUT_MS) - HEAD_START_MS;
  }

  onSilent(player: Connection, { server, forMs, loggingIn }: Silent): void {
    const isConnecting = player.inFlight && player.connectingTo === server;
    if (!isConnecting && player.server !== server) return;
    // A resource pack can take long, with little said meanwhile.
    if (!isConnecting || loggingIn) this.silences.note(player, server);
    if (player.atRest && forMs >= KEEP_ALIVE_AFTER_MS)
      this.turn.emit({ type: "probe", connection: player.id });
    if (forMs >= this.patienceMs) {
      // A switch that hangs leaves them the server that they have.
      if (!isConnecting || !player.server)
        player.stalledUntilMs = this.turn.time.monotonicMs + STALL_HOLDS_MS;
      this.silences.noteOverdue(server);
      if (isConnecting) this.abandon(player, server);
      else this.moveOff(player, server);
    } else if (isConnecting && loggingIn && (player.server || forMs >= JOIN_PATIENCE_MS)) {
      if (!this.hasBetterSeat(player, server)) return;
      this.silences.noteAbandoned(server);
      this.abandon(player, server);
    }
  }

  private hasBetterSeat(player: Connection, server: string): boolean {
    if (player.ticket?.server === server || !this.silences.isSilent(server)) return false;
    // The server that they are leaving may be the one that hangs, and its time is running out.
    if (player.server) return this.silences.isSilent(player.server);
    const group = this.routes.server(server)?.group;
    const other = this.seating.pick(player, group ? [group] : [], [...player.tried, server]);
    return other !== undefined && !this.silences.isSilent(other);
  }

  private abandon(player: Connection, server: string): void {
    this.turn.emit({ type: "abandon", connection: player.id, server });
  }

  /** With no seat elsewhere they stay, since the server may yet come back in time. */
  private moveOff(player: Connection, server: string): void {
    if (!player.atRest) return;
    this.router.sendToFallback(player);
    if (player.atRest) return;
    this.turn.emit({ type: "chat", connection: player.id, text: texts.notResponding(server) });
  }
}
