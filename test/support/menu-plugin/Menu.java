package cloud.usher.test;

import com.google.inject.Inject;
import com.velocitypowered.api.command.SimpleCommand;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.proxy.ProxyInitializeEvent;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;

/** Knows nothing of Usher. It looks its server up once, at the start, and `/menu` goes there. */
public final class Menu {
  @Inject private ProxyServer proxy;

  @Subscribe
  public void start(ProxyInitializeEvent event) {
    var arena = proxy.getServer("Arena_PvP").orElseThrow();
    SimpleCommand menu =
        call -> ((Player) call.source()).createConnectionRequest(arena).fireAndForget();
    var commands = proxy.getCommandManager();
    commands.register(commands.metaBuilder("menu").build(), menu);
  }
}
