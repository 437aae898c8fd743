package cloud.usher.server;

import java.util.concurrent.CompletableFuture;

final class Round {
  private final UsherServer usher;

  Round(UsherServer usher) {
    this.usher = usher;
  }

  /** Start play when this completes: from then on nobody joins, and nobody is transferred. */
  CompletableFuture<Void> begin() {
    return usher.acceptJoins(false);
  }

  CompletableFuture<Void> finish() {
    return usher.sendAll("hub").thenCompose(moved -> usher.acceptJoins(true));
  }
}
