package cloud.usher.velocity;

import cloud.usher.agent.Effect;
import cloud.usher.agent.Event;
import cloud.usher.agent.KickCause;
import com.velocitypowered.api.event.EventTask;
import com.velocitypowered.api.event.PostOrder;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.command.CommandExecuteEvent;
import com.velocitypowered.api.event.player.KickedFromServerEvent;
import com.velocitypowered.api.event.player.KickedFromServerEvent.DisconnectPlayer;
import com.velocitypowered.api.event.player.KickedFromServerEvent.RedirectPlayer;
import com.velocitypowered.api.event.player.PlayerChooseInitialServerEvent;
import com.velocitypowered.api.event.player.ServerPreConnectEvent;
import com.velocitypowered.api.event.player.ServerPreConnectEvent.ServerResult;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import com.velocitypowered.api.proxy.server.RegisteredServer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.kyori.adventure.text.Component;
import org.jspecify.annotations.Nullable;

/**
 * Holds the events that decide where a player goes until the agent has answered. It proposes early,
 * so that other plugins can choose otherwise, and checks the connect last, whoever chose it.
 */
// Later versions deprecate `order`, but early 3.4 ignores `priority` without it.
@SuppressWarnings("deprecation")
public final class RoutingListener {
  private static final Pattern SERVER_COMMAND = Pattern.compile("(?i)\\s*server +(\\S+)\\s*");

  private final ProxyServer proxy;
  private final Bridge bridge;

  RoutingListener(ProxyServer proxy, Bridge bridge) {
    this.proxy = proxy;
    this.bridge = bridge;
  }

  @Subscribe(order = PostOrder.EARLY)
  public EventTask join(PlayerChooseInitialServerEvent event) {
    Player player = event.getPlayer();
    return hold(
        bridge.ask(player, Event.Join::new),
        answer -> {
          if (answer instanceof Effect.Route route) {
            event.setInitialServer(proxy.getServer(route.server()).orElse(null));
          } else if (answer instanceof Effect.Disconnect refusal) {
            player.disconnect(Components.of(refusal.text(), player));
          }
        });
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MIN_VALUE)
  public @Nullable EventTask connect(ServerPreConnectEvent event) {
    Optional<RegisteredServer> wanted = event.getResult().getServer();
    if (wanted.isEmpty()) return null;
    Player player = event.getPlayer();
    String name = wanted.get().getServerInfo().getName();
    // It stays denied if the player is gone before the answer.
    event.setResult(ServerResult.denied());
    return hold(
        bridge.askToConnect(player, name),
        answer -> {
          if (answer instanceof Effect.Allow allow) {
            var server = allow.server().equals(name) ? wanted : proxy.getServer(allow.server());
            server.map(ServerResult::allowed).ifPresent(event::setResult);
          } else if (answer instanceof Effect.Disconnect refusal) {
            player.disconnect(Components.of(refusal.text(), player));
          }
        });
  }

  @Subscribe(order = PostOrder.EARLY)
  public EventTask kicked(KickedFromServerEvent event) {
    Player player = event.getPlayer();
    String server = event.getServer().getServerInfo().getName();
    Optional<Component> reason = event.getServerKickReason();
    KickCause cause = reason.map(Components::causeOf).orElse(KickCause.LOST);
    boolean keptServer = event.kickedDuringServerConnect();
    return hold(
        bridge.ask(player, id -> new Event.Kicked(id, server, cause, keptServer)),
        answer -> {
          if (answer instanceof Effect.Route route) {
            proxy.getServer(route.server()).map(RedirectPlayer::create).ifPresent(event::setResult);
          } else if (answer instanceof Effect.Disconnect refusal) {
            event.setResult(DisconnectPlayer.create(Components.of(refusal.text(), player)));
          } else if (!keptServer) {
            // Velocity would otherwise go down the `try` list of its config, if that has one.
            event.setResult(DisconnectPlayer.create(reason.orElseGet(Components::connectionLost)));
          }
        });
  }

  /**
   * Takes {@code /server} for a group or a sleeping world, even where that command is another
   * plugin's.
   */
  @Subscribe(order = PostOrder.LAST)
  public @Nullable EventTask command(CommandExecuteEvent event) {
    if (!(event.getCommandSource() instanceof Player player)) return null;
    var result = event.getResult();
    Matcher command = SERVER_COMMAND.matcher(result.getCommand().orElse(event.getCommand()));
    if (!command.matches() || !result.isAllowed() || result.isForwardToServer()) return null;
    if (!ServerCommand.isAllowed(player)) return null;
    String target = command.group(1);
    return hold(
        bridge.needsCommand(target, proxy.getServer(target).isPresent()),
        isUshers -> {
          if (!isUshers) return;
          event.setResult(CommandExecuteEvent.CommandResult.denied());
          bridge.tell(player, id -> new Event.ServerCommand(id, target));
        });
  }

  private static <T> EventTask hold(CompletableFuture<T> answer, Consumer<T> apply) {
    return EventTask.resumeWhenComplete(
        answer.handle(
            (value, playerGone) -> {
              if (playerGone == null) apply.accept(value);
              return null;
            }));
  }
}
