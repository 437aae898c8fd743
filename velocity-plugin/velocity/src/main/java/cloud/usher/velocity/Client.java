package cloud.usher.velocity;

import cloud.usher.agent.Effect;
import com.velocitypowered.api.proxy.InboundConnection;
import com.velocitypowered.api.proxy.Player;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Velocity's side of one connection in the agent's roster. */
final class Client {
  /** A connect that the agent counts a seat for, until it hears how that ended. */
  record Attempt(String server, boolean allowed, long sinceMs) {}

  enum Standing {
    WELCOME,
    /** By the agent's rate limit, on a Velocity that offers no way to close it there and then. */
    REFUSED,
    CLOSED
  }

  final int id;
  final InboundConnection connection;

  /** Velocity's events that wait for the agent's answer, oldest first. */
  final Queue<CompletableFuture<Effect.Answer>> questions = new ArrayDeque<>();

  /** Null until the login has been accepted. */
  @Nullable Player player;

  @Nullable Attempt attempt;
  Standing standing = Standing.WELCOME;

  Client(int id, InboundConnection connection) {
    this.id = id;
    this.connection = connection;
  }
}
