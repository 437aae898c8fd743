package cloud.usher.test;

import com.google.inject.Inject;
import com.velocitypowered.api.event.PostOrder;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.player.GameProfileRequestEvent;
import com.velocitypowered.api.event.player.KickedFromServerEvent;
import com.velocitypowered.api.event.player.KickedFromServerEvent.DisconnectPlayer;
import com.velocitypowered.api.event.player.KickedFromServerEvent.RedirectPlayer;
import com.velocitypowered.api.event.player.PlayerChooseInitialServerEvent;
import com.velocitypowered.api.event.proxy.ProxyInitializeEvent;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import com.velocitypowered.api.proxy.server.RegisteredServer;
import com.velocitypowered.api.proxy.server.ServerInfo;
import com.velocitypowered.proxy.connection.client.LoginInboundConnection;
import java.net.InetSocketAddress;
import net.kyori.adventure.text.Component;

/**
 * Knows nothing of Usher. It registers a server of its own, on LIMBO_PORT, and puts there any player
 * whose name starts with `Limbo` and who would otherwise be disconnected.
 */
public final class Limbo {
  @Inject private ProxyServer proxy;
  private RegisteredServer limbo;

  @Subscribe
  public void start(ProxyInitializeEvent event) {
    var address = new InetSocketAddress("127.0.0.1", Integer.parseInt(System.getenv("LIMBO_PORT")));
    limbo = proxy.registerServer(new ServerInfo("limbo", address));
  }

  /** LimboAPI looks for a duplicate at this same point. */
  @SuppressWarnings("deprecation")
  @Subscribe(order = PostOrder.FIRST)
  public void refuseDuplicate(GameProfileRequestEvent event) {
    if (proxy.getPlayer(event.getUsername()).filter(Limbo::isOurs).isPresent())
      ((LoginInboundConnection) event.getConnection()).disconnect(Component.text("Here already"));
  }

  @Subscribe
  public void choose(PlayerChooseInitialServerEvent event) {
    if (isOurs(event.getPlayer()) && event.getInitialServer().isEmpty())
      event.setInitialServer(limbo);
  }

  @Subscribe
  public void kicked(KickedFromServerEvent event) {
    if (isOurs(event.getPlayer()) && event.getResult() instanceof DisconnectPlayer)
      event.setResult(RedirectPlayer.create(limbo));
  }

  private static boolean isOurs(Player player) {
    return player.getUsername().startsWith("Limbo");
  }
}
