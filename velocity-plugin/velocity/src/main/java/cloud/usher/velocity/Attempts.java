package cloud.usher.velocity;

import cloud.usher.agent.Effect;
import cloud.usher.agent.Event;
import cloud.usher.agent.session.Scheduler;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import java.util.Optional;

/**
 * Notices connects that end with no event: those that Velocity never starts, and those that fail
 * under {@code connect()}, which tells only its caller. Each would hold a seat for ever.
 */
final class Attempts {
  /** Time for other plugins to have their say, and for Velocity to start the connect. */
  private static final long GRACE_MS = 1_000;

  /** A plugin may hold a player who has no server, for a password or a resource pack. */
  private static final long LONGEST_HOLD_MS = 120_000;

  enum Stage {
    /** A newcomer's first server. */
    PROPOSED,
    /** Another server, for a player whom Velocity disconnects unless they get one. */
    REROUTED,
    MOVING,
    ALLOWED
  }

  /** A connect that the agent counts a seat for, until it hears how that ended. */
  static final class Attempt {
    final String server;
    final Stage stage;
    boolean isAbandoned;

    private final long sinceMs;
    private final boolean hadServer;
    private boolean lookedOver;

    private Attempt(String server, Stage stage, long sinceMs, boolean hadServer) {
      this.server = server;
      this.stage = stage;
      this.sinceMs = sinceMs;
      this.hadServer = hadServer;
    }
  }

  private final ProxyServer proxy;
  private final Scheduler scheduler;
  private final long longestConnectMs;

  Attempts(ProxyServer proxy, Scheduler scheduler) {
    this.proxy = proxy;
    this.scheduler = scheduler;
    var config = proxy.getConfiguration();
    longestConnectMs = (long) config.getConnectTimeout() + config.getReadTimeout();
  }

  void answered(Client client, Event.Question question, Effect.Answer answer) {
    if (answer instanceof Effect.Allow allow) begin(client, allow.server(), Stage.ALLOWED);
    if (answer instanceof Effect.Route route)
      begin(
          client, route.server(), question instanceof Event.Join ? Stage.PROPOSED : Stage.REROUTED);
  }

  void begin(Client client, String server, Stage stage) {
    boolean hasServer = client.player != null && client.player.getCurrentServer().isPresent();
    client.attempt = new Attempt(server, stage, scheduler.now().monotonicMs(), hasServer);
  }

  Optional<Event> endedInSilence(Client client) {
    Attempt attempt = client.attempt;
    Player player = client.player;
    if (attempt == null || player == null || !client.questions.isEmpty()) return Optional.empty();
    long ageMs = scheduler.now().monotonicMs() - attempt.sinceMs;
    boolean mayBeHeld = attempt.stage == Stage.PROPOSED || attempt.stage == Stage.REROUTED;
    if (ageMs < (mayBeHeld ? LONGEST_HOLD_MS : GRACE_MS)) return Optional.empty();
    // Twice, since Velocity clears a failed connect a moment before it fires the kick.
    boolean lookedOverBefore = attempt.lookedOver;
    attempt.lookedOver = !Internals.isConnecting(player).orElse(ageMs < longestConnectMs);
    if (!lookedOverBefore || !attempt.lookedOver) return Optional.empty();
    Event outcome = end(client, player, attempt);
    boolean isKicked = outcome instanceof Event.ConnectFailed && kick(player, attempt);
    return isKicked ? Optional.empty() : Optional.of(outcome);
  }

  /** For when Velocity asks about a new connect, which it does only while none is under way. */
  Optional<Event> endedByNow(Client client) {
    Player player = client.player;
    if (player == null || client.attempt == null || Internals.isConnecting(player).orElse(false))
      return Optional.empty();
    return Optional.of(end(client, player, client.attempt));
  }

  /** A switch lets go of the old server early, and its failure would leave the player with none. */
  private boolean kick(Player player, Attempt attempt) {
    boolean isStranded =
        attempt.stage == Stage.ALLOWED && attempt.hadServer && player.getCurrentServer().isEmpty();
    if (!isStranded && !attempt.isAbandoned) return false;
    return proxy
        .getServer(attempt.server)
        .map(to -> Internals.failConnect(player, to))
        .orElse(false);
  }

  private static Event end(Client client, Player player, Attempt attempt) {
    client.attempt = null;
    boolean arrived = Servers.currentOf(player).filter(attempt.server::equals).isPresent();
    return arrived
        ? new Event.Connected(client.id, attempt.server)
        : new Event.ConnectFailed(client.id, attempt.server);
  }
}
