import type { Connection } from "./connection.ts";
import type { Turn } from "./events.ts";
import type { Reporter } from "./reporter.ts";
import type { Routes } from "./routes.ts";
import type { Text } from "./texts.ts";

const ANSWER_TIMEOUT_MS = 20_000;

interface Pending {
  target: string;
  /** What to tell the player if the coordinator tells them nothing. */
  otherwise: Text;
  /** Infinity until they are on a server, since nobody can tell them anything before that. */
  deadlineMs: number;
}

/** Asks the coordinator for a world, and keeps each request until the player has had an answer. */
export class WakeRequests {
  private readonly unanswered = new Map<Connection, Pending>();

  constructor(
    private readonly turn: Turn,
    private readonly reporter: Reporter,
    private readonly routes: Routes,
  ) {}

  get tickAtMs(): number {
    let atMs = Infinity;
    for (const { deadlineMs } of this.unanswered.values()) atMs = Math.min(atMs, deadlineMs);
    return atMs;
  }

  ask(player: Connection, target: string, otherwise: Text): void {
    const pending = { target, otherwise, deadlineMs: Infinity };
    this.unanswered.set(player, pending);
    this.request(player, pending);
    if (player.server) this.awaitAnswer(player, pending);
  }

  /** A request may have gone down with a session, or come while the roster was in doubt. */
  askAgain(): void {
    for (const [player, pending] of this.unanswered) this.request(player, pending);
  }

  reached(player: Connection): void {
    const pending = this.unanswered.get(player);
    if (!pending) return;
    if (this.routes.isAt(player.server, pending.target)) this.forget(player);
    else if (pending.deadlineMs === Infinity) this.awaitAnswer(player, pending);
  }

  forget(player: Connection): void {
    this.unanswered.delete(player);
  }

  tick(): void {
    for (const [player, pending] of this.unanswered) {
      if (this.turn.time.monotonicMs >= pending.deadlineMs) this.giveUp(player, pending);
    }
  }

  private request(player: Connection, { target }: Pending): void {
    // A coordinator that has sent no table yet knows of no world.
    if (this.routes.isOfThisSession)
      this.reporter.send({ wake: { connection: player.id, target } });
  }

  private awaitAnswer(player: Connection, pending: Pending): void {
    if (this.reporter.live) pending.deadlineMs = this.turn.time.monotonicMs + ANSWER_TIMEOUT_MS;
    else this.giveUp(player, pending);
  }

  private giveUp(player: Connection, { otherwise }: Pending): void {
    this.forget(player);
    this.turn.emit({ type: "chat", connection: player.id, text: otherwise });
  }
}
