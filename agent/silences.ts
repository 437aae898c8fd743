import type { Connection } from "./connection.ts";
import { Deadlines } from "./deadlines.ts";
import type { Turn } from "./events.ts";
import type { Reporter } from "./reporter.ts";
import type { Roster } from "./roster.ts";
import type { Routes } from "./routes.ts";

/** The proxy repeats `silent` every second, so one that is older than this is over. */
const REPORT_HOLDS_MS = 1_500;
/** With its players gone, nothing here would show that a server still hangs. */
const HUNG_FOR_MS = 60_000;
const LOGINS_TO_HANG = 3;
const SERVERS_KEPT = 1_024;

/** Which servers have stopped talking. A ping cannot tell when only the game's main thread hangs. */
export class Silences {
  /** By server: until when each of its connections counts as silent. */
  private readonly reports = new Map<string, Map<Connection, number>>();
  private readonly abandoned = new Map<string, number>();
  private readonly hung = new Deadlines(SERVERS_KEPT);

  constructor(
    private readonly turn: Turn,
    private readonly reporter: Reporter,
    private readonly routes: Routes,
    private readonly roster: Roster,
  ) {}

  note(player: Connection, server: string): void {
    const reports = this.reports.get(server) ?? new Map<Connection, number>();
    this.reports.set(server, reports);
    // Deleted first, so that the oldest stays in front.
    reports.delete(player);
    reports.set(player, this.turn.time.monotonicMs + REPORT_HOLDS_MS);
  }

  /** It has kept a player waiting for too long. Only here is a game found to hang. */
  noteOverdue(server: string): void {
    if (this.isHung(server) || !this.isSilent(server)) return;
    this.hung.set(server, this.turn.time.monotonicMs + HUNG_FOR_MS);
    this.reporter.change({ hung: server });
  }

  /** It has let a player in. */
  noteAlive(server: string): void {
    this.hung.delete(server);
    this.abandoned.delete(server);
    this.reports.delete(server);
  }

  /** With nobody on it, no silence would ever last long enough to show that it hangs. */
  noteAbandoned(server: string): void {
    const count = (this.abandoned.get(server) ?? 0) + 1;
    this.abandoned.set(server, count);
    if (count >= LOGINS_TO_HANG) this.noteOverdue(server);
  }

  /** Toward every player of this proxy who is on it, or else toward a login. */
  isSilent(server: string): boolean {
    if (this.isHung(server)) return true;
    const reports = this.reports.get(server);
    const playing = this.roster.playersOn(server);
    if (!reports || reports.size < playing) return false;
    return [...reports.keys()].filter((player) => player.server === server).length >= playing;
  }

  isHung(server: string): boolean {
    return (
      this.routes.server(server)?.silent || this.hung.holds(server, this.turn.time.monotonicMs)
    );
  }

  tick(): void {
    for (const server of this.abandoned.keys())
      if (!this.routes.server(server)) this.abandoned.delete(server);
    for (const [server, reports] of this.reports) {
      for (const [player, untilMs] of reports) {
        if (this.turn.time.monotonicMs < untilMs) break;
        reports.delete(player);
      }
      if (reports.size === 0) this.reports.delete(server);
    }
  }
}
