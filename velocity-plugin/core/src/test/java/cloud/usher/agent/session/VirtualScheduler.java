package cloud.usher.agent.session;

import cloud.usher.agent.Time;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Runs nothing until a test moves its clock. */
final class VirtualScheduler implements Scheduler {
  private record Timer(long atMs, long order, Runnable task) {}

  private final PriorityQueue<Timer> timers =
      new PriorityQueue<>(Comparator.comparingLong(Timer::atMs).thenComparingLong(Timer::order));
  private long nowMs;
  private long lastOrder;

  @Override
  public Time now() {
    return new Time(nowMs, nowMs);
  }

  @Override
  public void execute(Runnable task) {
    after(0, task);
  }

  @Override
  public void after(long delayMs, Runnable task) {
    timers.add(new Timer(nowMs + delayMs, ++lastOrder, task));
  }

  void advance(long durationMs) {
    long endMs = nowMs + durationMs;
    while (!timers.isEmpty() && timers.peek().atMs <= endMs) {
      Timer next = timers.remove();
      nowMs = next.atMs;
      next.task.run();
    }
    nowMs = endMs;
  }
}
