package cloud.usher.agent.session;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cloud.usher.agent.Agent;
import cloud.usher.agent.Effect;
import cloud.usher.agent.Event;
import cloud.usher.protocol.Hello;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;

/** The whole of core, on its own thread and a real socket, with a test in Velocity's place. */
final class BareProxy {
  private final List<Throwable> failures = new CopyOnWriteArrayList<>();
  private final BlockingQueue<Effect> effects = new LinkedBlockingQueue<>();
  private final AgentThread thread = new AgentThread(failures::add);
  private final AgentDriver driver;

  BareProxy(URI coordinator, Path tokenFile) {
    var environment =
        Map.of("USHER_COORDINATOR_URL", "" + coordinator, "USHER_TOKEN_FILE", "" + tokenFile);
    Hello hello = Hello.newBuilder().setAcceptsTransfers(true).build();
    var agent = new Agent(hello, OptionalInt.empty(), (connection, permission) -> false);
    driver = new AgentDriver(agent, Settings.fromEnvironment(environment), thread, effects::add);
    thread.execute(driver::start);
  }

  Requests requests() {
    return driver.requests();
  }

  OptionalInt networkPlayers() {
    return driver.networkPlayers();
  }

  void handle(Event... events) {
    for (Event event : events) thread.execute(() -> driver.handle(event));
  }

  /** Waits for the next effect of this type, and passes over the others. */
  <T extends Effect> T next(Class<T> type) throws InterruptedException {
    Effect effect = effects.take();
    while (!type.isInstance(effect)) effect = effects.take();
    return type.cast(effect);
  }

  /** Those of this type that {@link #next} has not come to. */
  <T extends Effect> List<T> soFar(Class<T> type) {
    return effects.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** Waits for a session with a table. */
  void expectServing() throws InterruptedException {
    while (!next(Effect.Log.class).line().equals("usher: connected to the coordinator")) continue;
  }

  void stop() {
    thread.execute(driver::stop);
    thread.close();
    assertEquals(List.of(), failures);
  }
}
