package cloud.usher.agent.session;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AgentThreadTest {
  private final List<Object> ran = new ArrayList<>();
  private final AgentThread thread = new AgentThread(error -> ran.add(error.getMessage()));

  @Test
  void runsTasksInOrderAndPastOneThatFails() throws Exception {
    var expected = new ArrayList<Object>(IntStream.range(0, 1_000).boxed().toList());
    expected.forEach(number -> thread.execute(() -> ran.add(number)));
    thread.execute(
        () -> {
          throw new IllegalStateException("failed");
        });
    thread.after(20, () -> ran.add("later"));
    var over = new CompletableFuture<Void>();
    thread.after(20, () -> over.complete(null));

    over.get(60, SECONDS);
    thread.close();
    expected.addAll(List.of("failed", "later"));
    assertEquals(expected, ran);
  }

  @Test
  void endsWithTheTasksThatAreDue() throws Exception {
    Thread own = CompletableFuture.supplyAsync(Thread::currentThread, thread).get(60, SECONDS);
    thread.after(Long.MAX_VALUE, () -> ran.add("never"));
    thread.execute(() -> ran.add("due"));
    thread.close();
    thread.execute(() -> ran.add("too late"));

    own.join(60_000);
    assertFalse(own.isAlive());
    assertEquals(List.of("due"), ran);
  }
}
