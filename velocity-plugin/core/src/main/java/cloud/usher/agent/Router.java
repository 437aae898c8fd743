package cloud.usher.agent;

import cloud.usher.protocol.Group;
import cloud.usher.protocol.Server;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Takes players to servers through this proxy: joins, switches, moves and fallbacks. */
final class Router {
  /** One of the effects that point a connection at a server. */
  private interface Heading {
    Effect toward(int connection, String server);
  }

  private final Turn turn;
  private final Routes routes;
  private final Roster roster;
  private final Seating seating;
  private final Standby standby;
  private final Wakes wakes;

  Router(Turn turn, Routes routes, Roster roster, Seating seating, Standby standby, Wakes wakes) {
    this.turn = turn;
    this.routes = routes;
    this.roster = roster;
    this.seating = seating;
    this.standby = standby;
    this.wakes = wakes;
  }

  long wakeAtMs() {
    return standby.wakeAtMs();
  }

  void wake() {
    for (Connection player = standby.due(); player != null; player = standby.due()) {
      lookAgain(player);
    }
  }

  void forget(Connection player) {
    standby.release(player);
  }

  void join(Connection player) {
    String wanted = player.ticket == null ? "" : player.ticket.server();
    player.searchGroups = groupsToJoin(player);
    if (player.ticket == null) wakeByHostname(player);
    if (!wanted.isEmpty() && seating.admits(player, wanted))
      head(player, Effect.Route::new, wanted);
    else search(player, Text.noSeat(), player.tried);
  }

  void connect(Connection player, String server) {
    endStandby(player);
    if (player.inFlight && player.hasServer()) {
      deny(player, Text.inProgress());
      return;
    }
    Optional<Text> refusal = seating.refusal(player, server);
    if (refusal.isEmpty()) {
      head(player, Effect.Allow::new, server);
      return;
    }
    player.stopConnecting();
    // Denying a player who has no server would strand or disconnect them.
    if (player.hasServer()) deny(player, refusal.get());
    else divert(player, refusal.get());
  }

  void connectFailed(Connection player, String server) {
    if (!player.connectingTo.equals(server)) return;
    if (player.inFlight) player.tried.add(server);
    player.stopConnecting();
    roster.publish(player);
  }

  void switchRefused(Connection player, String server) {
    connectFailed(player, server);
    turn.emit(new Effect.PassKick(player.id));
  }

  void serverLost(Connection player, String server, KickCause cause) {
    endStandby(player);
    String previous = player.server;
    if (player.hasServer()) {
      player.searchGroups = routes.groupsAfter(previous);
      player.tried.clear();
    }
    player.server = "";
    player.stopConnecting();
    player.tried.add(server);
    player.foundFull.remove(server);
    roster.publish(player);

    if (turn.time.monotonicMs() < player.departingUntilMs) {
      // The server may have seen the player's new connection first. A redirect would be a ghost.
      turn.emit(new Effect.PassKick(player.id));
    } else if (!previous.isEmpty()
        && !previous.equals(server)
        && seating.admits(player, previous)) {
      // Since 1.20.2 a switch lets go of the old server before the new one has said yes.
      head(player, Effect.Route::new, previous);
    } else if (cause == KickCause.FULL && player.firstServer.isEmpty()) {
      player.foundFull.add(server);
      search(player, Text.noSeat(), player.tried);
    } else if (cause != KickCause.OTHER || routes.isDrainingOrGone(server)) {
      search(player, Text.noFallback(server), player.tried);
    } else {
      turn.emit(new Effect.PassKick(player.id));
    }
  }

  /** Starts a switch to a server or a group, or tells the player why not. */
  void send(Connection player, String target) {
    startSwitch(player, target).ifPresent(why -> turn.emit(new Effect.Chat(player.id, why)));
  }

  /** The player's own {@code /server}, which unlike a move may wake a world. */
  void command(Connection player, String target) {
    Text why = startSwitch(player, target).orElse(null);
    if (why == null) return;
    if (player.isAtRest() && seating.mayWake(player, target)) askFor(player, target, why);
    else turn.emit(new Effect.Chat(player.id, why));
  }

  List<String> destinations(Connection player, List<String> registered) {
    return seating.destinations(player, registered);
  }

