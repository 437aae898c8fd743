package cloud.usher.agent.session;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import cloud.usher.agent.api.PluginCalls;
import cloud.usher.agent.api.Travellers;
import cloud.usher.agent.session.Requests.Patience;
import cloud.usher.api.AllocationRequest;
import cloud.usher.protocol.Allocate;
import cloud.usher.protocol.AllocationInfo;
import cloud.usher.protocol.Reply;
import cloud.usher.protocol.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RequestsTest {
  private final VirtualScheduler scheduler = new VirtualScheduler();
  private final List<Request> sent = new ArrayList<>();
  private final Requests requests =
      new Requests(scheduler, message -> sent.add(message.getRequest()));

  @BeforeEach
  void open() {
    requests.sessionOpened();
  }

  @Test
  void aLostSessionSaysOfEachRequestWhetherItMayHaveTakenEffect() throws Exception {
    var change = retire();
    var question = requests.ask(Request.newBuilder().setFind("Notch"));
    scheduler.advance(0);
    var unsent = retire();
    requests.sessionClosed();
    var late = retire();
    requests.sessionOpened();
    scheduler.advance(0);

    assertEquals("NoAnswer usher.request.outcome-unknown", refusal(change));
    assertEquals("NoAnswer usher.request.no-answer", refusal(question));
    assertEquals("NotRunning usher.request.no-session", refusal(unsent));
    assertEquals("NotRunning usher.request.no-session", refusal(late));
    assertEquals(2, sent.size());
  }

  @Test
  void onlySoManyWaitAndNoneForEver() throws Exception {
    var first = retire();
    for (int i = 1; i < Requests.MOST_OPEN; i++) retire();
    assertEquals("TooManyRequests usher.request.too-many", refusal(retire()));
    scheduler.advance(Patience.USUAL.ms);
    assertEquals("NoAnswer usher.request.outcome-unknown", refusal(first));
    retire();
    scheduler.advance(0);
    assertEquals(Requests.MOST_OPEN + 1, sent.size());
  }

  @Test
  void anAllocationOutwaitsAColdStart() throws Exception {
    var usher = new PluginCalls("games", requests, new Travellers(() -> 0));
    var allocation = usher.allocate(AllocationRequest.from("arena").build());
    scheduler.advance(5 * 60_000);
    var answer = AllocationInfo.newBuilder().setServer("arena-1");
    requests.receive(Reply.newBuilder().setId(sent.get(0).getId()).setAllocation(answer).build());
    assertEquals("arena-1", allocation.get().server());
  }

  @Test
  void slowRequestsAreBoundedTooAndLeaveRoomForOthers() throws Exception {
    var slow = Request.newBuilder().setAllocate(Allocate.getDefaultInstance());
    var first = requests.ask(slow, Patience.SERVER_START);
    for (int i = 1; i < Requests.MOST_OPEN; i++) requests.ask(slow, Patience.SERVER_START);
    assertEquals(
        "TooManyRequests usher.request.too-many",
        refusal(requests.ask(slow, Patience.SERVER_START)));
    retire();
    scheduler.advance(Patience.SERVER_START.ms);
    assertEquals(Requests.MOST_OPEN + 1, sent.size());
    assertEquals("NoAnswer usher.request.outcome-unknown", refusal(first));
  }

  @Test
  void anOutsizeRequestIsNotSent() throws Exception {
    var reply = requests.ask(Request.newBuilder().setAlert("x".repeat(Requests.LONGEST_BYTES)));
    scheduler.advance(0);
    assertEquals("BadRequest usher.request.too-long", refusal(reply));
    assertEquals(List.of(), sent);
  }

  @Test
  void aReplyFindsItsRequestOffTheAgentsThread() throws Exception {
    retire();
    var second = retire();
    var callback = second.thenApply(reply -> Thread.currentThread());
    scheduler.advance(0);
    var reply = Reply.newBuilder().setId(sent.get(1).getId()).build();
    requests.receive(reply);
    assertNotEquals(Thread.currentThread(), callback.get());
    assertEquals(reply, second.get());
  }

  private CompletableFuture<Reply> retire() {
    return requests.ask(Request.newBuilder().setRetire("arena-1"));
  }

  private static String refusal(CompletableFuture<Reply> reply) throws Exception {
    var refusal = reply.get().getRefusal();
    return refusal.getCode() + " " + refusal.getReason().getKey();
  }
}
