package cloud.usher.velocity;

import cloud.usher.agent.Event;
import cloud.usher.agent.Time;
import com.velocitypowered.api.network.ProtocolState;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ServerConnection;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.timeout.ReadTimeoutException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Sits in the pipeline of a player's connection to a server, and notes when that last sent
 * anything. Use it only on the player's event loop, which their servers' connections share.
 */
final class BackendWatch extends ChannelInboundHandlerAdapter {
  static final long LOOK_EVERY_MS = 1_000;

  private static final String VELOCITYS_TIMEOUT = "read-timeout";

  private long heardAtMs = nowMs();
  private long lookedAtMs = heardAtMs;

  /** Of the player's server and of the one that they are connecting to. */
  static List<Event.Silent> silences(int connection, Player player) {
    return Stream.concat(player.getCurrentServer().stream(), Internals.inFlight(player).stream())
        .distinct()
        .flatMap(backend -> look(connection, backend).stream())
        .toList();
  }

  /** Velocity takes it for a server that has hung up. */
  static void abandon(Player player, String server) {
    Internals.inFlight(player)
        .filter(backend -> backend.getServerInfo().getName().equals(server))
        .flatMap(Internals::channelOf)
        .ifPresent(Channel::close);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    heardAtMs = nowMs();
    context.fireChannelRead(bytes);
  }

  private static Optional<Event.Silent> look(int connection, ServerConnection backend) {
    Channel channel = Internals.channelOf(backend).filter(Channel::isActive).orElse(null);
    if (channel == null) return Optional.empty();
    BackendWatch watch = channel.pipeline().get(BackendWatch.class);
    if (watch == null) {
      channel.pipeline().addFirst(new BackendWatch());
      softenTimeout(channel, backend);
      return Optional.empty();
    }
    long forMs = watch.silentForMs(channel);
    if (forMs < Event.Silent.AFTER_MS) return Optional.empty();
    String server = backend.getServerInfo().getName();
    return Optional.of(new Event.Silent(connection, server, forMs, Internals.isLoggingIn(backend)));
  }

  /**
   * Velocity answers a read timeout by disconnecting the player, and the close that follows it with
   * a kick, which can lead to a fallback. So it hears only of the close.
   */
  private static void softenTimeout(Channel channel, ServerConnection backend) {
    if (channel.pipeline().get(VELOCITYS_TIMEOUT) == null) return;
    var handler =
        new ChannelInboundHandlerAdapter() {
          @Override
          public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
            Player player = backend.getPlayer();
            boolean isPlaying =
                player.getProtocolState() == ProtocolState.PLAY
                    && player.getCurrentServer().orElse(null) == backend;
            if (!isPlaying || !(error instanceof ReadTimeoutException))
              context.fireExceptionCaught(error);
          }
        };
    channel.pipeline().addAfter(VELOCITYS_TIMEOUT, null, handler);
  }

  /** Zero where the silence may be the proxy's own. */
  private long silentForMs(Channel channel) {
    long nowMs = nowMs();
    // What the server sent meanwhile may still be unread. The next look can tell.
    boolean stoodStill = nowMs - lookedAtMs > 2 * LOOK_EVERY_MS;
    lookedAtMs = nowMs;
    // Velocity stops reading while the client cannot keep up, and during a switch.
    if (!channel.config().isAutoRead()) heardAtMs = nowMs;
    return stoodStill ? 0 : nowMs - heardAtMs;
  }

  private static long nowMs() {
    return Time.now().monotonicMs();
  }
}
