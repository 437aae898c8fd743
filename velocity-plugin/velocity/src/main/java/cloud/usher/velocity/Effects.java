package cloud.usher.velocity;

import static java.nio.charset.StandardCharsets.UTF_8;

import cloud.usher.agent.Agent;
import cloud.usher.agent.Effect;
import cloud.usher.agent.command.Words;
import cloud.usher.velocity.command.Chat;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import net.kyori.adventure.key.Key;
import org.slf4j.Logger;

/** Carries out the agent's effects. */
final class Effects implements Consumer<Effect> {
  static final Key COOKIE = Key.key(Agent.COOKIE_NAME);

  private final ProxyServer proxy;
  private final Logger log;
  private final Clients clients;
  private final Attempts attempts;
  private final Servers servers;
  private final TransferNotices notices;

  Effects(
      ProxyServer proxy, Logger log, Clients clients, Attempts attempts, TransferNotices notices) {
    this.proxy = proxy;
    this.log = log;
    this.clients = clients;
    this.attempts = attempts;
    this.notices = notices;
    servers = new Servers(proxy, log);
  }

  @Override
  public void accept(Effect effect) {
    if (effect instanceof Effect.Register register) {
      servers.register(register);
    } else if (effect instanceof Effect.Unregister unregister) {
      servers.unregister(unregister.server());
    } else if (effect instanceof Effect.Log entry) {
      if (entry.level() == Effect.Level.WARN) log.warn(entry.line());
      else log.info(entry.line());
    } else if (effect instanceof Effect.Refuse refuse) {
      Client client = clients.get(refuse.connection());
      if (client != null) refuse(client);
    } else if (effect instanceof Effect.OnPlayer onPlayer) {
      Client client = clients.get(onPlayer.connection());
      if (client != null && client.player != null) perform(client, client.player, onPlayer);
    }
  }

  private static void refuse(Client client) {
    boolean closed = Internals.disconnectQuietly(client.connection, Components.loggingInTooFast());
    client.standing = closed ? Client.Standing.CLOSED : Client.Standing.REFUSED;
  }

  private void perform(Client client, Player player, Effect.OnPlayer effect) {
    if (effect instanceof Effect.Answer answer) {
      if (answer instanceof Effect.Route route) attempts.begin(client, route.server(), false);
      if (answer instanceof Effect.Allow allow) attempts.begin(client, allow.server(), true);
      client.questions.remove().complete(answer);
    } else if (effect instanceof Effect.Move move) {
      attempts.begin(client, move.server(), false);
      proxy
          .getServer(move.server())
          .ifPresent(to -> player.createConnectionRequest(to).fireAndForget());
    } else if (effect instanceof Effect.StoreCookie store) {
      player.storeCookie(COOKIE, store.cookie().getBytes(UTF_8));
    } else if (effect instanceof Effect.RequestCookie) {
      player.requestCookie(COOKIE);
    } else if (effect instanceof Effect.Transfer transfer) {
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
