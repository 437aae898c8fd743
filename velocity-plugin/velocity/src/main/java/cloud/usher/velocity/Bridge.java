package cloud.usher.velocity;

import cloud.usher.agent.Agent;
import cloud.usher.agent.Effect;
import cloud.usher.agent.Event;
import cloud.usher.agent.session.AgentDriver;
import cloud.usher.agent.session.AgentThread;
import cloud.usher.agent.session.Requests;
import cloud.usher.agent.session.Settings;
import cloud.usher.protocol.Hello;
import com.google.common.net.InetAddresses;
import com.velocitypowered.api.proxy.InboundConnection;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.slf4j.Logger;

/**
 * Carries what happens in Velocity over to the agent's thread. Its methods are safe from any
 * thread, and none blocks. An answer's future is cancelled if the player is gone.
 */
final class Bridge {
  private static final long SWEEP_MS = 200;
  // Velocity starts a connect on the player's event loop, a moment after it was allowed.
  private static final long CONNECT_START_MS = 50;

  private final AgentThread thread;
  private final Clients clients = new Clients();
  private final Agent agent;
  private final AgentDriver driver;
  private final Attempts attempts;

  Bridge(
      ProxyServer proxy,
      Logger log,
      Hello hello,
      Settings settings,
      AgentThread thread,
      TransferNotices notices) {
    this.thread = thread;
    agent = new Agent(hello, settings.agentLimitMs(), clients::hasPermission);
    attempts = new Attempts(proxy.getConfiguration(), thread);
    var effects = new Effects(proxy, log, clients, attempts, notices);
    driver = new AgentDriver(agent, settings, thread, effects);
  }

  void start() {
    thread.execute(Agent::warmUp);
    thread.execute(driver::start);
    thread.execute(this::sweep);
  }

  void stop() {
    thread.execute(driver::stop);
    thread.close();
  }

  Requests requests() {
    return driver.requests();
  }

  OptionalInt networkPlayers() {
    return driver.networkPlayers();
  }

  void handshake(InboundConnection connection, boolean transferIntent) {
    thread.execute(
        () -> {
          if (clients.loggingInOn(connection).isEmpty()) open(connection, transferIntent);
        });
  }

  CompletableFuture<Client.Standing> loginStart(InboundConnection connection, String name) {
    return CompletableFuture.supplyAsync(
        () -> {
          if (!connection.isActive()) return Client.Standing.CLOSED;
          // Another plugin's listener can hold the handshake's event back until after this one.
          Client client = clients.loggingInOn(connection).orElseGet(() -> open(connection, false));
          driver.tell(new Event.LoginStart(client.id, name));
          return client.standing;
        },
        thread);
  }

  boolean mayHaveTransferred(Player player) {
    return !clients.isOrdinaryLogin(player);
  }

  void login(Player player) {
    thread.execute(
        () -> {
          Client client = clients.handshakeOf(player).orElseGet(() -> open(player, false));
          if (client.standing != Client.Standing.WELCOME) {
            // Another plugin overturned the refusal, and the agent routes nobody whom it refused.
            player.disconnect(Components.loggingInTooFast());
            return;
          }
          clients.logIn(client, player);
          String uuid = player.getUniqueId().toString();
          int protocol = player.getProtocolVersion().getProtocol();
          driver.tell(new Event.Login(client.id, uuid, player.getUsername(), protocol));
        });
  }

  void connected(Player player, String server) {
    withClient(
        player,
        client -> {
          client.attempt = null;
          driver.tell(new Event.Connected(client.id, server));
        });
  }

  void closed(Player player) {
    withClient(player, this::close);
  }

  void tell(Player player, IntFunction<Event.OfPlayer> event) {
    withClient(player, client -> driver.tell(event.apply(client.id)));
  }

  CompletableFuture<Effect.Answer> ask(Player player, IntFunction<Event.Question> question) {
    var answer = new CompletableFuture<Effect.Answer>();
    thread.execute(() -> pose(player, question, answer));
    return answer;
  }

  CompletableFuture<Effect.Answer> askToConnect(Player player, String server) {
    var answer = new CompletableFuture<Effect.Answer>();
    Runnable pose = () -> pose(player, id -> new Event.Connect(id, server), answer);
    thread.execute(
        () -> {
          Client client = clients.get(player);
          if (client == null || client.attempt == null || !client.attempt.allowed()) {
            pose.run();
            return;
          }
          // The last connect has either failed in silence or is just about to start.
          thread.after(CONNECT_START_MS, () -> attempts.endedByNow(client).ifPresent(driver::tell));
          thread.after(CONNECT_START_MS, pose);
        });
    return answer;
  }

  CompletableFuture<Boolean> needsCommand(String target, boolean isRegistered) {
    return CompletableFuture.supplyAsync(() -> agent.needsCommand(target, isRegistered), thread);
  }

  CompletableFuture<List<String>> destinations(Player player, List<String> registered) {
    return CompletableFuture.supplyAsync(
        () -> {
          Client client = clients.get(player);
          return client == null ? List.of() : agent.destinations(client.id, registered);
        },
        thread);
  }

  private void pose(
      Player player,
      IntFunction<Event.Question> question,
      CompletableFuture<Effect.Answer> answer) {
    Client client = clients.get(player);
    if (client == null) {
      answer.cancel(false);
    } else {
      client.questions.add(answer);
      driver.tell(question.apply(client.id));
    }
  }

  private void withClient(Player player, Consumer<Client> task) {
    thread.execute(
        () -> {
          Client client = clients.get(player);
          if (client != null) task.accept(client);
        });
  }

  private Client open(InboundConnection connection, boolean transferIntent) {
    Client client = clients.add(connection, transferIntent);
    String address = InetAddresses.toAddrString(connection.getRemoteAddress().getAddress());
    var asked = connection.getVirtualHost().orElse(InetSocketAddress.createUnresolved("", 0));
    String host = asked.getHostString();
    driver.tell(new Event.Handshake(client.id, address, host, asked.getPort(), transferIntent));
    return client;
  }

  private void close(Client client) {
    clients.remove(client);
    client.attempt = null;
    client.questions.forEach(answer -> answer.cancel(false));
    driver.tell(new Event.Closed(client.id));
  }

  /** Velocity has no event for a login that ends before it has a Player, or for some connects. */
  private void sweep() {
    thread.after(SWEEP_MS, this::sweep);
    for (Client client : clients.all()) {
      if (!client.connection.isActive()) close(client);
      else attempts.endedInSilence(client).ifPresent(driver::tell);
    }
  }
}
