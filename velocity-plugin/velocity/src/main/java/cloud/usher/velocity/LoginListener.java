package cloud.usher.velocity;

import static java.nio.charset.StandardCharsets.UTF_8;

import cloud.usher.agent.Event;
import com.velocitypowered.api.event.EventTask;
import com.velocitypowered.api.event.PostOrder;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.connection.ConnectionHandshakeEvent;
import com.velocitypowered.api.event.connection.DisconnectEvent;
import com.velocitypowered.api.event.connection.PostLoginEvent;
import com.velocitypowered.api.event.connection.PreLoginEvent;
import com.velocitypowered.api.event.connection.PreLoginEvent.PreLoginComponentResult;
import com.velocitypowered.api.event.player.CookieReceiveEvent;
import com.velocitypowered.api.event.player.GameProfileRequestEvent;
import com.velocitypowered.api.event.player.PlayerClientBrandEvent;
import com.velocitypowered.api.event.player.ServerPostConnectEvent;
import com.velocitypowered.api.network.HandshakeIntent;
import org.jspecify.annotations.Nullable;

/**
 * Follows each connection from its handshake to its end. Velocity waits for few of these events, so
 * a listener runs first and on the connection's own thread, which keeps them in order.
 */
// Later versions deprecate `order` and `async`, but early 3.4 ignores `priority` without them.
@SuppressWarnings("deprecation")
public final class LoginListener {
  private final Bridge bridge;
  private final Holds holds;
  private final TransferNotices notices;
  private final boolean limitsLogins;

  LoginListener(Bridge bridge, Holds holds, TransferNotices notices, boolean limitsLogins) {
    this.bridge = bridge;
    this.holds = holds;
    this.notices = notices;
    this.limitsLogins = limitsLogins;
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public @Nullable EventTask handshake(ConnectionHandshakeEvent event) {
    if (event.getIntent() != HandshakeIntent.STATUS)
      bridge.handshake(event.getConnection(), event.getIntent() == HandshakeIntent.TRANSFER);
    return holds.passOn(event);
  }

  /**
   * Keeps a login from other plugins until the agent's rate limit has judged it. If none would see
   * it before the question about its account, that wait can serve for both.
   */
  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public @Nullable EventTask loginStart(PreLoginEvent event) {
    var judged = bridge.loginStart(event.getConnection(), event.getUsername());
    boolean isSeen =
        holds.othersListen(PreLoginEvent.class)
            || holds.othersListen(GameProfileRequestEvent.class);
    if (!limitsLogins || !isSeen) return holds.passOn(event);
    return holds.until(
        event,
        judged.thenAccept(
            refusal -> refusal.map(PreLoginComponentResult::denied).ifPresent(event::setResult)));
  }

  /**
   * First, because LimboAPI runs Velocity's check for a duplicate here, and skips later listeners.
   */
  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public @Nullable EventTask namesake(GameProfileRequestEvent event) {
    var settled = bridge.awaitNamesake(event.getConnection(), event.getUsername());
    return settled == null ? holds.passOn(event) : holds.until(event, settled);
  }

  // Not LoginEvent: a ban or a duplicate can still end the login after that.
  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public @Nullable EventTask login(PostLoginEvent event) {
    bridge.login(event.getPlayer());
    if (!bridge.mayHaveTransferred(event.getPlayer())) return holds.passOn(event);
    var identified = notices.identified(event.getPlayer());
    bridge.handle(event.getPlayer(), Event.Identify::new);
    // Other plugins announce the join in this event, and must know by then how the player came.
    return holds.until(event, identified);
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public @Nullable EventTask connected(ServerPostConnectEvent event) {
    Servers.currentOf(event.getPlayer())
        .ifPresent(name -> bridge.connected(event.getPlayer(), name));
    return holds.passOn(event);
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public @Nullable EventTask cookie(CookieReceiveEvent event) {
    // Any other cookie is a server's, and must reach it.
    if (!event.getOriginalKey().equals(Effects.COOKIE)) return holds.passOn(event);
    event.setResult(CookieReceiveEvent.ForwardResult.handled());
    byte[] data = event.getOriginalData();
    String cookie = data == null ? null : new String(data, UTF_8);
    bridge.handle(event.getPlayer(), id -> new Event.Cookie(id, cookie));
    return holds.passOn(event);
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MIN_VALUE, async = false)
  public void brand(PlayerClientBrandEvent event) {
    bridge.handle(event.getPlayer(), id -> new Event.Brand(id, event.getBrand()));
  }

  // Last, because other plugins ask about the player until then.
  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MIN_VALUE, async = false)
  public void closed(DisconnectEvent event) {
    bridge.closed(event.getPlayer());
    notices.forget(event.getPlayer());
  }
}
