package cloud.usher.test;

import com.google.inject.Inject;
import com.velocitypowered.api.command.SimpleCommand;
import com.velocitypowered.api.event.ResultedEvent.ComponentResult;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.connection.DisconnectEvent;
import com.velocitypowered.api.event.connection.LoginEvent;
import com.velocitypowered.api.event.player.PlayerChooseInitialServerEvent;
import com.velocitypowered.api.event.player.ServerPreConnectEvent;
import com.velocitypowered.api.event.player.ServerPreConnectEvent.ServerResult;
import com.velocitypowered.api.event.proxy.ProxyInitializeEvent;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.kyori.adventure.text.Component;

/**
 * A login plugin that knows nothing of Usher. A player whose name starts with `Guest` may only be
 * on `auth-0` until they type `/login sesame`. It bans the name `Banned`.
 */
public final class Gate {
  private static final String AUTH = "auth-0";

  private final Set<Player> loggedIn = ConcurrentHashMap.newKeySet();
  @Inject private ProxyServer proxy;

  @Subscribe
  public void start(ProxyInitializeEvent event) {
    SimpleCommand login = call -> logIn((Player) call.source(), String.join(" ", call.arguments()));
    var commands = proxy.getCommandManager();
    commands.register(commands.metaBuilder("login").build(), login);
  }

  @Subscribe
  public void ban(LoginEvent event) {
    if (event.getPlayer().getUsername().equals("Banned"))
      event.setResult(ComponentResult.denied(Component.text("You are banned")));
  }

  @Subscribe
  public void choose(PlayerChooseInitialServerEvent event) {
    if (mustLogIn(event.getPlayer())) event.setInitialServer(proxy.getServer(AUTH).orElseThrow());
  }

  @Subscribe
  public void veto(ServerPreConnectEvent event) {
    var target = event.getResult().getServer().map(server -> server.getServerInfo().getName());
    if (!mustLogIn(event.getPlayer()) || target.orElse(AUTH).equals(AUTH)) return;
    event.setResult(ServerResult.denied());
    event.getPlayer().sendMessage(Component.text("Log in first"));
  }

  @Subscribe
  public void forget(DisconnectEvent event) {
    loggedIn.remove(event.getPlayer());
  }

  private void logIn(Player player, String password) {
    if (!password.equals("sesame")) {
      player.disconnect(Component.text("Wrong password"));
      return;
    }
    loggedIn.add(player);
    player.createConnectionRequest(proxy.getServer("hub").orElseThrow()).fireAndForget();
  }

  private boolean mustLogIn(Player player) {
    return player.getUsername().startsWith("Guest") && !loggedIn.contains(player);
  }
}
