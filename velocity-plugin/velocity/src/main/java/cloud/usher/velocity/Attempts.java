package cloud.usher.velocity;

import cloud.usher.agent.Event;
import cloud.usher.agent.session.Scheduler;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.config.ProxyConfig;
import java.util.Optional;

/**
 * Notices connects that end with no event: those that another plugin cancels, and those that fail
 * under {@code connect()}, which tells only its caller. Each would hold a seat for ever.
 */
final class Attempts {
  /** Time for other plugins to have their say, and for Velocity to start the connect. */
  private static final long GRACE_MS = 1_000;

  private final Scheduler scheduler;
  private final long longestConnectMs;

  Attempts(ProxyConfig config, Scheduler scheduler) {
    this.scheduler = scheduler;
    longestConnectMs = (long) config.getConnectTimeout() + config.getReadTimeout();
  }

  void begin(Client client, String server, boolean allowed) {
    client.attempt = new Client.Attempt(server, allowed, scheduler.now().monotonicMs());
  }

  Optional<Event> endedInSilence(Client client) {
    if (client.attempt == null || !client.questions.isEmpty()) return Optional.empty();
    long ageMs = scheduler.now().monotonicMs() - client.attempt.sinceMs();
    return ageMs < GRACE_MS ? Optional.empty() : outcome(client, ageMs < longestConnectMs);
  }

  /** For when Velocity asks about a new connect, which it does only while none is under way. */
  Optional<Event> endedByNow(Client client) {
    return outcome(client, false);
  }

  private static Optional<Event> outcome(Client client, boolean probablyConnecting) {
    Player player = client.player;
    if (player == null || client.attempt == null) return Optional.empty();
    if (Internals.isConnecting(player).orElse(probablyConnecting)) return Optional.empty();
    String server = client.attempt.server();
    client.attempt = null;
    boolean arrived = Servers.currentOf(player).filter(server::equals).isPresent();
    return Optional.of(
        arrived
            ? new Event.Connected(client.id, server)
            : new Event.ConnectFailed(client.id, server));
  }
}
