package cloud.usher.agent;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Players with no server who found every seat taken. Loads are a little old, and count connects
 * that may yet fail, so such a player gets a few more looks before being turned away.
 */
final class Standby {
  // The coordinator sends loads every 100 ms, so each look has newer ones than the last.
  private static final long LOOK_AGAIN_MS = 250;
  private static final long PATIENCE_MS = 1_000;

  private record Wait(long lookAtMs, Text otherwise) {}

  private final Turn turn;
  private final Reporter reporter;

  /** Earliest look first. */
  private final Map<Connection, Wait> waiting = new LinkedHashMap<>();

  Standby(Turn turn, Reporter reporter) {
    this.turn = turn;
    this.reporter = reporter;
  }

  long tickAtMs() {
    return waiting.isEmpty() ? Time.NEVER : waiting.values().iterator().next().lookAtMs;
  }

  /** False if the player has waited long enough, or if no newer loads can come. */
  boolean hold(Connection player, Text otherwise) {
    if (!reporter.isLive()) return false;
    long nowMs = turn.time.monotonicMs();
    player.standbyUntilMs = Math.min(player.standbyUntilMs, nowMs + PATIENCE_MS);
    if (nowMs >= player.standbyUntilMs) return false;
    waiting.put(player, new Wait(nowMs + LOOK_AGAIN_MS, otherwise));
    return true;
  }

  /** A player whose next look is due. */
  @Nullable Connection due() {
    return turn.time.monotonicMs() < tickAtMs() ? null : waiting.keySet().iterator().next();
  }

  /** What to tell the player if there is still no seat. Empty if they were not waiting. */
  Optional<Text> release(Connection player) {
    return Optional.ofNullable(waiting.remove(player)).map(Wait::otherwise);
  }
}
