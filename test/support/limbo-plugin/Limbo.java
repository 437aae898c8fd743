package cloud.usher.test;

import com.google.inject.Inject;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.player.KickedFromServerEvent;
import com.velocitypowered.api.event.player.KickedFromServerEvent.DisconnectPlayer;
import com.velocitypowered.api.event.player.KickedFromServerEvent.RedirectPlayer;
import com.velocitypowered.api.event.player.PlayerChooseInitialServerEvent;
import com.velocitypowered.api.event.proxy.ProxyInitializeEvent;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import com.velocitypowered.api.proxy.server.RegisteredServer;
import com.velocitypowered.api.proxy.server.ServerInfo;
import java.net.InetSocketAddress;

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
