package cloud.usher.velocity;

import com.velocitypowered.api.event.Continuation;
import com.velocitypowered.api.event.EventManager;
import com.velocitypowered.api.event.EventTask;
import com.velocitypowered.api.plugin.PluginContainer;
import com.velocitypowered.api.proxy.Player;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds Velocity's events. Velocity picks the thread for all of an event's listeners by the first,
 * so where Usher is first on a Netty thread, it must move the others off it: they may block.
 */
final class Holds {
  private static final EventTask LEAVE_THREAD = EventTask.async(() -> {});

  private final EventManager events;
  private final PluginContainer plugin;

  Holds(EventManager events, PluginContainer plugin) {
    this.events = events;
    this.plugin = plugin;
  }

  /** Completes when the agent's answer has been applied, or the player is gone. */
  static <T> CompletableFuture<Void> applying(CompletableFuture<T> answer, Consumer<T> apply) {
    return answer.handle(
        (value, playerGone) -> {
          if (playerGone == null) apply.accept(value);
          return null;
        });
  }

  /** For a first listener that waits for nothing. */
  @Nullable EventTask passOn(Object event) {
    return othersListen(event.getClass()) ? LEAVE_THREAD : null;
  }

  /** For a first listener. If the stage never completes, no other listener sees the event. */
  EventTask until(Object event, CompletionStage<?> done) {
    return task(othersListen(event.getClass()), done, Runnable::run);
  }

  /**
   * The same, where Usher also listens last. Resumed from the agent's thread, Velocity would wake
   * another thread for that listener alone.
   */
  EventTask untilOnEventLoop(Object event, Player player, CompletionStage<?> done) {
    var channel = Internals.channelOf(player);
    if (othersListen(event.getClass()) || channel.isEmpty()) return until(event, done);
    return task(false, done, channel.get().eventLoop());
  }

  /** Fires an event of Velocity's kind, from a thread that its listeners may block. */
  <E> CompletableFuture<E> fire(E event) {
    return CompletableFuture.completedFuture(event)
        .thenComposeAsync(events::fire, plugin.getExecutorService());
  }

  boolean othersListen(Class<?> event) {
    return Internals.othersListen(events, event, plugin);
  }

  private static EventTask task(boolean leavesThread, CompletionStage<?> done, Executor resumer) {
    return new EventTask() {
      @Override
      public boolean requiresAsync() {
        return leavesThread;
      }

      @Override
      public void execute(Continuation event) {
        done.whenCompleteAsync(
            (value, error) -> {
              if (error == null) event.resume();
              else event.resumeWithException(error);
            },
            resumer);
      }
    };
  }
}
