package cloud.usher.velocity;

import cloud.usher.agent.Effect;
import cloud.usher.agent.Event;
import com.velocitypowered.api.event.EventTask;
import com.velocitypowered.api.event.PostOrder;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.command.CommandExecuteEvent;
import com.velocitypowered.api.event.connection.PreTransferEvent;
import com.velocitypowered.api.event.player.GameProfileRequestEvent;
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
import org.jspecify.annotations.Nullable;

/** Has the last word, after every other plugin. It may refuse, but sends nobody anywhere unseen. */
// Later versions deprecate `order` and `async`, but early 3.4 ignores `priority` without them.
@SuppressWarnings("deprecation")
public final class VerdictListener {
  private static final Pattern SERVER_COMMAND =
      Pattern.compile("(?i)\\s*server +(\\S(?:.*\\S)?)\\s*");

  private final ProxyServer proxy;
  private final Bridge bridge;
  private final Holds holds;
  private final ProposalListener proposals;

  VerdictListener(ProxyServer proxy, Bridge bridge, Holds holds, ProposalListener proposals) {
    this.proxy = proxy;
    this.bridge = bridge;
    this.holds = holds;
    this.proposals = proposals;
  }

  /** The profile is final by now, and Velocity looks for a duplicate only afterwards. */
  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MIN_VALUE)
  public EventTask authenticated(GameProfileRequestEvent event) {
    return EventTask.resumeWhenComplete(
        bridge.authenticated(event.getConnection(), event.getGameProfile()));
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MIN_VALUE, async = false)
  public void join(PlayerChooseInitialServerEvent event) {
    var refusal = proposals.takeRefusal(event);
    if (event.getInitialServer().isEmpty()) refusal.ifPresent(event.getPlayer()::disconnect);
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MIN_VALUE)
  public @Nullable EventTask connect(ServerPreConnectEvent event) {
    if (proposals.overtaken.includes(event)) {
      event.setResult(ServerResult.denied());
      return null;
    }
    Player player = event.getPlayer();
    Optional<RegisteredServer> wanted = event.getResult().getServer();
    String name = wanted.orElse(event.getOriginalServer()).getServerInfo().getName();
    var asked =
        wanted.isPresent() ? bridge.askToConnect(player, name) : bridge.vetoed(player, name);
    // It stays denied if there is no answer.
    event.setResult(ServerResult.denied());
    return EventTask.resumeWhenComplete(
        asked
            .exceptionally(none -> null)
            .thenCompose(answer -> resultOf(event, wanted, answer))
            .thenAccept(result -> proposals.overtaken.setResult(event, result)));
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MIN_VALUE, async = false)
  public void transfer(PreTransferEvent event) {
    if (!event.getResult().isAllowed()) bridge.handle(event.player(), Event.TransferVetoed::new);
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
          bridge.handle(player, id -> new Event.ServerCommand(id, target));
        });
  }

  private CompletableFuture<ServerResult> resultOf(
      ServerPreConnectEvent event,
      Optional<RegisteredServer> wanted,
      Effect.@Nullable Answer answer) {
    Player player = event.getPlayer();
    Optional<RegisteredServer> server = Optional.empty();
    if (answer instanceof Effect.Allow allow) {
      server =
          wanted
              .filter(named -> named.getServerInfo().getName().equals(allow.server()))
              .or(() -> proxy.getServer(allow.server()));
    } else if (answer instanceof Effect.Disconnect refusal) {
      player.disconnect(Components.of(refusal.text(), player));
    } else if (answer instanceof Effect.Route route) {
      RegisteredServer other = proxy.getServer(route.server()).orElse(null);
      if (other != null) {
        var anew = new ServerPreConnectEvent(player, other, event.getPreviousServer());
        return holds.fire(anew).thenApply(ServerPreConnectEvent::getResult);
      }
    }
    return CompletableFuture.completedFuture(
        server.map(ServerResult::allowed).orElse(ServerResult.denied()));
  }

  private static <T> EventTask hold(CompletableFuture<T> answer, Consumer<T> apply) {
    return EventTask.resumeWhenComplete(Holds.applying(answer, apply));
  }
}
