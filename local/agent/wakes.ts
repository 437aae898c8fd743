import type { Connection } from "./connection.ts";
import type { Reporter } from "./reporter.ts";
import type { Routes } from "./routes.ts";
import type { Text } from "./texts.ts";
import type { Turn } from "./turn.ts";

const ANSWER_TIMEOUT_MS = 20_000;

interface Wish {
  target: string;
  /** What to tell the player if the coordinator tells them nothing. */
  otherwise: Text;
  /** Infinity until they are on a server, since nobody can tell them anything before that. */
  deadlineMs: number;
}

/** Asks the coordinator for a world, and keeps each request until the player has had an answer. */
export class Wakes {
  private readonly unanswered = new Map<Connection, Wish>();

  constructor(
    private readonly turn: Turn,
    private readonly reporter: Reporter,
    private readonly routes: Routes,
  ) {}

  get wakeAtMs(): number {
    let atMs = Infinity;
    for (const { deadlineMs } of this.unanswered.values()) atMs = Math.min(atMs, deadlineMs);
    return atMs;
  }

  ask(player: Connection, target: string, otherwise: Text): void {
    const wish = { target, otherwise, deadlineMs: Infinity };
    this.unanswered.set(player, wish);
    this.request(player, wish);
    if (player.server) this.awaitAnswer(player, wish);
  }

  /** A request may have gone down with a session, or come while the roster was in doubt. */
  askAgain(): void {
    for (const [player, wish] of this.unanswered) this.request(player, wish);
  }

  reached(player: Connection): void {
    const wish = this.unanswered.get(player);
    if (!wish) return;
    if (this.routes.isAt(player.server, wish.target)) this.forget(player);
    else if (wish.deadlineMs === Infinity) this.awaitAnswer(player, wish);
  }

  forget(player: Connection): void {
    this.unanswered.delete(player);
  }

  wake(): void {
    for (const [player, wish] of this.unanswered) {
      if (this.turn.time.monotonicMs >= wish.deadlineMs) this.giveUp(player, wish);
    }
  }

  private request(player: Connection, { target }: Wish): void {
    // A coordinator that has sent no table yet knows of no world.
    if (this.routes.isOfThisSession)
      this.reporter.send({ wake: { connection: player.id, target } });
  }

  private awaitAnswer(player: Connection, wish: Wish): void {
    if (this.reporter.live) wish.deadlineMs = this.turn.time.monotonicMs + ANSWER_TIMEOUT_MS;
    else this.giveUp(player, wish);
  }

  private giveUp(player: Connection, { otherwise }: Wish): void {
    this.forget(player);
    this.turn.emit({ type: "chat", connection: player.id, text: otherwise });
  }
}
