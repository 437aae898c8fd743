package cloud.usher.agent;

import cloud.usher.agent.Connection.Parting;
import cloud.usher.protocol.EndCause;
import cloud.usher.protocol.Ending;
import cloud.usher.protocol.Player;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;

/** Gives each closed connection its cause, and keeps that until a coordinator has counted it. */
final class Endings {
  private static final int KEPT = 1_000;
  private static final long CLIENT_TIMEOUT_MS = 30_000;
  // Less than that, since a client's last packet may have gone out some time before.
  private static final long STANDSTILL_MS = 20_000;
  // How long after a standstill the closes that it caused may still be turning up.
  private static final long AFTERMATH_MS = 3_000;

  private record Uncounted(Ending ending, long atMs) {}

  private final Turn turn;
  private final Queue<Uncounted> uncounted = new ArrayDeque<>();
  private int lastNumber;
  private long standstillBeganAtMs;
  private long standstillEndedAtMs = Long.MIN_VALUE;

  Endings(Turn turn) {
    this.turn = turn;
  }

  /** A timer that fires this late shows that the whole proxy stood still. */
  void noteLateness(long tickAtMs) {
    long nowMs = turn.time.monotonicMs();
    if (nowMs - STANDSTILL_MS < tickAtMs) return;
    standstillBeganAtMs = tickAtMs;
    standstillEndedAtMs = nowMs;
  }

  /** Its clients may be long gone, and playing elsewhere. */
  boolean followsStandstill() {
    return turn.time.monotonicMs() < standstillEndedAtMs + AFTERMATH_MS;
  }

  /** Empty if the coordinator has no use for it. The entry is the one that it was last told. */
  Optional<Ending> close(Connection player, Player entry, ClosedBy by, String shown) {
    Parting parting = partingOf(player, by, shown);
    Connection.Account account = player.account;
    boolean isDisconnect = !account.uuid().isEmpty() && parting.cause() != EndCause.END_CAUSE_LEFT;
    if (!isDisconnect && player.transferName.isEmpty()) return Optional.empty();
    Ending ending =
        Ending.newBuilder()
            .setNumber(++lastNumber)
            .setPlayer(entry.toBuilder().setUuid(account.uuid()).setName(account.name()))
            .setCause(parting.cause())
            .setReason(Text.shortened(parting.reason()))
            .setServer(parting.server())
            .setTransferId(player.ticket == null ? "" : player.ticket.transferId())
            .build();
    long nowMs = turn.time.monotonicMs();
    long gaveUpAtMs = followsStandstill() ? standstillBeganAtMs + CLIENT_TIMEOUT_MS : nowMs;
    long atMs = Math.min(nowMs, gaveUpAtMs);
    uncounted.add(new Uncounted(ending, atMs));
    if (uncounted.size() > KEPT) uncounted.remove();
    return Optional.of(ending.toBuilder().setAgeMs((int) (nowMs - atMs)).build());
  }

  List<Ending> list() {
    long nowMs = turn.time.monotonicMs();
    return uncounted.stream()
        .map(each -> each.ending.toBuilder().setAgeMs((int) (nowMs - each.atMs)).build())
        .toList();
  }

  void counted(int upTo) {
    uncounted.removeIf(each -> Integer.compareUnsigned(each.ending.getNumber(), upTo) <= 0);
  }

  private Parting partingOf(Connection player, ClosedBy by, String shown) {
    long nowMs = turn.time.monotonicMs();
    String server = player.lastServer;
    if (by == ClosedBy.TRANSFER) return new Parting(EndCause.END_CAUSE_LEFT, "", server);
    if (followsStandstill())
      return new Parting(EndCause.END_CAUSE_PROXY_LOST, "the proxy stood still", server);
    if (by == ClosedBy.SHUTDOWN) return new Parting(EndCause.END_CAUSE_PROXY_LOST, shown, server);
    // A client that has a server is kept from timing out, so its close is a quit.
    if (nowMs < player.stalledUntilMs && (by == ClosedBy.PROXY || !player.hasServer()))
      return new Parting(EndCause.END_CAUSE_SERVER_LOST, "the server stopped responding", server);
    if (by == ClosedBy.CLIENT) return new Parting(EndCause.END_CAUSE_LEFT, "", server);
    Parting known = player.parting;
    if (known == null) return new Parting(EndCause.END_CAUSE_KICKED_BY_PROXY, shown, server);
    return known.reason().isEmpty() ? new Parting(known.cause(), shown, known.server()) : known;
  }
}
