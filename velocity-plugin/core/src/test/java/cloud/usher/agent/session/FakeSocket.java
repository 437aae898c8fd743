package cloud.usher.agent.session;

import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A WebSocket whose other end is the test. Like the JDK's, it takes one message at a time. */
final class FakeSocket implements WebSocket {
  final Listener listener;
  final List<ByteBuffer> sent = new ArrayList<>();
  CompletableFuture<WebSocket> sending = CompletableFuture.completedFuture(this);
  private boolean aborted;

  FakeSocket(Listener listener) {
    this.listener = listener;
  }

  void deliver(byte[] bytes, boolean last) {
    listener.onBinary(this, ByteBuffer.wrap(bytes), last);
  }

  @Override
  public CompletableFuture<WebSocket> sendBinary(ByteBuffer data, boolean last) {
    if (!sending.isDone()) throw new IllegalStateException("Send pending");
    sent.add(data);
    sending = new CompletableFuture<>();
    return sending;
  }

  @Override
  public void abort() {
    aborted = true;
  }

  @Override
  public boolean isOutputClosed() {
    return aborted;
  }

  @Override
  public boolean isInputClosed() {
    return aborted;
  }

  @Override
  public void request(long count) {}

  @Override
  public String getSubprotocol() {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<WebSocket> sendText(CharSequence data, boolean last) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<WebSocket> sendPing(ByteBuffer message) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<WebSocket> sendPong(ByteBuffer message) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<WebSocket> sendClose(int code, String reason) {
    throw new UnsupportedOperationException();
  }
}
