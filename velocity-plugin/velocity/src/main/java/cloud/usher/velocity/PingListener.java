package cloud.usher.velocity;

import com.velocitypowered.api.event.PostOrder;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.proxy.ProxyPingEvent;
import com.velocitypowered.api.proxy.server.ServerPing;

/** Shows the whole network's count in the server list, early, so that other plugins build on it. */
// Later versions deprecate `order`, but early 3.4 ignores `priority` without it.
@SuppressWarnings("deprecation")
public final class PingListener {
  private final Bridge bridge;

  PingListener(Bridge bridge) {
    this.bridge = bridge;
  }

  @Subscribe(order = PostOrder.FIRST)
  public void ping(ProxyPingEvent event) {
    ServerPing ping = event.getPing();
    if (ping.getPlayers().isEmpty()) return;
    bridge
        .networkPlayers()
        .ifPresent(players -> event.setPing(ping.asBuilder().onlinePlayers(players).build()));
  }
}
