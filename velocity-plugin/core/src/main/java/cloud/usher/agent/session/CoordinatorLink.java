package cloud.usher.agent.session;

import cloud.usher.agent.Effect;
import cloud.usher.agent.Event;
import cloud.usher.protocol.AgentMessage;
import cloud.usher.protocol.CoordinatorMessage;
import java.net.http.WebSocket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps a session with the coordinator for as long as the proxy runs. */
final class CoordinatorLink implements Session.Owner {
  private static final long FIRST_RETRY_MS = 100;
  private static final long LONGEST_RETRY_MS = 5_000;

  private final Function<WebSocket.Listener, CompletableFuture<WebSocket>> dial;
  private final Scheduler scheduler;
  private final Consumer<Event> agent;
  private final Consumer<Effect.Log> log;

  private @Nullable Session session;
  private boolean serving;
  private boolean stopped;
  private int failures;
  private String lastProblem = "";

  CoordinatorLink(
      Function<WebSocket.Listener, CompletableFuture<WebSocket>> dial,
      Scheduler scheduler,
      Consumer<Event> agent,
      Consumer<Effect.Log> log) {
    this.dial = dial;
    this.scheduler = scheduler;
    this.agent = agent;
    this.log = log;
  }

  void connect() {
    if (stopped) return;
    var attempt = new Session(scheduler, this);
    session = attempt;
    dial.apply(attempt)
        .whenComplete(
            (socket, error) -> {
              if (error != null) attempt.fail(error);
            });
  }

  void send(AgentMessage message) {
    if (session != null) session.send(message);
  }

  boolean hasUnsent() {
    return session != null && session.hasUnsent();
  }

  void stop() {
    stopped = true;
    if (session != null) session.end("the proxy is stopping");
  }

  @Override
  public void opened() {
    agent.accept(new Event.SessionOpened());
  }

  @Override
  public void received(CoordinatorMessage message) {
    // Only a table shows that a session is of use. One that is dropped sooner must keep backing
    // off.
    if (message.hasTable() && !serving) beginServing();
    agent.accept(new Event.Message(message));
  }

  @Override
  public void ended(String why) {
    session = null;
    serving = false;
    agent.accept(new Event.SessionClosed());
    if (stopped) return;
    if (!why.equals(lastProblem)) {
      String line = "usher: no session with the coordinator, retrying: " + why;
      log.accept(new Effect.Log(Effect.Level.WARN, line));
    }
    lastProblem = why;
    scheduler.after(retryInMs(++failures), this::connect);
  }

  private void beginServing() {
    serving = true;
    failures = 0;
    lastProblem = "";
    log.accept(new Effect.Log(Effect.Level.INFO, "usher: connected to the coordinator"));
  }

  /** Doubles, and is cut by up to half so that proxies that failed together do not return so. */
  private static long retryInMs(int failures) {
    double fullMs = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * Math.pow(2, failures - 1));
    return (long) Math.max(FIRST_RETRY_MS, fullMs * ThreadLocalRandom.current().nextDouble(0.5, 1));
  }
}
