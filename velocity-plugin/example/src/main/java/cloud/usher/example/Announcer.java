package cloud.usher.example;

import cloud.usher.api.TransferArrivalEvent;
import cloud.usher.api.TransferDepartureEvent;
import cloud.usher.api.Usher;
import cloud.usher.api.UsherException;
import com.google.inject.Inject;
import com.velocitypowered.api.command.RawCommand;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.connection.DisconnectEvent;
import com.velocitypowered.api.event.connection.PostLoginEvent;
import com.velocitypowered.api.event.proxy.ProxyInitializeEvent;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.kyori.adventure.text.Component;
import org.slf4j.Logger;

/** Tells a proxy's players who joins and quits, and keeps quiet about transfers. */
public final class Announcer {
  private final ProxyServer proxy;
  private final Logger log;
  // A login that is refused also ends in a DisconnectEvent.
  private final Set<Player> present = ConcurrentHashMap.newKeySet();
  private Usher usher;

  @Inject
  public Announcer(ProxyServer proxy, Logger log) {
    this.proxy = proxy;
    this.log = log;
  }

  @Subscribe
  public void start(ProxyInitializeEvent event) {
    usher = Usher.of(this);
    var commands = proxy.getCommandManager();
    commands.register(commands.metaBuilder("where").plugin(this).build(), (RawCommand) this::where);
  }

  @Subscribe
  public void join(PostLoginEvent event) {
    Player player = event.getPlayer();
    if (!player.isActive()) return;
    present.add(player);
    if (!usher.arrivedByTransfer(player.getUniqueId())) announce(player, "joined");
  }

  @Subscribe
  public void quit(DisconnectEvent event) {
    Player player = event.getPlayer();
    if (!present.remove(player)) return;
    if (!usher.leavingByTransfer(player.getUniqueId())) announce(player, "left");
  }

  @Subscribe
  public void departure(TransferDepartureEvent event) {
    log.info("{} departs for {} ({})", event.name(), event.target(), event.transferId());
  }

  @Subscribe
  public void arrival(TransferArrivalEvent event) {
    log.info("{} arrives for {} ({})", event.name(), event.target(), event.transferId());
  }

  /** {@code /where <player>} finds a player on any proxy. */
  private void where(RawCommand.Invocation command) {
    usher
        .find(command.arguments())
        .thenApply(found -> found.name() + " is on " + found.server().orElse("the way"))
        .exceptionally(error -> UsherException.in(error).orElseThrow().getMessage())
        .thenAccept(line -> command.source().sendMessage(Component.text(line)));
  }

  private void announce(Player player, String verb) {
    Component line = Component.text(player.getUsername() + " " + verb);
    for (Player other : present) {
      if (other != player) other.sendMessage(line);
    }
  }
}
