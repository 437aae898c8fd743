package cloud.usher.velocity;

import cloud.usher.agent.ClosedBy;
import cloud.usher.agent.Effect;
import cloud.usher.agent.Event;
import com.velocitypowered.api.proxy.InboundConnection;
import com.velocitypowered.api.proxy.Player;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import net.kyori.adventure.text.Component;
import org.jspecify.annotations.Nullable;

/** Velocity's side of one connection in the agent's roster. */
final class Client {
  /** An event of Velocity's that waits for the agent. */
  record Asked(Event.Question question, CompletableFuture<Effect.Answer> answer) {}

  final int id;
  final InboundConnection connection;

  /** Null on a Velocity whose pipeline is out of reach. */
  final @Nullable ClientWatch watch;

  /** Oldest first. */
  final Queue<Asked> questions = new ArrayDeque<>();

  /** Null until the login has been accepted. */
  @Nullable Player player;

  Attempts.@Nullable Attempt attempt;

  /** Set if the agent has refused the login. */
  @Nullable Component refusal;

  /** Whether it has been closed for that. Some Velocity may offer no way to, there and then. */
  boolean isPutOut;

  /** Stands in for the watch: all that Usher itself has done to end the connection. */
  ClosedBy likelyClosedBy = ClosedBy.CLIENT;

  int sweepsSinceClose;

  Client(int id, InboundConnection connection, @Nullable ClientWatch watch) {
    this.id = id;
    this.connection = connection;
    this.watch = watch;
  }

  Event.Closed closed() {
    if (watch == null) return new Event.Closed(id, likelyClosedBy, "");
    ClientWatch.Close close = watch.howClosed();
    return new Event.Closed(id, close.by(), Components.plain(close.reason()));
  }
}
