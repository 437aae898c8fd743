import type { Connection } from "./connection.ts";
import type { Turn } from "./events.ts";
import type { Reporter } from "./reporter.ts";
import type { Text } from "./texts.ts";

// The coordinator sends loads every 100 ms, so each look has newer ones than the last.
const LOOK_AGAIN_MS = 250;
const PATIENCE_MS = 1_000;

/**
 * Players with no server who found every seat taken. Loads are a little old, and count connects
 * that may yet fail, so such a player gets a few more looks before being turned away.
 */
export class Standby {
  /** Earliest look first. */
  private readonly waiting = new Map<Connection, { lookAtMs: number; otherwise: Text }>();

  constructor(
    private readonly turn: Turn,
    private readonly reporter: Reporter,
  ) {}

  get tickAtMs(): number {
    return this.waiting.values().next().value?.lookAtMs ?? Infinity;
  }

  /** False if the player has waited long enough, or if no newer loads can come. */
  hold(player: Connection, otherwise: Text): boolean {
    if (!this.reporter.live) return false;
    const nowMs = this.turn.time.monotonicMs;
    player.standbyUntilMs = Math.min(player.standbyUntilMs, nowMs + PATIENCE_MS);
    if (nowMs >= player.standbyUntilMs) return false;
    this.waiting.set(player, { lookAtMs: nowMs + LOOK_AGAIN_MS, otherwise });
    return true;
  }

  /** A player whose next look is due. */
  due(): Connection | undefined {
    if (this.turn.time.monotonicMs < this.tickAtMs) return undefined;
    return this.waiting.keys().next().value;
  }

  /** What to tell the player if there is still no seat. Undefined if they were not waiting. */
  release(player: Connection): Text | undefined {
    const otherwise = this.waiting.get(player)?.otherwise;
    this.waiting.delete(player);
    return otherwise;
  }
}
