package cloud.usher.agent.session;

import cloud.usher.protocol.AgentMessage;
import cloud.usher.protocol.Line;
import cloud.usher.protocol.Refusal;
import cloud.usher.protocol.Reply;
import cloud.usher.protocol.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Puts the questions and commands of /cloud and of plugins to the coordinator. */
public final class Requests {
  /** How long a request waits for its answer. */
  public enum Patience {
    USUAL(20_000),
    /** For an answer that waits until a server is Ready, which may need a node and an image. */
    SERVER_START(15 * 60_000);

    final long ms;

    Patience(long ms) {
      this.ms = ms;
    }
  }

  // Of each patience, so that servers that are slow to start cannot lock anyone out of /cloud.
  static final int MOST_OPEN = 256;
  // An outsize frame would cost the proxy its session.
  static final int LONGEST_BYTES = 16 * 1024;

  // Callers' callbacks run here. One may block, even on another request, and hold up nobody.
  private static final Executor CALLBACKS =
      Executors.newCachedThreadPool(task -> AgentThread.daemon(task, "usher-reply"));

  private static final class Open {
    final Request request;
    final Patience patience;
    final CompletableFuture<Reply> reply = new CompletableFuture<>();
    boolean sent;

    Open(Request request, Patience patience) {
      this.request = request;
      this.patience = patience;
    }
  }

  private final Scheduler scheduler;
  private final Consumer<AgentMessage> coordinator;
  private final Map<Integer, Open> open = new HashMap<>();
  private boolean inSession;
  private int lastId;

  Requests(Scheduler scheduler, Consumer<AgentMessage> coordinator) {
    this.scheduler = scheduler;
    this.coordinator = coordinator;
  }

  public CompletableFuture<Reply> ask(Request.Builder request) {
    return ask(request, Patience.USUAL);
  }

  /**
   * Safe from any thread, and never blocks. The future always completes normally, within the
   * patience, and never on the agent's thread. A command refused with NoAnswer may have taken
   * effect.
   */
  public synchronized CompletableFuture<Reply> ask(Request.Builder request, Patience patience) {
    var asked = new Open(request.clone().setId(++lastId).build(), patience);
    if (asked.request.getSerializedSize() > LONGEST_BYTES) {
      refuse(asked, "BadRequest", "too-long", "the request is too long; nothing was changed");
    } else if (!inSession) {
      giveUp(asked);
    } else if (open.values().stream().filter(other -> other.patience == patience).count()
        >= MOST_OPEN) {
      String text = "too many requests are waiting for an answer; nothing was changed";
      refuse(asked, "TooManyRequests", "too-many", text);
    } else {
      int id = lastId;
      open.put(id, asked);
      scheduler.execute(() -> send(id));
      scheduler.after(patience.ms, () -> expire(id));
    }
    return asked.reply;
  }

  synchronized void sessionOpened() {
    inSession = true;
  }

  synchronized void sessionClosed() {
    inSession = false;
    List.copyOf(open.keySet()).forEach(this::expire);
  }

  synchronized void receive(Reply reply) {
    Open asked = open.remove(reply.getId());
    if (asked != null) complete(asked, reply);
  }

  private void send(int id) {
    Open asked;
    synchronized (this) {
      asked = open.get(id);
      if (asked == null) return;
      asked.sent = true;
    }
    coordinator.accept(AgentMessage.newBuilder().setRequest(asked.request).build());
  }

  private synchronized void expire(int id) {
    Open asked = open.remove(id);
    if (asked != null) giveUp(asked);
  }

  private static void giveUp(Open asked) {
    if (!asked.sent) {
      String text = "this proxy cannot reach the coordinator; nothing was changed";
      refuse(asked, "NotRunning", "no-session", text);
    } else if (onlyReads(asked.request)) {
      refuse(asked, "NoAnswer", "no-answer", "the coordinator did not answer");
    } else {
      String text = "the coordinator did not answer; the change may or may not have been made";
      refuse(asked, "NoAnswer", "outcome-unknown", text);
    }
  }

  private static boolean onlyReads(Request request) {
    return switch (request.getBodyCase()) {
      case DESCRIBE, WHY, PLAYERS, FIND, TRANSFERS, HISTORY -> true;
      default -> false;
    };
  }

  private static void refuse(Open asked, String code, String key, String fallback) {
    var reason = Line.newBuilder().setKey("usher.request." + key).setFallback(fallback);
    var refusal = Refusal.newBuilder().setCode(code).setReason(reason);
    complete(asked, Reply.newBuilder().setId(asked.request.getId()).setRefusal(refusal).build());
  }

  private static void complete(Open asked, Reply reply) {
    asked.reply.completeAsync(() -> reply, CALLBACKS);
  }
}
