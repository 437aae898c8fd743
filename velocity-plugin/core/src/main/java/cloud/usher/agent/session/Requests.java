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
  static final long TIMEOUT_MS = 20_000;
  static final int MOST_OPEN = 256;
  // An outsize frame would cost the proxy its session.
  static final int LONGEST_BYTES = 16 * 1024;

  // Callers' callbacks run here. One may block, even on another request, and hold up nobody.
  private static final Executor CALLBACKS =
      Executors.newCachedThreadPool(task -> AgentThread.daemon(task, "usher-reply"));

  private static final class Open {
    final Request request;
    final CompletableFuture<Reply> reply = new CompletableFuture<>();
    boolean sent;

    Open(Request request) {
      this.request = request;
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

  /**
   * Safe from any thread, and never blocks. The future always completes normally, within 20 s, and
   * never on the agent's thread. A command refused with NoAnswer may have taken effect.
   */
  public synchronized CompletableFuture<Reply> ask(Request.Builder request) {
    var asked = new Open(request.clone().setId(++lastId).build());
    if (asked.request.getSerializedSize() > LONGEST_BYTES) {
      refuse(asked, "BadRequest", "too-long", "the request is too long; nothing was changed");
    } else if (!inSession) {
      giveUp(asked);
    } else if (open.size() >= MOST_OPEN) {
      String text = "too many requests are waiting for an answer; nothing was changed";
      refuse(asked, "TooManyRequests", "too-many", text);
    } else {
      int id = lastId;
      open.put(id, asked);
      scheduler.execute(() -> send(id));
      scheduler.after(TIMEOUT_MS, () -> expire(id));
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
      case DESCRIBE, WHY, PLAYERS, FIND, TRANSFERS -> true;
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
