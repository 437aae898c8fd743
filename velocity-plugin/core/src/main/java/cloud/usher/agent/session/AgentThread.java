package cloud.usher.agent.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import cloud.usher.agent.Time;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/** The one thread that the agent lives on. A proxy's network threads only hand it tasks. */
public final class AgentThread implements Scheduler, AutoCloseable {
  private final ScheduledThreadPoolExecutor executor =
      new ScheduledThreadPoolExecutor(
          1, task -> daemon(task, "usher-agent"), new ThreadPoolExecutor.DiscardPolicy());
  private final Consumer<Throwable> onFailure;

  public AgentThread(Consumer<Throwable> onFailure) {
    this.onFailure = onFailure;
    executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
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
    executor.schedule(() -> run(task), delayMs, MILLISECONDS);
  }

  /** Runs the tasks that are due, and drops the rest. */
  @Override
  public void close() {
    executor.shutdown();
  }

  static Thread daemon(Runnable task, String name) {
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    return thread;
  }

  private void run(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error e) {
      // The executor would keep it in a future that nobody reads.
      onFailure.accept(e);
    }
  }
}
