package cloud.usher.velocity;

import cloud.usher.agent.Effect;
import cloud.usher.agent.KickCause;
import com.google.common.collect.MapMaker;
import com.velocitypowered.api.event.EventTask;
import com.velocitypowered.api.event.PostOrder;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.player.KickedFromServerEvent;
import com.velocitypowered.api.event.player.KickedFromServerEvent.DisconnectPlayer;
import com.velocitypowered.api.event.player.KickedFromServerEvent.RedirectPlayer;
import com.velocitypowered.api.event.player.PlayerChooseInitialServerEvent;
import com.velocitypowered.api.event.player.ServerPreConnectEvent;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import com.velocitypowered.api.proxy.ServerConnection;
import com.velocitypowered.api.proxy.server.RegisteredServer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TranslatableComponent;
import org.jspecify.annotations.Nullable;

/**
 * Proposes a server for a join and after a kick. It speaks first, so that other plugins can choose
 * otherwise, and it replaces only what Velocity itself would do.
 */
// Later versions deprecate `order`, but early 3.4 ignores `priority` without it.
@SuppressWarnings("deprecation")
public final class ProposalListener {
  private static final long LOOK_AGAIN_MS = 50;

  final Overtaken overtaken = new Overtaken();

  private final ProxyServer proxy;
  private final Bridge bridge;
  private final Holds holds;

  /** Weak, because another plugin can keep an event from ever ending. */
  private final Map<PlayerChooseInitialServerEvent, Component> refusals =
      new MapMaker().weakKeys().makeMap();

  ProposalListener(ProxyServer proxy, Bridge bridge, Holds holds) {
    this.proxy = proxy;
    this.bridge = bridge;
    this.holds = holds;
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE)
  public EventTask join(PlayerChooseInitialServerEvent event) {
    Player player = event.getPlayer();
    var done = Holds.applying(bridge.askToJoin(player), answer -> propose(event, answer));
    return holds.untilOnEventLoop(event, player, done);
  }

  /** Why the agent has proposed no server, if it has not. */
  Optional<Component> takeRefusal(PlayerChooseInitialServerEvent event) {
    return Optional.ofNullable(refusals.remove(event));
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE, async = false)
  public @Nullable EventTask connect(ServerPreConnectEvent event) {
    overtaken.noteSwitch(event);
    return holds.passOn(event);
  }

  @Subscribe(order = PostOrder.CUSTOM, priority = Short.MAX_VALUE)
  public @Nullable EventTask kicked(KickedFromServerEvent event) {
    Player player = event.getPlayer();
    if (!event.kickedDuringServerConnect())
      player.getCurrentServer().ifPresent(overtaken::noteLost);
    if (event.kickedDuringServerConnect() || !isVelocitys(event.getResult())) {
      ask(event);
      return holds.passOn(event);
    }
    // Whatever its result, a kick makes Velocity forget the player's server and any connect under
    // way. So it waits for such a connect, and never ends for a player who has moved on.
    Optional<ServerConnection> before = player.getCurrentServer();
    var done = new CompletableFuture<Void>();
    BiConsumer<Void, Throwable> finish =
        (applied, error) -> {
          Optional<ServerConnection> now = player.getCurrentServer();
          if (now.isPresent() && !now.equals(before)) bridge.withdrawProposal(player);
          else if (error == null) done.complete(null);
          else done.completeExceptionally(error);
        };
    Runnable decide =
        () -> Holds.applying(ask(event), answer -> propose(event, answer)).whenComplete(finish);
    if (before.isPresent() && Internals.inFlight(player).isPresent())
      afterConnect(player, before, false, decide);
    else decide.run();
    return holds.until(event, done);
  }

  /** Runs the task if the connect fails before it has taken the player off their server. */
  private static void afterConnect(
      Player player, Optional<ServerConnection> server, boolean lookedOver, Runnable task) {
    Runnable look =
        () -> {
          if (!player.isActive() || !player.getCurrentServer().equals(server)) return;
          // Twice, so that the failure's own kick is heard first.
          boolean isOver = Internals.inFlight(player).isEmpty();
          if (isOver && lookedOver) task.run();
          else afterConnect(player, server, isOver, task);
        };
    Internals.channelOf(player)
        .ifPresentOrElse(
            channel -> channel.eventLoop().schedule(look, LOOK_AGAIN_MS, TimeUnit.MILLISECONDS),
            task);
  }

  private CompletableFuture<Effect.Answer> ask(KickedFromServerEvent event) {
    Optional<Component> reason = event.getServerKickReason();
    KickCause cause = reason.map(Components::causeOf).orElse(KickCause.LOST);
    String text = cause == KickCause.LOST ? "" : Components.plain(reason.orElseThrow());
    String server = nameOf(event.getServer());
    return bridge.kicked(event.getPlayer(), server, cause, text, event.kickedDuringServerConnect());
  }

  private void propose(PlayerChooseInitialServerEvent event, Effect.Answer answer) {
    if (!event.getInitialServer().map(this::isFromConfig).orElse(true)) return;
    event.setInitialServer(null);
    if (answer instanceof Effect.Route route)
      proxy.getServer(route.server()).ifPresent(event::setInitialServer);
    if (answer instanceof Effect.Disconnect refusal)
      refusals.put(event, Components.of(refusal.text(), event.getPlayer()));
  }

  private void propose(KickedFromServerEvent event, Effect.Answer answer) {
    // Velocity would otherwise go down the `try` list of its config, if that has one.
    Component reason = event.getServerKickReason().orElseGet(Components::connectionLost);
    event.setResult(DisconnectPlayer.create(reason));
    if (answer instanceof Effect.Disconnect refusal) {
      event.setResult(DisconnectPlayer.create(Components.of(refusal.text(), event.getPlayer())));
    } else if (answer instanceof Effect.Route route) {
      // With no message of ours, Velocity shows the kick's reason in chat once they have arrived.
      Component message =
          route.server().equals(nameOf(event.getServer())) ? Component.empty() : null;
      proxy
          .getServer(route.server())
          .ifPresent(to -> event.setResult(RedirectPlayer.create(to, message)));
    }
  }

  /** False if a plugin that is earlier still has spoken. */
  private boolean isVelocitys(KickedFromServerEvent.ServerKickResult result) {
    if (result instanceof RedirectPlayer redirect)
      return redirect.getMessageComponent() == null && isFromConfig(redirect.getServer());
    return result instanceof DisconnectPlayer disconnect
        && disconnect.getReasonComponent() instanceof TranslatableComponent words
        && words.key().startsWith("velocity.error.");
  }

  private boolean isFromConfig(RegisteredServer server) {
    var config = proxy.getConfiguration();
    return Stream.concat(
            config.getAttemptConnectionOrder().stream(),
            config.getForcedHosts().values().stream().flatMap(List::stream))
        .anyMatch(nameOf(server)::equalsIgnoreCase);
  }

  private static String nameOf(RegisteredServer server) {
    return server.getServerInfo().getName();
  }
}
