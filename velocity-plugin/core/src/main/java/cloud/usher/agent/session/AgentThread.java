package cloud.usher.agent.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import cloud.usher.agent.Time;
import java.util.Comparator;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * The one thread that the agent lives on. A proxy's network threads only hand it tasks. The JDK's
 * scheduled executor would have them wait for the lock of its queue.
 */
public final class AgentThread implements Scheduler, AutoCloseable {
  private record Turn(long dueNanos, long number) {}

  private final ConcurrentSkipListMap<Turn, Runnable> tasks =
      new ConcurrentSkipListMap<>(
          Comparator.comparingLong(Turn::dueNanos).thenComparingLong(Turn::number));
  private final AtomicLong turnsGiven = new AtomicLong();
  private final long originNanos = System.nanoTime();
  private final Consumer<Throwable> onFailure;
  private final Thread thread;
  private volatile boolean closed;

  public AgentThread(Consumer<Throwable> onFailure) {
    this.onFailure = onFailure;
    thread = daemon(this::work, "usher-agent");
    thread.start();
  }

  @Override
  public Time now() {
    return Time.now();
  }

  @Override
  public void execute(Runnable task) {
    after(0, task);
  }

  @Override
  public void after(long delayMs, Runnable task) {
    if (closed) return;
    // Cut to 146 years, so that the sum cannot overflow.
    long delayNanos = Math.min(MILLISECONDS.toNanos(Math.max(0, delayMs)), Long.MAX_VALUE / 2);
    tasks.put(new Turn(ageNanos() + delayNanos, turnsGiven.incrementAndGet()), task);
    LockSupport.unpark(thread);
  }

  /** Runs the tasks that are due, and drops the rest. */
  @Override
  public void close() {
    execute(tasks::clear);
    closed = true;
    LockSupport.unpark(thread);
  }

  static Thread daemon(Runnable task, String name) {
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    return thread;
  }

  private void work() {
    while (!closed || !tasks.isEmpty()) {
      // A thread that is marked as interrupted cannot park.
      Thread.interrupted();
      var next = tasks.firstEntry();
      long waitNanos = next == null ? Long.MAX_VALUE : next.getKey().dueNanos() - ageNanos();
      if (waitNanos > 0) LockSupport.parkNanos(waitNanos);
      else run(tasks.remove(next.getKey()));
    }
  }

  private long ageNanos() {
    return System.nanoTime() - originNanos;
  }

  private void run(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error e) {
      onFailure.accept(e);
    }
  }
}
