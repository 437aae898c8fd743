package cloud.usher.test;

import com.google.inject.Inject;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.command.CommandExecuteEvent;
import com.velocitypowered.api.event.command.CommandExecuteEvent.CommandResult;
import com.velocitypowered.api.event.connection.PostLoginEvent;
import com.velocitypowered.api.event.player.PlayerChooseInitialServerEvent;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Has the id of LibreLogin and the shape of its API, and like it denies no connect. A player whose
 * name starts with `Libre` starts in the group `login`, and has no command but `/password`.
 */
public final class LibreLogin {
  public static final class Logins<P> {
    private final Set<P> awaited = ConcurrentHashMap.newKeySet();

    public boolean isAuthorized(P player) {
      return !awaited.contains(player);
    }
  }

  public record Api(Logins<Player> getAuthorizationProvider) {}

  private final Logins<Player> logins = new Logins<>();
  @Inject private ProxyServer proxy;

  public Api getLibreLogin() {
    return new Api(logins);
  }

  @Subscribe
  public void track(PostLoginEvent event) {
    if (event.getPlayer().getUsername().startsWith("Libre")) logins.awaited.add(event.getPlayer());
  }

  @Subscribe
  public void choose(PlayerChooseInitialServerEvent event) {
    if (!logins.isAuthorized(event.getPlayer()))
      event.setInitialServer(proxy.getServer("login").orElseThrow());
  }

  @Subscribe
  public void command(CommandExecuteEvent event) {
    if (!(event.getCommandSource() instanceof Player player) || logins.isAuthorized(player)) return;
    event.setResult(CommandResult.denied());
    if (!event.getCommand().equals("password")) return;
    logins.awaited.remove(player);
    player.sendPlainMessage("Logged in");
  }
}
