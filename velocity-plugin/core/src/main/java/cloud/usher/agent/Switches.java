package cloud.usher.agent;

import cloud.usher.protocol.AgentMessage;
import cloud.usher.protocol.SwitchReply;
import cloud.usher.protocol.SwitchRequest;

/** On a leaving proxy, holds a change of server to ask whether it should be a transfer. */
final class Switches {
  private static final long REPLY_TIMEOUT_MS = 250;
  // Longer than login plugins give a player to type their password.
  private static final long LOGIN_MS = 300_000;

  /** Whether the coordinator of this session wants to be asked. */
  boolean asking;

  private final Turn turn;
  private final Reporter reporter;
  private final Roster roster;
  private final Routes routes;
  private final Seating seating;
  private final Router router;
  private final Departures departures;
  private final Timers<Connection> held = new Timers<>();
  private int lastRequest;

  Switches(
      Turn turn,
      Reporter reporter,
      Roster roster,
      Routes routes,
      Seating seating,
      Router router,
      Departures departures) {
    this.turn = turn;
    this.reporter = reporter;
    this.roster = roster;
    this.routes = routes;
    this.seating = seating;
    this.router = router;
    this.departures = departures;
  }

  long tickAtMs() {
    return held.nextAtMs();
  }

  boolean isHeld(Connection player) {
    return held.has(player);
  }

  void connect(Connection player, String server) {
    if (!asking || !couldTransfer(player, server)) {
      router.connect(player, server);
      return;
    }
    // If it comes to a transfer, the coordinator holds the seat.
    player.stopConnecting();
    roster.publish(player);
    held.set(player, turn.time.monotonicMs() + REPLY_TIMEOUT_MS);
    var request = SwitchRequest.newBuilder().setConnection(player.id).setRequest(++lastRequest);
    player.askedSwitch = request.setServer(server).build();
    reporter.send(AgentMessage.newBuilder().setSwitchRequest(player.askedSwitch));
  }

  void reply(SwitchReply reply) {
    Connection player = roster.get(reply.getConnection());
    boolean isAwaited = player != null && player.askedSwitch.getRequest() == reply.getRequest();
    if (!isAwaited || !held.delete(player)) {
      if (reply.hasTransfer()) departures.decline(reply.getTransfer());
      return;
    }
    String server = player.askedSwitch.getServer();
    // Not the seat: by now the loads may count the one that this very transfer holds.
    if (reply.hasTransfer() && routes.isOpen(server)) {
      departures.begin(player, reply.getTransfer());
      return;
    }
    if (reply.hasTransfer()) departures.decline(reply.getTransfer());
    router.connect(player, server);
  }

  void callOff(Connection player) {
    if (held.delete(player)) turn.emit(new Effect.Deny(player.id));
  }

  void endSession() {
    asking = false;
    releaseDue(Time.NEVER);
  }

  void tick() {
    releaseDue(turn.time.monotonicMs());
  }

  private void releaseDue(long byMs) {
    for (var player : held.takeDue(byMs)) router.connect(player, player.askedSwitch.getServer());
  }

  /**
   * A plugin's move of a newcomer out of their first group may follow {@code /login}, which a
   * transfer would undo.
   */
  private boolean mayFollowLogin(Connection player, String server) {
    boolean isNew = turn.time.monotonicMs() < player.joinedAtMs + LOGIN_MS;
    return isNew
        && routes.isAt(player.server, player.firstGroup)
        && !player.connectingTo.equals(server);
  }

  private boolean couldTransfer(Connection player, String server) {
    boolean isSwitch = player.hasServer() && !player.server.equals(server) && !player.inFlight;
    return isSwitch
        && !mayFollowLogin(player, server)
        && departures.mayAttempt(player)
        && routes.isOpen(server)
        && seating.admits(player, server);
  }
}
