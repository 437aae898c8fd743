package cloud.usher.test;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.inject.Inject;
import com.velocitypowered.api.command.SimpleCommand;
import com.velocitypowered.api.event.EventTask;
import com.velocitypowered.api.event.PostOrder;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.connection.PostLoginEvent;
import com.velocitypowered.api.event.connection.PreLoginEvent;
import com.velocitypowered.api.event.connection.PreTransferEvent;
import com.velocitypowered.api.event.player.KickedFromServerEvent;
import com.velocitypowered.api.event.player.KickedFromServerEvent.RedirectPlayer;
import com.velocitypowered.api.event.player.PlayerChooseInitialServerEvent;
import com.velocitypowered.api.event.player.ServerPostConnectEvent;
import com.velocitypowered.api.event.player.ServerPreConnectEvent;
import com.velocitypowered.api.event.player.ServerPreConnectEvent.ServerResult;
import com.velocitypowered.api.event.proxy.ProxyInitializeEvent;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import com.velocitypowered.api.proxy.server.RegisteredServer;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;

/**
 * Overrules Usher by a player's name. `Picky` may not go to the hub, `Rooted` may not be
 * transferred, `Early` is sent to `spare` by a listener that is ahead of all others, and the
 * connects of `Held` wait until someone types `/release`. `/quietly` connects with no word of a
 * failure. A switch of `Crossed` waits for their kick, which then gives it a head start.
 */
@SuppressWarnings("deprecation")
public final class Veto {
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private final CompletableFuture<Void> crossed = new CompletableFuture<>();
  @Inject private ProxyServer proxy;
  @Inject private Logger log;

  @Subscribe
  public void start(ProxyInitializeEvent event) {
    register("release", call -> released.complete(null));
    register(
        "quietly",
        call -> ((Player) call.source()).createConnectionRequest(server(call.arguments()[0])).connect());
  }

  @Subscribe
  public EventTask connect(ServerPreConnectEvent event) {
    String server = event.getOriginalServer().getServerInfo().getName();
    log.info("asked about {} to {}", event.getPlayer().getUsername(), server);
    if (is("Picky", event.getPlayer()) && server.startsWith("hub")) event.setResult(ServerResult.denied());
    if (is("Crossed", event.getPlayer()) && event.getPreviousServer() != null)
      return EventTask.resumeWhenComplete(crossed);
    return is("Held", event.getPlayer()) ? EventTask.resumeWhenComplete(released) : null;
  }

  @Subscribe
  public void transfer(PreTransferEvent event) {
    if (is("Rooted", event.player())) event.setResult(PreTransferEvent.TransferResult.denied());
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE)
  public void kicked(KickedFromServerEvent event) {
    if (is("Early", event.getPlayer())) event.setResult(RedirectPlayer.create(server("spare")));
  }

  @Subscribe
  public EventTask cross(KickedFromServerEvent event) {
    if (!is("Crossed", event.getPlayer())) return null;
    crossed.complete(null);
    return EventTask.resumeWhenComplete(new CompletableFuture<>().completeOnTimeout(null, 1, SECONDS));
  }

  @Subscribe
  public void mayBlock(PreLoginEvent event) {
    noteThread(event);
  }

  @Subscribe
  public void mayBlock(PostLoginEvent event) {
    noteThread(event);
  }

  @Subscribe
  public void mayBlock(PlayerChooseInitialServerEvent event) {
    noteThread(event);
  }

  @Subscribe
  public void mayBlock(ServerPostConnectEvent event) {
    noteThread(event);
  }

  private void noteThread(Object event) {
    log.info("heard {} on {}", event.getClass().getSimpleName(), Thread.currentThread().getName());
  }

  private void register(String name, SimpleCommand command) {
    var commands = proxy.getCommandManager();
    commands.register(commands.metaBuilder(name).build(), command);
  }

  private RegisteredServer server(String name) {
    return proxy.getServer(name).orElseThrow();
  }

  private static boolean is(String name, Player player) {
    return player.getUsername().startsWith(name);
  }
}
