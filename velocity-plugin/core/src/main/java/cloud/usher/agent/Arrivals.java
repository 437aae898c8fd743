package cloud.usher.agent;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds the join of a client that came by transfer until its cookie says where it belongs. */
final class Arrivals {
  private static final long ANSWER_TIMEOUT_MS = 2_000;

  private final Turn turn;
  private final Routes routes;
  private final Router router;
  private final CookieCheck cookies = new CookieCheck();

  /** Deadlines, earliest first. */
  private final Map<Connection, Long> awaited = new LinkedHashMap<>();

  Arrivals(Turn turn, Routes routes, Router router) {
    this.turn = turn;
    this.routes = routes;
    this.router = router;
  }

  long wakeAtMs() {
    return awaited.isEmpty() ? Time.NEVER : awaited.values().iterator().next();
  }

  void join(Connection player) {
    if (player.transferIntent && player.isTransferable()) {
      awaited.put(player, turn.time.monotonicMs() + ANSWER_TIMEOUT_MS);
      turn.emit(new Effect.RequestCookie(player.id));
    } else {
      router.join(player);
    }
  }

  void cookie(Connection player, @Nullable String cookie) {
    if (awaited.remove(player) == null) return;
    if (cookie != null && !cookie.isEmpty()) {
      try {
        player.ticket = cookies.redeem(cookie, player.uuid, routes.table(), turn.time.nowMs());
      } catch (CookieRefused refused) {
        refuse(player, refused.getMessage());
      }
    }
    router.join(player);
  }

  void forget(Connection player) {
    awaited.remove(player);
  }

  void wake() {
    while (wakeAtMs() <= turn.time.monotonicMs()) {
      Connection player = awaited.keySet().iterator().next();
      awaited.remove(player);
      refuse(player, "no answer");
      router.join(player);
    }
  }

  private void refuse(Connection player, String refusal) {
    player.cookieRefusal = refusal;
    String line = "usher: transfer cookie from '%s' refused: %s".formatted(player.name, refusal);
    turn.emit(new Effect.Log(Effect.Level.WARN, line));
  }
}
