package cloud.usher.velocity;

import static java.nio.charset.StandardCharsets.UTF_8;

import cloud.usher.agent.Agent;
import cloud.usher.agent.ClosedBy;
import cloud.usher.agent.Effect;
import cloud.usher.agent.Event;
import cloud.usher.agent.Text;
import cloud.usher.agent.command.Words;
import cloud.usher.velocity.command.Chat;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import com.velocitypowered.api.proxy.server.PingOptions;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.text.Component;
import org.slf4j.Logger;

/** Carries out the agent's effects. */
final class Effects implements Consumer<Effect> {
  static final Key COOKIE = Key.key(Agent.COOKIE_NAME);

  // The agent holds a kick for at least 2 s after the first check.
  private static final Duration PING_TIMEOUT = Duration.ofMillis(1_500);

  final CompletableFuture<Void> firstTable = new CompletableFuture<>();

  private final ProxyServer proxy;
  private final Logger log;
  private final Clients clients;
  private final Attempts attempts;
  private final Servers servers;
  private final TransferNotices notices;

  /** Takes an event from any thread, for a later step. */
  private final Consumer<Event> agent;

  Effects(
      ProxyServer proxy,
      Logger log,
      Clients clients,
      Attempts attempts,
      TransferNotices notices,
      Consumer<Event> agent) {
    this.proxy = proxy;
    this.log = log;
    this.clients = clients;
    this.attempts = attempts;
    this.notices = notices;
    this.agent = agent;
    servers = new Servers(proxy, log);
  }

  @Override
  public void accept(Effect effect) {
    if (effect instanceof Effect.Register register) {
      servers.register(register);
    } else if (effect instanceof Effect.Unregister unregister) {
      servers.unregister(unregister.server());
    } else if (effect instanceof Effect.NameGroups groups) {
      servers.nameGroups(groups.names());
      firstTable.complete(null);
    } else if (effect instanceof Effect.Log entry) {
      if (entry.level() == Effect.Level.WARN) log.warn(entry.line());
      else log.info(entry.line());
    } else if (effect instanceof Effect.CheckServer check) {
      ping(check.server())
          .thenAccept(isUp -> agent.accept(new Event.ServerChecked(check.server(), isUp)));
    } else if (effect instanceof Effect.Refuse refuse) {
      Client client = clients.get(refuse.connection());
      if (client == null) return;
      client.refusal = Components.loggingInTooFast();
      client.isPutOut = Internals.disconnectQuietly(client.connection, client.refusal);
    } else if (effect instanceof Effect.OnPlayer onPlayer) {
      Client client = clients.get(onPlayer.connection());
      if (client != null) perform(client, onPlayer);
    }
  }

  private CompletableFuture<Boolean> ping(String name) {
    var server = proxy.getServer(name);
    if (server.isEmpty()) return CompletableFuture.completedFuture(false);
    return server
        .get()
        .ping(PingOptions.builder().timeout(PING_TIMEOUT).build())
        .handle((answer, error) -> error == null)
        // That timeout leaves out the TCP connect.
        .completeOnTimeout(false, PING_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void perform(Client client, Effect.OnPlayer effect) {
    if (effect instanceof Effect.Answer answer) {
      answer(client, answer);
    } else if (effect instanceof Effect.Drop drop) {
      drop(client, drop.text());
    } else if (effect instanceof Effect.Probe) {
      Runnable alive = () -> agent.accept(new Event.Alive(client.id));
      // Nobody is put out for a question that they were never asked.
      if (client.watch == null) alive.run();
      else client.watch.probe(alive);
    } else if (client.player != null) {
      perform(client, client.player, effect);
    }
  }

  private void answer(Client client, Effect.Answer answer) {
    Client.Asked asked = client.questions.remove();
    attempts.answered(client, asked.question(), answer);
    if (answer instanceof Effect.Disconnect refusal) {
      if (asked.question() instanceof Event.Authenticated) drop(client, refusal.text());
      client.likelyClosedBy = ClosedBy.PROXY;
    } else if (answer instanceof Effect.PassKick && asked.question() instanceof Event.Kicked kick) {
      if (!kick.keptServer()) client.likelyClosedBy = ClosedBy.PROXY;
    }
    asked.answer().complete(answer);
  }

  private static void drop(Client client, Text why) {
    client.likelyClosedBy = ClosedBy.PROXY;
    if (client.player != null) {
      client.player.disconnect(Components.of(why, client.player));
    } else {
      Component refusal = Components.refusal(why);
      client.refusal = refusal;
      client.isPutOut = Internals.disconnect(client.connection, refusal);
    }
    if (client.watch != null) client.watch.closeSoon();
  }

  private void perform(Client client, Player player, Effect.OnPlayer effect) {
    if (effect instanceof Effect.Abandon abandon) {
      if (client.attempt != null) client.attempt.isAbandoned = true;
      if (client.watch != null)
        client.watch.eventLoop().execute(() -> BackendWatch.abandon(player, abandon.server()));
    } else if (effect instanceof Effect.Move move) {
      attempts.begin(client, move.server(), Attempts.Stage.MOVING);
      proxy
          .getServer(move.server())
          .ifPresent(to -> player.createConnectionRequest(to).fireAndForget());
    } else if (effect instanceof Effect.StoreCookie store) {
      player.storeCookie(COOKIE, store.cookie().getBytes(UTF_8));
    } else if (effect instanceof Effect.RequestCookie) {
      player.requestCookie(COOKIE);
    } else if (effect instanceof Effect.Transfer transfer) {
      client.likelyClosedBy = ClosedBy.TRANSFER;
      // The name is the client's to look up. A resolved address would cost a lookup here.
      player.transferToHost(InetSocketAddress.createUnresolved(transfer.host(), transfer.port()));
    } else if (effect instanceof Effect.Notice notice) {
      notices.accept(player, notice);
    } else if (effect instanceof Effect.Chat chat) {
      player.sendMessage(Components.of(chat.text(), player));
    } else if (effect instanceof Effect.Tell tell) {
      if (tell.actionBar()) new Chat(player).showAboveHotbar(Words.of(tell.line()));
      else new Chat(player).send(Words.of(tell.line()));
    }
  }
}
