package cloud.usher.agent.session;

import static cloud.usher.api.AllocationRequest.from;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cloud.usher.agent.Effect;
import cloud.usher.agent.Event;
import cloud.usher.agent.api.PluginCalls;
import cloud.usher.agent.api.Travellers;
import cloud.usher.api.Allocation;
import cloud.usher.api.AllocationRequest;
import cloud.usher.api.Door;
import cloud.usher.api.Group;
import cloud.usher.api.NetworkPlayer;
import cloud.usher.api.Server;
import cloud.usher.api.Usher;
import cloud.usher.api.UsherException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A plugin on the proxy `new`, the real coordinator, and Notch on the proxy `old`. */
@Timeout(120)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PluginApiTest {
  private static final UUID NOTCH = UUID.fromString("069a79f4-44e9-4726-a5be-fca90e38aaf5");

  private final AtomicLong nowMs = new AtomicLong();
  private final Travellers travellers = new Travellers(nowMs::get);
  private RealCoordinator coordinator;
  private BareProxy here;
  private BareProxy there;
  private Usher usher;

  @BeforeAll
  @Timeout(120)
  void start(@TempDir Path tokens) throws Exception {
    coordinator = new RealCoordinator(0, 1);
    here = new BareProxy(coordinator.url, Files.writeString(tokens.resolve("a"), "token-of-new"));
    there = new BareProxy(coordinator.url, Files.writeString(tokens.resolve("b"), "token-of-old"));
    here.expectServing();
    there.expectServing();
    there.handle(
        new Event.Handshake(1, "203.0.113.7", "play.example.net", 25565, false),
        new Event.Login(1, "" + NOTCH, "Notch", 767),
        new Event.Connected(1, "lobby-1"));
    coordinator.expect("players", "Notch old lobby-1");
    usher = new PluginCalls("games", here.requests(), travellers);
  }

  @AfterAll
  void stop() throws InterruptedException {
    coordinator.kill();
    here.stop();
    there.stop();
  }

  @Test
  @Order(1)
  void seesPlayersAndServersOfOtherProxies() throws Exception {
    var notch = new NetworkPlayer(NOTCH, "Notch", "old", Optional.of("lobby-1"));
    assertEquals(notch, usher.find("notch").get());
    assertEquals(List.of(notch), usher.players().get());
    assertEquals(List.of(), usher.players("arena").get());
    while (!here.networkPlayers().equals(OptionalInt.of(1))) Thread.sleep(20);

    var network = usher.network().get();
    assertEquals(List.of("edge"), network.proxyGroups().stream().map(Group::name).toList());
    var servers = network.serverGroups().stream().flatMap(group -> group.members().stream());
    var lobby =
        new Server(
            "lobby-1", "Ready", OptionalInt.of(1), false, Optional.empty(), 10, Door.OPEN, false);
    assertEquals(List.of(lobby), servers.filter(each -> each.name().equals("lobby-1")).toList());
    String why = String.join("\n", usher.why("edge").get());
    assertTrue(why.contains("edge") && !why.contains("%s"), why);
  }

  @Test
  @Order(2)
  void aBadAllocationClaimsNothing() throws Exception {
    assertRefused("NotFound", "did you mean arena", from("arnea"));
    assertRefused("NotFound", "Herobrine", from("arena").players("Notch", "Herobrine"));
    assertRefused("BadRequest", "OnDemand", from("arena").key("island"));
    assertRefused("BadRequest", "is empty", from("arena").idempotencyKey(""));
    assertRefused("BadRequest", "negative", from("arena").claimTimeout(Duration.ofMillis(-1)));
    assertRefused("BadRequest", "negative", from("arena").emptyTimeout(Duration.ofMillis(-1)));
    assertRefused(UsherException.UNAVAILABLE, "free", from("arena").select("map", "jungle"));
    assertEquals("", coordinator.ask("stored"));
  }

  @Test
  @Order(3)
  void anAllocationBringsAPlayerOfAnotherProxyAndHoldsItsServerUntilReleased() throws Exception {
    var request =
        from("arena", "lobby")
            .players("notch")
            .select("map", "desert")
            .label("mode", "duel")
            .claimTimeout(Duration.ofMillis(500))
            .emptyTimeout(Duration.ofMinutes(2))
            .idempotencyKey("round 7")
            .build();
    var match = usher.allocate(request).get();
    assertEquals(new Allocation(match.name(), "arena", "arena-1", "127.0.0.1:30002"), match);
    assertEquals(
        "plugin games (on new): claim {'groups':['arena','lobby'],"
            + "'selector':{'matchLabels':{'map':'desert'}},'players':['notch'],"
            + "'labels':{'mode':'duel'},'claimTimeoutSeconds':1,'emptyTimeoutSeconds':120}",
        coordinator.ask("stored").replace('"', '\''));

    assertEquals(new Effect.Move(1, "arena-1"), there.next(Effect.Move.class));
    there.handle(new Event.Connect(1, "arena-1"), new Event.Connected(1, "arena-1"));
    coordinator.expect("players", "Notch old arena-1");
    assertEquals(match, usher.allocate(request).get());
    assertEquals(Optional.of(match.name()), arena().allocation());

    usher.release(match.server()).get();
    assertEquals("plugin games (on new): release arena-1", coordinator.ask("stored"));
    assertEquals(Optional.empty(), arena().allocation());
    there.handle(new Event.Connect(1, "lobby-1"), new Event.Connected(1, "lobby-1"));
    coordinator.expect("players", "Notch old lobby-1");
  }

  @Test
  @Order(4)
  void eachRefusalOfAWakeHasItsCode() throws Exception {
    coordinator.ask("world Sleeping");
    for (String code :
        List.of(
            UsherException.WAKE_NOT_ALLOWED,
            UsherException.UNDER_MAINTENANCE,
            UsherException.WAKE_COOLDOWN,
            UsherException.AT_CAPACITY,
            UsherException.START_FAILED)) {
      coordinator.ask("refuseNext " + code);
      assertEquals(code, refusal(usher.wake("survival", "Notch")).code());
    }
    assertEquals(UsherException.BAD_REQUEST, refusal(usher.wake("survival", "")).code());
    assertEquals(UsherException.NOT_FOUND, refusal(usher.wake("survivl")).code());
  }

  @Test
  @Order(5)
  void aWakeWaitsUntilItsWorldIsReadyAndASendUntilItsPlayerIsThere() throws Exception {
    var woken = usher.wake("survival");
    coordinator.expect("stored", "plugin games (on new): rouse survival-0");
    var sent = usher.send("Notch", "survival");
    assertEquals("usher.wake.wait", there.next(Effect.Tell.class).line().getKey());
    assertFalse(woken.isDone());

    coordinator.ask("world Ready");
    assertEquals("survival-0", woken.get());
    assertEquals(new Effect.Move(1, "survival-0"), there.next(Effect.Move.class));
    assertFalse(sent.isDone());
    there.handle(new Event.Connect(1, "survival-0"), new Event.Connected(1, "survival-0"));
    sent.get();

    coordinator.ask("stored");
    usher.stop("survival-0").get();
    assertEquals("plugin games (on new): stop survival-0", coordinator.ask("stored"));
    there.handle(new Event.Connect(1, "lobby-1"), new Event.Connected(1, "lobby-1"));
    coordinator.expect("players", "Notch old lobby-1");
  }

  @Test
  @Order(6)
  void aSendThatWaitsForAWorldPullsNobodyOutOfAGame() throws Exception {
    coordinator.ask("world Sleeping");
    var sent = usher.send("Notch", "survival");
    assertEquals("usher.wake.wait", there.next(Effect.Tell.class).line().getKey());
    there.handle(new Event.Connect(1, "arena-1"), new Event.Connected(1, "arena-1"));
    coordinator.expect("players", "Notch old arena-1");

    coordinator.ask("world Ready");
    assertEquals(UsherException.NOT_MOVED, refusal(sent).code());
    assertEquals(List.of(), there.soFar(Effect.Move.class));
    assertEquals("plugin games (on new): rouse survival-0", coordinator.ask("stored"));
    there.handle(new Event.Connect(1, "lobby-1"), new Event.Connected(1, "lobby-1"));
    coordinator.expect("players", "Notch old lobby-1");
  }

  @Test
  void changesAreMadeInThePluginsName() throws Exception {
    usher.retire("arena-1").get();
    usher.unretire("arena-1").get();
    usher.door("arena-1", Door.OPEN).get();
    assertEquals(
        "@retire arena-1,@unretire arena-1,@door arena-1 Open"
            .replace("@", "plugin games (on new): "),
        coordinator.ask("stored"));
  }

  @Test
  void aSendCompletesOnceThePlayerHasArrived() throws Exception {
    var sent = usher.send("Notch", "arena");
    assertEquals(new Effect.Move(1, "arena-1"), there.next(Effect.Move.class));
    there.handle(new Event.Connect(1, "arena-1"));
    assertFalse(sent.isDone());
    there.handle(new Event.Connected(1, "arena-1"));
    sent.get();
  }

  @Test
  void anAlertReachesOtherProxiesAsPlainText() throws Exception {
    usher.alert("§cBack\nin <b>5</b>\u0007 %s §§ll").get();
    String shown = there.next(Effect.Chat.class).text().inEnglish();
    assertEquals("[Alert] Back in <b>5</b> %s l", shown);
  }

  @Test
  void aRefusalCarriesItsCodeAndItsCause() {
    var typo = refusal(usher.find("Notsh"));
    assertEquals(UsherException.NOT_FOUND, typo.code());
    assertTrue(typo.getMessage().contains("Notch"), typo.getMessage());
    assertEquals(UsherException.BAD_REQUEST, refusal(usher.alert(" ")).code());
    assertEquals(UsherException.BAD_REQUEST, refusal(usher.transfers(-1)).code());
  }

  @Test
  void theEndOfADuplicateLoginLeavesTheMarksOfTheOriginal() {
    var login = new Object();
    travellers.arrive(NOTCH, login);
    travellers.depart(NOTCH, login, 10_000);
    travellers.forget(NOTCH, new Object());
    assertTrue(usher.arrivedByTransfer(NOTCH) && usher.leavingByTransfer(NOTCH));
    travellers.forget(NOTCH, login);
    assertFalse(usher.arrivedByTransfer(NOTCH) || usher.leavingByTransfer(NOTCH));
  }

  @Test
  void aClientThatIgnoresItsTransferIsNoLongerLeaving() {
    travellers.depart(NOTCH, new Object(), 10_000);
    nowMs.addAndGet(10_000);
    assertFalse(usher.leavingByTransfer(NOTCH));
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void saysWhichPartOfUsherIsAway() throws Exception {
    coordinator.ask("dismissOperator");
    assertEquals(UsherException.OPERATOR_AWAY, refusal(usher.retire("arena-1")).code());
    coordinator.kill();
    assertEquals(Effect.Level.WARN, here.next(Effect.Log.class).level());
    assertEquals(UsherException.NOT_RUNNING, refusal(usher.network()).code());
    assertEquals(OptionalInt.empty(), here.networkPlayers());
  }

  private Server arena() throws Exception {
    var servers =
        usher.network().get().serverGroups().stream().flatMap(group -> group.members().stream());
    return servers.filter(server -> server.name().equals("arena-1")).findAny().orElseThrow();
  }

  private void assertRefused(String code, String cause, AllocationRequest.Builder request) {
    var refusal = refusal(usher.allocate(request.build()));
    assertEquals(code, refusal.code());
    assertTrue(refusal.getMessage().contains(cause), refusal.getMessage());
  }

  private static UsherException refusal(CompletableFuture<?> call) {
    return UsherException.in(assertThrows(CompletionException.class, call::join)).orElseThrow();
  }
}
