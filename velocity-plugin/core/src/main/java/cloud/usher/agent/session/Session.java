package cloud.usher.agent.session;

import cloud.usher.protocol.AgentMessage;
import cloud.usher.protocol.CoordinatorMessage;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One try at a WebSocket, until it fails in any way. Its state belongs to the scheduler. */
final class Session implements WebSocket.Listener {
  static final long STALE_MS = 10_000;
  static final int MAX_FRAME_BYTES = 4 * 1024 * 1024;
  static final int MAX_UNSENT_BYTES = 2 * MAX_FRAME_BYTES;

  /** Hears nothing more after {@code ended}, which may come without {@code opened}. */
  interface Owner {
    void opened();

    void received(CoordinatorMessage message);

    void ended(String why);
  }

  private final Scheduler scheduler;
  private final Owner owner;

  /** The JDK takes one message at a time. The one at the head is on its way. */
  private final Queue<byte[]> unsent = new ArrayDeque<>();

  private int unsentBytes;
  private ByteString frame = ByteString.EMPTY;
  private @Nullable WebSocket socket;
  private long heardAtMs;
  private boolean ended;

  Session(Scheduler scheduler, Owner owner) {
    this.scheduler = scheduler;
    this.owner = owner;
  }

  void send(AgentMessage message) {
    if (socket == null || ended) return;
    byte[] bytes = message.toByteArray();
    unsentBytes += bytes.length;
    if (unsentBytes > MAX_UNSENT_BYTES) {
      // Later, because the caller is in the middle of a step's effects.
      scheduler.execute(() -> end("it is not reading what the agent sends"));
      return;
    }
    unsent.add(bytes);
    if (unsent.size() == 1) sendNext(socket);
  }

  boolean hasUnsent() {
    return !unsent.isEmpty();
  }

  void end(String why) {
    if (ended) return;
    ended = true;
    unsent.clear();
    if (socket != null) socket.abort();
    owner.ended(why);
  }

  /** Safe from any thread. */
  void fail(Throwable error) {
    scheduler.execute(() -> end(explain(error)));
  }

  @Override
  public void onOpen(WebSocket opened) {
    scheduler.execute(() -> begin(opened));
  }

  @Override
  public @Nullable CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
    ByteString part = ByteString.copyFrom(data);
    scheduler.execute(() -> receive(from, part, last));
    return null;
  }

  @Override
  public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence data, boolean last) {
    scheduler.execute(() -> end("it sent a text frame"));
    return null;
  }

  @Override
  public @Nullable CompletionStage<?> onClose(WebSocket from, int code, String reason) {
    String why = "it closed the session (" + (code + " " + reason).strip() + ")";
    scheduler.execute(() -> end(why));
    return null;
  }

  @Override
  public void onError(WebSocket from, Throwable error) {
    fail(error);
  }

  private void begin(WebSocket opened) {
    if (ended) {
      opened.abort();
      return;
    }
    socket = opened;
    heardAtMs = scheduler.now().monotonicMs();
    endIfSilent();
    opened.request(1);
    owner.opened();
  }

  private void receive(WebSocket from, ByteString part, boolean last) {
    if (ended) return;
    heardAtMs = scheduler.now().monotonicMs();
    frame = frame.concat(part);
    if (frame.size() > MAX_FRAME_BYTES) {
      end("it sent a frame that is too long");
      return;
    }
    // One part at a time, so that a backlog stays in the coordinator, which can replace it.
    from.request(1);
    if (!last) return;
    try {
      // From a ByteString of several parts, protobuf accepts a message that was cut short.
      CoordinatorMessage message = CoordinatorMessage.parseFrom(frame.toByteArray());
      frame = ByteString.EMPTY;
      owner.received(message);
    } catch (InvalidProtocolBufferException e) {
      end("it sent a frame that cannot be read");
    }
  }

  private void sendNext(WebSocket to) {
    to.sendBinary(ByteBuffer.wrap(unsent.element()), true)
        .whenCompleteAsync((ignored, error) -> sent(to, error), scheduler);
  }

  private void sent(WebSocket to, @Nullable Throwable error) {
    if (error != null) end(explain(error));
    if (ended) return;
    unsentBytes -= unsent.remove().length;
    if (!unsent.isEmpty()) sendNext(to);
  }

  private void endIfSilent() {
    if (ended) return;
    long leftMs = heardAtMs + STALE_MS - scheduler.now().monotonicMs();
    if (leftMs > 0) scheduler.after(leftMs, this::endIfSilent);
    else end("it has been silent for 10 s");
  }

  private static String explain(Throwable error) {
    if (error instanceof CompletionException && error.getCause() != null) {
      return explain(error.getCause());
    }
    if (error instanceof WebSocketHandshakeException refusal) {
      int status = refusal.getResponse().statusCode();
      return (status == 401 ? "it refused the token" : "it refused") + " (HTTP " + status + ")";
    }
    return error.toString();
  }
}
