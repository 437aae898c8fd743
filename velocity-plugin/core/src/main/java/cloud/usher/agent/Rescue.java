package cloud.usher.agent;

import java.util.HashSet;

/** Gets players off a server that hangs, before the proxy's read timeout disconnects them. */
final class Rescue {
  static final long DEFAULT_READ_TIMEOUT_MS = 30_000;
  // Time enough to reach another server.
  private static final long HEAD_START_MS = 5_000;
  // Someone who has no seat yet loses nothing by being sent to another.
  private static final long JOIN_PATIENCE_MS = 5_000;
  private static final long STALL_HOLDS_MS = 2_000;
  // Early enough that a pause of the proxy itself cannot run the client's timeout out.
  private static final long KEEP_ALIVE_AFTER_MS = 10_000;

  private final Turn turn;
  private final Routes routes;
  private final Seating seating;
  private final Silences silences;
  private final Router router;
  private final long patienceMs;

  Rescue(
      Turn turn,
      Routes routes,
      Seating seating,
      Silences silences,
      Router router,
      long readTimeoutMs) {
    this.turn = turn;
    this.routes = routes;
    this.seating = seating;
    this.silences = silences;
    this.router = router;
    // A client with no server gives up after the default, however long the proxy would wait.
    patienceMs = Math.min(readTimeoutMs, DEFAULT_READ_TIMEOUT_MS) - HEAD_START_MS;
  }

  void onSilent(Connection player, Event.Silent silent) {
    String server = silent.server();
    boolean isConnecting = player.inFlight && player.connectingTo.equals(server);
    if (!isConnecting && !player.server.equals(server)) return;
    // A resource pack can take long, with little said meanwhile.
    if (!isConnecting || silent.loggingIn()) silences.note(player, server);
    if (player.isAtRest() && silent.forMs() >= KEEP_ALIVE_AFTER_MS)
      turn.emit(new Effect.Probe(player.id));
    boolean hasWaited = !player.server.isEmpty() || silent.forMs() >= JOIN_PATIENCE_MS;
    if (silent.forMs() >= patienceMs) {
      // A switch that hangs leaves them the server that they have.
      if (!isConnecting || player.server.isEmpty()) {
        player.stalledUntilMs = turn.time.monotonicMs() + STALL_HOLDS_MS;
      }
      silences.noteOverdue(server);
      if (isConnecting) turn.emit(new Effect.Abandon(player.id, server));
      else moveOff(player, server);
    } else if (isConnecting && silent.loggingIn() && hasWaited) {
      if (!hasBetterSeat(player, server)) return;
      silences.noteAbandoned(server);
      turn.emit(new Effect.Abandon(player.id, server));
    }
  }

  private boolean hasBetterSeat(Connection player, String name) {
    if (player.hasTicketTo(name) || !silences.isSilent(name)) return false;
    // The server that they are leaving may be the one that hangs, and its time is running out.
    if (player.hasServer()) return silences.isSilent(player.server);
    var skip = new HashSet<>(player.tried);
    skip.add(name);
    return seating
        .pick(player, routes.groupOf(name).stream().toList(), skip)
        .filter(other -> !silences.isSilent(other))
        .isPresent();
  }

  /** With no seat elsewhere they stay, since the server may yet come back in time. */
  private void moveOff(Connection player, String server) {
    if (!player.isAtRest()) return;
    router.sendToFallback(player);
    if (!player.isAtRest()) turn.emit(new Effect.Chat(player.id, Text.notResponding(server)));
  }
}
