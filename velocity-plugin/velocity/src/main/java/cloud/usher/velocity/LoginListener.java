package cloud.usher.velocity;

import static java.nio.charset.StandardCharsets.UTF_8;

import cloud.usher.agent.Event;
import com.velocitypowered.api.event.EventTask;
import com.velocitypowered.api.event.PostOrder;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.connection.ConnectionHandshakeEvent;
import com.velocitypowered.api.event.connection.DisconnectEvent;
import com.velocitypowered.api.event.connection.PostLoginEvent;
import com.velocitypowered.api.event.player.CookieReceiveEvent;
import com.velocitypowered.api.event.player.ServerPostConnectEvent;
import com.velocitypowered.api.network.HandshakeIntent;
import org.jspecify.annotations.Nullable;

/**
 * Follows each connection from its handshake to its end. Velocity waits for few of these events, so
 * each listener runs first and on the connection's own thread, which keeps them in order.
 */
// Later versions deprecate `order` and `async`, but early 3.4 ignores `priority` without them.
@SuppressWarnings("deprecation")
public final class LoginListener {
  private final Bridge bridge;
  private final TransferNotices notices;

  LoginListener(Bridge bridge, TransferNotices notices) {
    this.bridge = bridge;
    this.notices = notices;
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public void handshake(ConnectionHandshakeEvent event) {
    if (event.getIntent() == HandshakeIntent.STATUS) return;
    bridge.handshake(event.getConnection(), event.getIntent() == HandshakeIntent.TRANSFER);
  }

  // Not LoginEvent: a ban or a duplicate can still end the login after that.
  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public @Nullable EventTask login(PostLoginEvent event) {
    bridge.login(event.getPlayer());
    if (!bridge.mayHaveTransferred(event.getPlayer())) return null;
    var identified = notices.identified(event.getPlayer());
    bridge.tell(event.getPlayer(), Event.Identify::new);
    // Other plugins announce the join in this event, and must know by then how the player came.
    return EventTask.resumeWhenComplete(identified);
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public void connected(ServerPostConnectEvent event) {
    Servers.currentOf(event.getPlayer())
        .ifPresent(name -> bridge.connected(event.getPlayer(), name));
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public void cookie(CookieReceiveEvent event) {
    // Any other cookie is a server's, and must reach it.
    if (!event.getOriginalKey().equals(Effects.COOKIE)) return;
    event.setResult(CookieReceiveEvent.ForwardResult.handled());
    byte[] data = event.getOriginalData();
    String cookie = data == null ? null : new String(data, UTF_8);
    bridge.tell(event.getPlayer(), id -> new Event.Cookie(id, cookie));
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public void closed(DisconnectEvent event) {
    bridge.closed(event.getPlayer());
  }

  // Last, because other plugins ask about the player until then.
  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MIN_VALUE, async = false)
  public void forget(DisconnectEvent event) {
    notices.forget(event.getPlayer());
  }
}
