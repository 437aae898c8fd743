package cloud.usher.agent;

import cloud.usher.agent.Connection.Parting;
import cloud.usher.agent.Event.Kicked;
import cloud.usher.protocol.EndCause;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Decides what becomes of a player whom a server has dropped or refused. */
final class Kicks {
  // Before each new try of a player's own seat. A data plugin may still be saving them.
  private static final long[] RETRY_DELAYS_MS = {500, 1_500, 3_000};
  // A server that restarts puts its players out first, in any words, and stops listening soon
  // after.
  private static final long CHECK_EVERY_MS = 500;
  private static final int CHECKS = 4;
  // For one that has put out everyone, which makes a restart likelier than a ban.
  private static final int CHECKS_WHEN_EMPTIED = 20;

  /** A kick whose answer waits: for another try of the seat, or for checks of the server. */
  private record Held(String server, boolean isRetry, int checks) {}

  private final Turn turn;
  private final Routes routes;
  private final Roster roster;
  private final Seating seating;
  private final Router router;
  private final Trials trials;
  private final Map<Connection, Held> held = new LinkedHashMap<>();
  private final Timers<Connection> timers = new Timers<>();

  Kicks(Turn turn, Routes routes, Roster roster, Seating seating, Router router, Trials trials) {
    this.turn = turn;
    this.routes = routes;
    this.roster = roster;
    this.seating = seating;
    this.router = router;
    this.trials = trials;
  }

  long tickAtMs() {
    return timers.nextAtMs();
  }

  void kicked(Connection player, Kicked kick) {
    String server = kick.server();
    KickCause cause = kick.cause();
    cutShort(player);
    if (kick.keptServer()) {
      trials.onKick(player, kick);
      router.connectFailed(player, server);
      turn.emit(new Effect.PassKick(player.id));
      return;
    }
    String previous = player.server;
    String heading =
        player.inFlight && !player.connectingTo.equals(server) ? player.connectingTo : "";
    boolean isGone =
        cause == KickCause.LOST || cause == KickCause.SHUTDOWN || routes.isDrainingOrGone(server);
    // The server may have seen the player's new connection first. A redirect would be a ghost.
    boolean isFinal =
        turn.time.monotonicMs() < player.departingUntilMs || cause == KickCause.DUPLICATE;
    boolean retries = !isGone && !isFinal && heading.isEmpty() && mayRetry(player, server);
    boolean goesBack = !isFinal && !retries && trials.onKick(player, kick);
    // The seat stays theirs until then, so that nobody takes the server for empty.
    router.leave(player, server, retries);
    // A fallback's refusal is not why a player who has lost their server is out.
    boolean hasLostOwn =
        player.parting != null && player.parting.cause() == EndCause.END_CAUSE_SERVER_LOST;
    if (!hasLostOwn || isFinal)
      player.parting = new Parting(causeOf(cause, isGone), kick.reason(), server);
    // Since 1.20.2 a switch lets go of the old server before the new one has said yes.
    String from =
        player.ticket == null || player.ticket.from().isEmpty() ? previous : player.ticket.from();
    String wayBack = heading.isEmpty() ? from : heading;
    boolean isWayOpen =
        !wayBack.isEmpty() && !player.tried.contains(wayBack) && seating.admits(player, wayBack);
    String old = "";
    if (goesBack) old = isWayOpen ? wayBack : seating.pickOld(player, server).orElse("");

    if (isFinal) {
      pass(player);
    } else if (retries) {
      hold(player, new Held(server, true, 0), RETRY_DELAYS_MS[player.retries++]);
    } else if (!old.isEmpty()) {
      trials.explain(player, kick);
      router.route(player, old);
    } else if (isWayOpen) {
      router.route(player, wayBack);
    } else if (cause == KickCause.FULL && player.isNewcomer()) {
      player.foundFull.add(server);
      router.search(player, Text.noSeat());
    } else if (isGone || cause == KickCause.FULL) {
      router.search(player, Text.noFallback(server));
    } else if (player.ticket != null || (!player.isNewcomer() && !previous.equals(server))) {
      // They were only on their way to it, so its refusal is no reason to leave the network.
      seating
          .pick(player, player.searchGroups, player.tried)
          .ifPresentOrElse(next -> router.route(player, next), () -> pass(player));
    } else {
      hold(player, new Held(server, false, 0), CHECK_EVERY_MS);
    }
    if (goesBack) List.copyOf(held.keySet()).forEach(this::sendBackAfterAll);
  }

