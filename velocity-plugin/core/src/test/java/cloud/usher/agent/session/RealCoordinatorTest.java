package cloud.usher.agent.session;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cloud.usher.agent.ClosedBy;
import cloud.usher.agent.Effect;
import cloud.usher.agent.Event;
import cloud.usher.agent.api.PluginCalls;
import cloud.usher.agent.api.Travellers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RealCoordinatorTest {
  private static final int NOTCH = 1;

  @TempDir Path tokens;
  private final List<BareProxy> proxies = new ArrayList<>();
  private RealCoordinator coordinator;

  @BeforeEach
  void startCoordinator() throws IOException {
    coordinator = new RealCoordinator(0, 1);
  }

  @AfterEach
  void stopAll() throws InterruptedException {
    coordinator.kill();
    proxies.forEach(BareProxy::stop);
  }

  @Test
  void routesFromTheTableAndReportsTheRoster() throws Exception {
    BareProxy proxy = start("token-of-old");
    assertEquals(
        Set.of(
            new Effect.Register("lobby-1", "127.0.0.1", 30001),
            new Effect.Register("arena-1", "127.0.0.1", 30002)),
        Set.of(proxy.next(Effect.Register.class), proxy.next(Effect.Register.class)));

    join(proxy, false);
    assertEquals(new Effect.Route(NOTCH, "lobby-1"), proxy.next(Effect.Route.class));
    reach(proxy, "lobby-1");
    coordinator.expect("players", "Notch old lobby-1");
    proxy.handle(new Event.Closed(NOTCH, ClosedBy.CLIENT, ""));
    coordinator.expect("players", "");
  }

  @Test
  void aForcedTransferLandsOnASecondProxyByTheCoordinatorsCookie() throws Exception {
    BareProxy leaving = start("token-of-old");
    BareProxy receiver = start("token-of-new");
    leaving.expectServing();
    receiver.expectServing();
    join(leaving, false);
    reach(leaving, "arena-1");
    coordinator.expect("players", "Notch old arena-1");

    coordinator.ask("drain old");
    String cookie = leaving.next(Effect.StoreCookie.class).cookie();
    leaving.handle(new Event.Cookie(NOTCH, cookie));
    Effect.Trip trip = leaving.next(Effect.Departing.class).trip();
    assertEquals(
        new Effect.Transfer(NOTCH, "play.example.net", 25565), leaving.next(Effect.Transfer.class));
    leaving.handle(new Event.Closed(NOTCH, ClosedBy.TRANSFER, ""));

    join(receiver, true);
    receiver.next(Effect.RequestCookie.class);
    receiver.handle(new Event.Cookie(NOTCH, cookie));
    assertEquals(new Effect.Route(NOTCH, "arena-1"), receiver.next(Effect.Route.class));
    reach(receiver, "arena-1");
    coordinator.expect("transfers", "Notch forced landed");

    var api = new PluginCalls("test", receiver.requests(), new Travellers(() -> 0));
    var listed = api.transfers(5).get().get(0);
    assertEquals(new Effect.Trip(listed.id(), listed.server(), listed.forced()), trip);
    assertEquals(
        List.of("Notch", "old", Optional.of("new"), Optional.of("landed")),
        List.of(listed.player(), listed.from(), listed.to(), listed.outcome()));
  }

  @Test
  void aBadTokenIsRefusedUntilItsFileIsReplaced() throws Exception {
    BareProxy proxy = start("guessed");
    assertEquals(
        "usher: no session with the coordinator, retrying: it refused the token (HTTP 401)",
        proxy.next(Effect.Log.class).line());
    Files.writeString(tokens.resolve("guessed"), "token-of-old");
    proxy.expectServing();
  }

  @Test
  void aRestartedCoordinatorHearsOfAPlayerWhoJoinedWhileItWasAway() throws Exception {
    BareProxy proxy = start("token-of-old");
    proxy.expectServing();
    coordinator.kill();
    assertEquals(Effect.Level.WARN, proxy.next(Effect.Log.class).level());

    join(proxy, false);
    assertEquals(new Effect.Route(NOTCH, "lobby-1"), proxy.next(Effect.Route.class));
    reach(proxy, "lobby-1");

    coordinator = new RealCoordinator(coordinator.url.getPort(), 2);
    proxy.expectServing();
    coordinator.expect("players", "Notch old lobby-1");
  }

  private BareProxy start(String token) throws IOException {
    var proxy = new BareProxy(coordinator.url, Files.writeString(tokens.resolve(token), token));
    proxies.add(proxy);
    return proxy;
  }

  private static void join(BareProxy proxy, boolean byTransfer) {
    proxy.handle(
        new Event.Handshake(NOTCH, "203.0.113.7", "play.example.net", 25565, byTransfer),
        new Event.LoginStart(NOTCH, "Notch"),
        new Event.Login(NOTCH, "069a79f4-44e9-4726-a5be-fca90e38aaf5", "Notch", 767),
        new Event.Join(NOTCH));
  }

  private static void reach(BareProxy proxy, String server) {
    proxy.handle(new Event.Connect(NOTCH, server), new Event.Connected(NOTCH, server));
  }
}
