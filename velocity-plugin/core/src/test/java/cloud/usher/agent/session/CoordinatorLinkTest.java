package cloud.usher.agent.session;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cloud.usher.agent.Event;
import cloud.usher.protocol.AgentMessage;
import cloud.usher.protocol.CoordinatorMessage;
import cloud.usher.protocol.Hello;
import cloud.usher.protocol.Table;
import java.net.ConnectException;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CoordinatorLinkTest {
  private static final CoordinatorMessage TABLE =
      CoordinatorMessage.newBuilder().setTable(Table.newBuilder().setNetwork("main")).build();

  private final VirtualScheduler clock = new VirtualScheduler();
  private final List<Event> events = new ArrayList<>();
  private final List<String> log = new ArrayList<>();
  private final List<FakeSocket> sockets = new ArrayList<>();
  private final List<Long> dialledAtMs = new ArrayList<>();
  private final CoordinatorLink link =
      new CoordinatorLink(this::dial, clock, events::add, entry -> log.add(entry.line()));
  private boolean reachable = true;

  @Test
  void backsOffWithJitterUpToFiveSecondsAndSaysWhyOnce() {
    reachable = false;
    link.connect();
    clock.advance(120_000);

    var longWaits = new HashSet<Long>();
    for (int retry = 1; retry < dialledAtMs.size(); retry++) {
      long waitMs = dialledAtMs.get(retry) - dialledAtMs.get(retry - 1);
      double fullMs = Math.min(5_000, 100 * Math.pow(2, retry - 1));
      assertTrue(waitMs >= Math.max(100, fullMs / 2) && waitMs <= fullMs, retry + ": " + waitMs);
      if (fullMs == 5_000) longWaits.add(waitMs);
    }
    assertTrue(longWaits.size() > 1, "the waits should differ");
    assertEquals(1, log.size());
  }

  @Test
  void retriesPromptlyAgainOnceASessionHasServed() {
    reachable = false;
    link.connect();
    clock.advance(60_000);
    reachable = true;
    clock.advance(5_000);
    sockets.get(0).deliver(TABLE.toByteArray(), true);
    sockets.get(0).listener.onClose(sockets.get(0), 1001, "");
    clock.advance(100);
    assertEquals(2, sockets.size());
  }

  @Test
  void dropsASessionThatHasBeenSilentForTenSeconds() {
    FakeSocket socket = open();
    clock.advance(9_000);
    socket.deliver(TABLE.toByteArray(), true);
    clock.advance(9_999);
    assertFalse(socket.isOutputClosed());
    clock.advance(1);
    expectReplaced(socket, "it has been silent for 10 s");
  }

  @Test
  void joinsTheFragmentsOfAFrame() {
    FakeSocket socket = open();
    byte[] frame = TABLE.toByteArray();
    socket.deliver(Arrays.copyOfRange(frame, 0, 3), false);
    socket.deliver(Arrays.copyOfRange(frame, 3, frame.length), true);
    clock.advance(0);
    assertEquals(List.of(new Event.SessionOpened(), new Event.Message(TABLE)), events);
  }

  @Test
  void dropsASessionAtABadFrameAndReadsNothingAfterIt() {
    FakeSocket socket = open();
    socket.deliver(new byte[] {0x0a, 0x7f}, true);
    socket.deliver(TABLE.toByteArray(), true);
    expectReplaced(socket, "it sent a frame that cannot be read");
    assertFalse(events.contains(new Event.Message(TABLE)));
  }

  @Test
  void dropsASessionAtATextFrame() {
    FakeSocket socket = open();
    socket.listener.onText(socket, "hello", true);
    expectReplaced(socket, "it sent a text frame");
  }

  @Test
  void dropsASessionAtAFrameThatNeverEnds() {
    FakeSocket socket = open();
    socket.deliver(new byte[Session.MAX_FRAME_BYTES], false);
    socket.deliver(new byte[1], false);
    expectReplaced(socket, "it sent a frame that is too long");
  }

  @Test
  void sendsInOrderAndOneAtATime() {
    FakeSocket socket = open();
    link.send(hello("first"));
    link.send(hello("second"));
    socket.sending.complete(socket);
    clock.advance(0);
    var expected = List.of(hello("first"), hello("second"));
    assertEquals(
        expected.stream().map(m -> ByteBuffer.wrap(m.toByteArray())).toList(), socket.sent);
  }

  @Test
  void dropsASessionThatDoesNotKeepUp() {
    FakeSocket socket = open();
    AgentMessage large = hello("x".repeat(Session.MAX_UNSENT_BYTES / 4));
    for (int i = 0; i < 4; i++) link.send(large);
    expectReplaced(socket, "it is not reading what the agent sends");
  }

  @Test
  void staysAwayOnceStopped() {
    FakeSocket socket = open();
    link.stop();
    clock.advance(60_000);
    assertTrue(socket.isOutputClosed());
    assertEquals(List.of(socket), sockets);
  }

  private FakeSocket open() {
    link.connect();
    clock.advance(0);
    return sockets.get(0);
  }

  private void expectReplaced(FakeSocket socket, String why) {
    clock.advance(100);
    assertTrue(socket.isOutputClosed());
    assertEquals(
        "usher: no session with the coordinator, retrying: " + why, log.get(log.size() - 1));
    assertEquals(
        List.of(new Event.SessionClosed(), new Event.SessionOpened()),
        events.subList(events.size() - 2, events.size()));
  }

  private CompletableFuture<WebSocket> dial(WebSocket.Listener listener) {
    dialledAtMs.add(clock.now().monotonicMs());
    if (!reachable) return CompletableFuture.failedFuture(new ConnectException());
    var socket = new FakeSocket(listener);
    sockets.add(socket);
    listener.onOpen(socket);
    return CompletableFuture.completedFuture(socket);
  }

  private static AgentMessage hello(String version) {
    return AgentMessage.newBuilder().setHello(Hello.newBuilder().setAgentVersion(version)).build();
  }
}
