package cloud.usher.agent.session;

import cloud.usher.agent.Time;
import java.util.concurrent.Executor;

/** Runs tasks one at a time, in order, so that whatever only they touch needs no lock. */
public interface Scheduler extends Executor {
  Time now();

  void after(long delayMs, Runnable task);
}