  void sendToFallback(Connection player) {
    if (!player.isAtRest()) return;
    var server = seating.pick(player, routes.groupsAfter(player.server), player.tried);
    if (server.isPresent()) {
      head(player, Effect.Move::new, server.get());
    } else {
      // The player still has a server, so the next order can afford to try them all again.
      player.tried.clear();
      roster.publish(player);
    }
  }

  private List<String> groupsToJoin(Connection player) {
    var ticket = player.ticket;
    if (ticket != null && !ticket.server().isEmpty()) return routes.groupsAfter(ticket.server());
    List<String> ordinary = routes.groupsForHost(player.host);
    if (ticket == null) return ordinary;
    return Stream.concat(Stream.of(ticket.group()), ordinary.stream()).toList();
  }

  private void wakeByHostname(Connection player) {
    String group = routes.groupAt(player.host).map(Group::getName).orElse(null);
    if (group == null || !seating.mayWake(player, group)) return;
    if (seating.pick(player, List.of(group), Set.of()).isEmpty())
      askFor(player, group, seating.groupRefusal(player, group));
  }

  private void askFor(Connection player, String target, Text refusal) {
    wakes.ask(player, target, routes.isUp(target) ? refusal : Text.cannotWake(target));
  }

  private Optional<Text> startSwitch(Connection player, String target) {
    if (!player.isAtRest()) return Optional.of(Text.inProgress());
    if (player.server.equals(target)) return Optional.of(Text.alreadyThere(target));
    if (routes.server(target) != null) {
      Optional<Text> refusal = seating.refusal(player, target);
      if (refusal.isEmpty()) head(player, Effect.Move::new, target);
      return refusal;
    }
    if (!routes.hasGroup(target)) {
      Optional<String> worlds = routes.worldsOf(target);
      if (worlds.isPresent())
        return Optional.of(
            seating.mayJoin(player, worlds.get()) ? Text.closed(target) : Text.forbidden(target));
      List<String> near = Spelling.nearest(target, seating.destinations(player, List.of()));
      return Optional.of(Text.unknown(target, near));
    }
    Optional<String> server = seating.pick(player, List.of(target), Set.of());
    Server current = routes.server(player.server);
    boolean isThere = current != null && current.getGroup().equals(target);
    // The name that leads a guest to their match must not lead them out of it.
    boolean isInMatch = isThere && seating.isGuest(player, player.server);
    if (server.isPresent() && (!isInMatch || seating.isGuest(player, server.get()))) {
      head(player, Effect.Move::new, server.get());
      return Optional.empty();
    }
    return Optional.of(isThere ? Text.alreadyThere(target) : seating.groupRefusal(player, target));
  }

  private void lookAgain(Connection player) {
    standby.release(player).ifPresent(otherwise -> search(player, otherwise, player.ruledOut()));
  }

  /** Questions are answered in order, so a new one cannot leave an older one waiting. */
  private void endStandby(Connection player) {
    Optional<Text> otherwise = standby.release(player);
    if (otherwise.isEmpty()) return;
    player.standbyUntilMs = Long.MIN_VALUE;
    search(player, otherwise.get(), player.ruledOut());
  }

  private void search(Connection player, Text otherwise, Set<String> skip) {
    Optional<String> server = seating.pick(player, player.searchGroups, skip);
    if (server.isPresent()) head(player, Effect.Route::new, server.get());
    else if (seating.lacksOnlyASeat(player) && standby.hold(player, otherwise))
      roster.publish(player);
    else turnAway(player, otherwise);
  }

  private void divert(Connection player, Text otherwise) {
    Optional<String> server = seating.pick(player, player.searchGroups, player.tried);
    if (server.isPresent()) head(player, Effect.Allow::new, server.get());
    else turnAway(player, otherwise);
  }

  private void turnAway(Connection player, Text why) {
    roster.publish(player);
    turn.emit(new Effect.Disconnect(player.id, why));
  }

  private void head(Connection player, Heading heading, String server) {
    Effect effect = heading.toward(player.id, server);
    player.connectingTo = server;
    player.inFlight = effect instanceof Effect.Allow;
    // Report it first, or a connect could land on a server whose count has read zero.
    roster.publish(player);
    turn.emit(effect);
  }

  private void deny(Connection player, Text why) {
    roster.publish(player);
    turn.emit(new Effect.Deny(player.id));
    turn.emit(new Effect.Chat(player.id, why));
  }
}
