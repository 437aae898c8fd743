package cloud.usher.agent;

import cloud.usher.protocol.AgentMessage;
import cloud.usher.protocol.WakeRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Asks the coordinator for a world, and keeps each request until the player has had an answer. */
final class Wakes {
  private static final long ANSWER_TIMEOUT_MS = 20_000;

  private static final class Wish {
    final String target;

    /** What to tell the player if the coordinator tells them nothing. */
    final Text otherwise;

    /** Never until they are on a server, since nobody can tell them anything before that. */
    long deadlineMs = Time.NEVER;

    Wish(String target, Text otherwise) {
      this.target = target;
      this.otherwise = otherwise;
    }
  }

  private final Turn turn;
  private final Reporter reporter;
  private final Routes routes;
  private final Map<Connection, Wish> unanswered = new LinkedHashMap<>();

  Wakes(Turn turn, Reporter reporter, Routes routes) {
    this.turn = turn;
    this.reporter = reporter;
    this.routes = routes;
  }

  long wakeAtMs() {
    return unanswered.values().stream().mapToLong(wish -> wish.deadlineMs).min().orElse(Time.NEVER);
  }

  void ask(Connection player, String target, Text otherwise) {
    var wish = new Wish(target, otherwise);
    unanswered.put(player, wish);
    request(player, wish);
    if (player.hasServer()) awaitAnswer(player, wish);
  }

  /** A request may have gone down with a session, or come while the roster was in doubt. */
  void askAgain() {
    unanswered.forEach(this::request);
  }

  void reached(Connection player) {
    Wish wish = unanswered.get(player);
    if (wish == null) return;
    if (routes.isAt(player.server, wish.target)) forget(player);
    else if (wish.deadlineMs == Time.NEVER) awaitAnswer(player, wish);
  }

  void forget(Connection player) {
    unanswered.remove(player);
  }

  void wake() {
    if (turn.time.monotonicMs() < wakeAtMs()) return;
    for (Connection player : List.copyOf(unanswered.keySet())) {
      Wish wish = unanswered.get(player);
      if (turn.time.monotonicMs() >= wish.deadlineMs) giveUp(player, wish);
    }
  }

  private void request(Connection player, Wish wish) {
    // A coordinator that has sent no table yet knows of no world.
    if (!routes.isOfThisSession()) return;
    var request = WakeRequest.newBuilder().setConnection(player.id).setTarget(wish.target);
    reporter.send(AgentMessage.newBuilder().setWake(request));
  }

  private void awaitAnswer(Connection player, Wish wish) {
    if (reporter.isLive()) wish.deadlineMs = turn.time.monotonicMs() + ANSWER_TIMEOUT_MS;
    else giveUp(player, wish);
  }

  private void giveUp(Connection player, Wish wish) {
    forget(player);
    turn.emit(new Effect.Chat(player.id, wish.otherwise));
  }
}