  void serverChecked(String server, boolean isUp) {
    if (isUp) return;
    for (Connection player : heldBy(server).toList())
      if (!held.get(player).isRetry) rescue(player, server);
  }

  /** Questions are answered in order, so a new one cannot leave an older one waiting. */
  void cutShort(Connection player) {
    if (forget(player)) pass(player);
  }

  /** Whether a kick of theirs was held. */
  boolean forget(Connection player) {
    timers.delete(player);
    player.loneKick = null;
    return held.remove(player) != null;
  }

  void tick() {
    var toCheck = new LinkedHashSet<String>();
    var toPass = new ArrayList<Connection>();
    for (Connection player : timers.takeDue(turn.time.monotonicMs())) {
      Held waiting = held.get(player);
      if (waiting == null) continue;
      String server = waiting.server;
      if (waiting.isRetry) {
        forget(player);
        router.route(player, server);
      } else if (routes.isDrainingOrGone(server)) {
        rescue(player, server);
      } else if (waiting.checks >= (wasEmptied(server) ? CHECKS_WHEN_EMPTIED : CHECKS)) {
        toPass.add(player);
      } else {
        toCheck.add(server);
        hold(player, new Held(server, false, waiting.checks + 1), CHECK_EVERY_MS);
      }
    }
    toPass.forEach(this::cutShort);
    for (String server : toCheck) turn.emit(new Effect.CheckServer(server));
  }

  private void sendBackAfterAll(Connection player) {
    Kicked kick = player.loneKick;
    String old = kick == null ? "" : seating.pickOld(player, kick.server()).orElse("");
    if (kick == null || old.isEmpty()) return;
    forget(player);
    trials.explain(player, kick);
    router.route(player, old);
  }

  /** It has put out several players, and has none left through any proxy. */
  private boolean wasEmptied(String server) {
    if (roster.seatsOn(server) > 0 || routes.elsewhere(server) != 0) return false;
    return heldBy(server).filter(player -> !player.isNewcomer()).limit(2).count() == 2;
  }

  private Stream<Connection> heldBy(String server) {
    return held.keySet().stream().filter(player -> held.get(player).server.equals(server));
  }

  private void hold(Connection player, Held waiting, long forMs) {
    roster.publish(player);
    held.put(player, waiting);
    timers.set(player, turn.time.monotonicMs() + forMs);
  }

  private void rescue(Connection player, String server) {
    forget(player);
    String reason = player.parting == null ? "" : player.parting.reason();
    player.parting = new Parting(EndCause.END_CAUSE_SERVER_LOST, reason, server);
    router.search(player, Text.noFallback(server));
  }

  private void pass(Connection player) {
    player.stopConnecting();
    roster.publish(player);
    turn.emit(new Effect.PassKick(player.id));
  }

  /** Whether a transfer took them from this very seat, and it has tries left. */
  private static boolean mayRetry(Connection player, String server) {
    var ticket = player.ticket;
    if (ticket == null || player.retries >= RETRY_DELAYS_MS.length) return false;
    return server.equals(ticket.forced() ? ticket.server() : ticket.from());
  }

  private static EndCause causeOf(KickCause cause, boolean isGone) {
    if (cause == KickCause.DUPLICATE) return EndCause.END_CAUSE_SECOND_LOGIN;
    return isGone ? EndCause.END_CAUSE_SERVER_LOST : EndCause.END_CAUSE_KICKED_BY_SERVER;
  }
}
