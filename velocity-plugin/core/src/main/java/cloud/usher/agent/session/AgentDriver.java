package cloud.usher.agent.session;

import cloud.usher.agent.Agent;
import cloud.usher.agent.Effect;
import cloud.usher.agent.Event;
import cloud.usher.agent.Time;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * Joins an agent to its clock and its coordinator, and hands the proxy every effect but Send. Call
 * it only from the scheduler's tasks, and never from within an effect.
 */
public final class AgentDriver {
  private final Agent agent;
  private final Scheduler scheduler;
  private final Consumer<Effect> proxy;
  private final CoordinatorLink coordinator;
  private final Requests requests;
  private volatile OptionalInt networkPlayers = OptionalInt.empty();
  private long alarmAtMs = Long.MAX_VALUE;

  public AgentDriver(Agent agent, Settings settings, Scheduler scheduler, Consumer<Effect> proxy) {
    this.agent = agent;
    this.scheduler = scheduler;
    this.proxy = proxy;
    coordinator =
        new CoordinatorLink(new Dialer(settings)::dial, scheduler, this::hear, proxy::accept);
    requests = new Requests(scheduler, coordinator::send);
  }

  /** Safe from any thread. */
  public Requests requests() {
    return requests;
  }

  /** Safe from any thread. Empty while no coordinator is heard. */
  public OptionalInt networkPlayers() {
    return networkPlayers;
  }

  public void start() {
    coordinator.connect();
  }

  public void stop() {
    coordinator.stop();
  }

  public void tell(Event event) {
    Time now = scheduler.now();
    Agent.Step step = agent.handle(event, now);
    step.wakeInMs().ifPresent(delayMs -> setAlarm(now.monotonicMs() + delayMs, delayMs));
    for (Effect effect : step.effects()) perform(effect);
  }

  private void hear(Event event) {
    if (event instanceof Event.SessionOpened) {
      requests.sessionOpened();
    } else if (event instanceof Event.SessionClosed) {
      requests.sessionClosed();
      networkPlayers = OptionalInt.empty();
    } else if (event instanceof Event.Message heard) {
      var message = heard.message();
      if (message.hasReply()) requests.receive(message.getReply());
      if (message.hasLoads())
        networkPlayers = OptionalInt.of(message.getLoads().getNetworkPlayers());
    }
    tell(event);
  }

  private void perform(Effect effect) {
    try {
      if (effect instanceof Effect.Send send) coordinator.send(send.message());
      else proxy.accept(effect);
    } catch (RuntimeException e) {
      // The effects that follow may be other players' answers, or numbered changes.
      String line = "usher: " + effect.getClass().getSimpleName() + " failed: " + e;
      proxy.accept(new Effect.Log(Effect.Level.WARN, line));
    }
  }

  private void setAlarm(long atMs, long delayMs) {
    if (atMs >= alarmAtMs) return;
    alarmAtMs = atMs;
    scheduler.after(delayMs, () -> ring(atMs));
  }

  private void ring(long atMs) {
    // An earlier alarm has taken this one's place.
    if (atMs != alarmAtMs) return;
    alarmAtMs = Long.MAX_VALUE;
    tell(new Event.Wake());
  }
}
