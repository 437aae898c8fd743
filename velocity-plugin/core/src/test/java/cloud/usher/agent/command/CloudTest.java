package cloud.usher.agent.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cloud.usher.protocol.GroupInfo;
import cloud.usher.protocol.Line;
import cloud.usher.protocol.MemberInfo;
import cloud.usher.protocol.NetworkInfo;
import cloud.usher.protocol.PlayerInfo;
import cloud.usher.protocol.Reply;
import cloud.usher.protocol.Request;
import cloud.usher.protocol.SetDoor;
import cloud.usher.protocol.TransferInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CloudTest {
  private static final Caller ADMIN = new Caller("Alex", permission -> true);

  private final List<Request> asked = new ArrayList<>();
  private CompletableFuture<Reply> reply =
      describing(
          group(
                  "hub",
                  server("hub-a", "Ready").setHeld(true),
                  server("hub-b", "Retiring").setLeaveReason("Roll").setStale(true),
                  server("hub-c", "Retiring").setLeaveReason("Rotation"),
                  server("hub-d", "Ready").setDoorClosed(true))
              .setChangeover("Begun")
              .setWait(Line.newBuilder().setFallback("100% of 2 servers have players")));
  private long nowMs;
  private final Cloud cloud =
      new Cloud(
          request -> {
            asked.add(request.build());
            return reply;
          },
          () -> nowMs);

  @Test
  void statusAndListSumUpTheNetwork() {
    assertEquals(
        List.of(
            "Network main: players unknown",
            "  Proxies: 1 Ready",
            "  Servers: 2 Ready, 2 Retiring",
            "  hub: 100% of 2 servers have players"),
        run("status"));
    assertEquals(
        List.of(
            "hub: 2 Ready, 2 Retiring, 12 players, rolling",
            "  hub-a: Ready, 3/20 players, held",
            "  hub-b: Retiring, 3/20 players, stale, Roll",
            "  hub-c: Retiring, 3/20 players, Rotation",
            "  hub-d: Ready, 3/20 players, door closed"),
        run("list hub"));
  }

  @Test
  void anAllocatedServerIsCountedMarkedAndExplained() {
    reply =
        describing(
            group(
                "arena",
                server("arena-a", "Ready").setAllocation("final"),
                server("arena-b", "Ready")));
    assertEquals("  Servers: 2 Ready (1 allocated)", run("status").get(2));
    assertEquals(
        List.of(
            "arena: 2 Ready (1 allocated), 6 players",
            "  arena-a: Ready, 3/20 players, allocated",
            "  arena-b: Ready, 3/20 players"),
        run("list arena"));
    assertEquals(
        "  It is allocated as final, and takes only its own players.", run("info arena-a").get(1));
  }

  @Test
  void worldsAreShownAndCompletedByWhatTheyAreDoing() {
    var asleep = MemberInfo.newBuilder().setPhase("Sleeping").setSlots(20);
    reply =
        describing(
            group("hub", server("hub-a", "Ready")),
            group(
                    "smp",
                    asleep.clone().setName("smp-0"),
                    asleep.clone().setName("smp-1").setUnderMaintenance(true),
                    server("smp-2", "Ready"),
                    server("smp-3", "Ready").setStopping(true))
                .setHasWorlds(true));
    assertEquals("  Servers: 3 Ready, 2 Sleeping", run("status").get(2));
    assertEquals(
        List.of(
            "smp: 2 Ready, 2 Sleeping, 6 players",
            "  smp-0: Sleeping",
            "  smp-1: Sleeping, under maintenance",
            "  smp-2: Ready, 3/20 players",
            "  smp-3: Ready, 3/20 players, stopping"),
        run("list smp"));
    assertEquals(
        "  Its world is kept. A join wakes it, and so does /cloud wake smp-0.",
        run("info smp-0").get(1));
    assertEquals(List.of("smp", "smp-0", "smp-1", "smp-3"), complete(ADMIN, "wake "));
    assertEquals(List.of("smp-2"), complete(ADMIN, "stop "));
    assertTrue(complete(ADMIN, "send Sam ").contains("smp-0"));
  }

  @Test
  void aSendToASleepingWorldDoesNotClaimThatThePlayerHasArrived() {
    reply = CompletableFuture.completedFuture(Reply.newBuilder().setWorld("smp-0").build());
    assertEquals(
        List.of("Sam will be moved to smp-0 as soon as it is ready."), run("send Sam smp"));
  }

  @Test
  void anUnknownCountIsNeverShownAsZero() {
    assertEquals("  edge: 1 Ready, players unknown", run("list").get(1));
  }

  @Test
  void twoThousandServersFitInTheChatWindow() {
    var groups =
        IntStream.range(0, 40)
            .mapToObj(
                g ->
                    group(
                            "g" + g,
                            IntStream.range(0, 50)
                                .mapToObj(s -> server("g" + g + "-" + s, "Ready"))
                                .toArray(MemberInfo.Builder[]::new))
                        .setChangeover("Waiting"));
    reply = describing(groups.toArray(GroupInfo.Builder[]::new));

    for (String typed : List.of("list", "list 2", "list g7", "list g7 99", "info g7", "status")) {
      assertTrue(run(typed).size() <= 20, typed);
    }
    assertEquals("Page 2 of 4. Next: /cloud list g7 3", run("list g7 2").get(Pages.ROWS + 1));
    assertEquals("  g7-45: Ready, 3/20 players", run("list g7 99").get(1));
    assertEquals(Completions.MOST_OFFERS, complete(ADMIN, "info ").size());
  }

  @Test
  void eachVerbNeedsItsOwnPermissionAndAsksNothingWithoutIt() {
    for (Verb verb : Verbs.ALL) {
      String needed = "usher.command." + verb.name();
      var caller = new Caller("Sam", permission -> !permission.equals(needed));
      assertEquals(
          List.of("You need the permission " + needed + " for that."),
          run(caller, verb.name() + " hub"));
      assertEquals(List.of(), complete(caller, verb.name() + " "));
      assertFalse(complete(caller, "").contains(verb.name()));
    }
    assertEquals(List.of(), asked);
  }

  @Test
  void aNameIsALinkOnlyForThoseWhoMayFollowIt() {
    var lister = new Caller("Sam", "usher.command.list"::equals);
    assertEquals(
        new Words.Link("info", "hub", true),
        cloud.run(ADMIN, "list hub").join().get(0).args().get(0).link());
    assertNull(cloud.run(lister, "list hub").join().get(0).args().get(0).link());
  }

  @Test
  void aChangeIsConfirmedOnlyByTheReply() {
    reply = new CompletableFuture<>();
    var lines = cloud.run(ADMIN, "door hub-a close");
    assertFalse(lines.isDone());
    assertEquals(
        List.of(
            Request.newBuilder()
                .setActor("Alex")
                .setDoor(SetDoor.newBuilder().setServer("hub-a"))
                .build()),
        asked);

    reply.complete(Reply.getDefaultInstance());
    assertEquals("The door of hub-a is closed.", english(lines.join().get(0)));
  }

  @Test
  void wrongArgumentsGetTheUsageAndAskNothing() {
    assertEquals(List.of("Usage: /cloud door <server> <open|closed>"), run("door hub-a ajar"));
    assertEquals(List.of("Usage: /cloud retire <server|proxy>"), run("retire hub-a hub-b"));
    assertEquals(List.of("Usage: /cloud transfers [count]"), run("transfers 99999999999"));
    assertEquals(List.of("Usage: /cloud alert <message>"), run("alert  "));
    assertEquals(List.of(), asked);
  }

  @Test
  void aTypoGetsTheNearest() {
    assertEquals(List.of("Sorry: no group is named 'hbu'; did you mean hub?"), run("list hbu"));
    assertEquals("Sorry: /cloud has no verb 'fnd'; did you mean find, send?", run("fnd").get(0));
  }

  @Test
  void namesLoseFormattingCodesAndControlCharacters() {
    String hostile = "§kEve§\n%s" + (char) 0x1b + (char) 0x202e;
    reply =
        CompletableFuture.completedFuture(
            Reply.newBuilder()
                .addPlayers(PlayerInfo.newBuilder().setName(hostile).setProxy("edge-a"))
                .build());
    assertEquals(List.of("Eve %s is between servers, through edge-a."), run("find Eve"));
    assertEquals(List.of(), complete(ADMIN, "find "));
  }

  @Test
  void transfersSayHowEachEnded() {
    var sent = TransferInfo.newBuilder().setPlayer("Sam").setFrom("edge-a").setAgeMs(4_200).build();
    reply =
        CompletableFuture.completedFuture(
            Reply.newBuilder()
                .addTransfers(
                    sent.toBuilder().setTo("edge-b").setOutcome("landed").setDurationMs(80))
                .addTransfers(sent.toBuilder().setOutcome("lost").setReason("never seen again"))
                .addTransfers(sent)
                .build());
    assertEquals(
        List.of(
            "4 s ago: Sam from edge-a to edge-b, landed in 80 ms",
            "4 s ago: Sam from edge-a, lost (never seen again)",
            "4 s ago: Sam from edge-a, under way"),
        run("transfers 5000"));
    assertEquals(50, asked.get(0).getTransfers());
  }

  @Test
  void completionsSuitTheVerb() {
    assertEquals(List.of("hub-b"), complete(ADMIN, "unretire "));
    assertEquals(List.of("edge-a", "hub-a", "hub-d"), complete(ADMIN, "retire "));
    assertEquals(List.of("hub", "hub-a"), complete(ADMIN, "send Sam H"));
    assertEquals(List.of("edge", "hub"), complete(ADMIN, "why "));
    assertEquals(List.of("closed"), complete(ADMIN, "door hub-a c"));
  }

  @Test
  void typingAsksForTheNetworkOncePerSecond() {
    complete(ADMIN, "info h");
    complete(ADMIN, "info hu");
    assertEquals(1, asked.size());
    nowMs += Completions.FRESH_MS;
    complete(ADMIN, "info hub");
    assertEquals(2, asked.size());
  }

  private List<String> run(String typed) {
    return run(ADMIN, typed);
  }

  private List<String> run(Caller caller, String typed) {
    return cloud.run(caller, typed).join().stream().map(CloudTest::english).toList();
  }

  private List<String> complete(Caller caller, String typed) {
    return cloud.complete(caller, typed).join();
  }

  private static String english(Words words) {
    if (words.key().isEmpty()) return words.text();
    return words.spliced().stream().map(CloudTest::english).collect(Collectors.joining());
  }

  private static CompletableFuture<Reply> describing(GroupInfo.Builder... groups) {
    var edge = group("edge", MemberInfo.newBuilder().setName("edge-a").setPhase("Ready"));
    var network = NetworkInfo.newBuilder().setName("main").addProxyGroups(edge);
    for (var group : groups) network.addServerGroups(group);
    return CompletableFuture.completedFuture(Reply.newBuilder().setNetwork(network).build());
  }

  private static GroupInfo.Builder group(String name, MemberInfo.Builder... members) {
    var group = GroupInfo.newBuilder().setName(name);
    for (var member : members) group.addMembers(member);
    return group;
  }

  private static MemberInfo.Builder server(String name, String phase) {
    return MemberInfo.newBuilder().setName(name).setPhase(phase).setPlayers(3).setSlots(20);
  }
}
