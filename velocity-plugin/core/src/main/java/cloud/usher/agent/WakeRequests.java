package cloud.usher.agent;

import cloud.usher.protocol.AgentMessage;
import cloud.usher.protocol.WakeRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Asks the coordinator for a world, and keeps each request until the player has had an answer. */
final class WakeRequests {
  private static final long ANSWER_TIMEOUT_MS = 20_000;

  /**
   * {@code otherwise} is what to tell the player if the coordinator tells them nothing. There is no
   * deadline until they are on a server, since nobody can tell them anything before that.
   */
  private record Pending(String target, Text otherwise, long deadlineMs) {}

  private final Turn turn;
  private final Reporter reporter;
  private final Routes routes;
  private final Map<Connection, Pending> unanswered = new LinkedHashMap<>();

  WakeRequests(Turn turn, Reporter reporter, Routes routes) {
    this.turn = turn;
    this.reporter = reporter;
    this.routes = routes;
  }

  long tickAtMs() {
    return unanswered.values().stream()
        .mapToLong(pending -> pending.deadlineMs)
        .min()
        .orElse(Time.NEVER);
  }

  void ask(Connection player, String target, Text otherwise) {
    var pending = new Pending(target, otherwise, Time.NEVER);
    unanswered.put(player, pending);
    request(player, pending);
    if (player.hasServer()) awaitAnswer(player, pending);
  }

  /** A request may have gone down with a session, or come while the roster was in doubt. */
  void askAgain() {
    unanswered.forEach(this::request);
  }

  void reached(Connection player) {
    Pending pending = unanswered.get(player);
    if (pending == null) return;
    if (routes.isAt(player.server, pending.target)) forget(player);
    else if (pending.deadlineMs == Time.NEVER) awaitAnswer(player, pending);
  }

  void forget(Connection player) {
    unanswered.remove(player);
  }

  void tick() {
    if (turn.time.monotonicMs() < tickAtMs()) return;
    for (Connection player : List.copyOf(unanswered.keySet())) {
      Pending pending = unanswered.get(player);
      if (turn.time.monotonicMs() >= pending.deadlineMs) giveUp(player, pending);
    }
  }

  private void request(Connection player, Pending pending) {
    // A coordinator that has sent no table yet knows of no world.
    if (!routes.isOfThisSession()) return;
    var request = WakeRequest.newBuilder().setConnection(player.id).setTarget(pending.target);
    reporter.send(AgentMessage.newBuilder().setWake(request));
  }

  private void awaitAnswer(Connection player, Pending pending) {
    long deadlineMs = turn.time.monotonicMs() + ANSWER_TIMEOUT_MS;
    if (reporter.isLive())
      unanswered.put(player, new Pending(pending.target, pending.otherwise, deadlineMs));
    else giveUp(player, pending);
  }

  private void giveUp(Connection player, Pending pending) {
    forget(player);
    turn.emit(new Effect.Chat(player.id, pending.otherwise));
  }
}
