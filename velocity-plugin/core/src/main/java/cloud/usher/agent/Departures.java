package cloud.usher.agent;

import cloud.usher.protocol.Change;
import cloud.usher.protocol.DeclineReason;
import cloud.usher.protocol.Declined;
import cloud.usher.protocol.Departure;
import cloud.usher.protocol.Leaving;
import cloud.usher.protocol.Player;
import cloud.usher.protocol.Transfer;
import cloud.usher.protocol.TransferKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries out the coordinator's warnings and transfers. A switch's connect is held throughout. */
final class Departures {
  private static final long READ_BACK_TIMEOUT_MS = 2_000;
  private static final long READ_BACK_RETRY_MS = 50;
  // A client that is still here after this long has ignored its transfer.
  private static final long UNDER_WAY_MS = 10_000;
  private static final long REMEMBERED_MS = 300_000;
  // A client that hands back a longer one is kicked.
  private static final int LONGEST_COOKIE_BYTES = 5_120;

  /**
   * A transfer can overtake its cookie, so the client is not sent off until it shows the cookie.
   */
  private record ReadBack(Transfer order, long deadlineMs, long retryAtMs) {
    ReadBack retryingAt(long atMs) {
      return new ReadBack(order, deadlineMs, atMs);
    }
  }

  private record Begun(Connection player, Transfer order, long atMs) {}

  private final Turn turn;
  private final Reporter reporter;
  private final Roster roster;
  private final Router router;
  private final Map<Connection, ReadBack> readBacks = new LinkedHashMap<>();

  /** By transfer id, oldest first. */
  private final Map<String, Begun> begun = new LinkedHashMap<>();

  private double leftAtMs;

  Departures(Turn turn, Reporter reporter, Roster roster, Router router) {
    this.turn = turn;
    this.reporter = reporter;
    this.roster = roster;
    this.router = router;
  }

  long tickAtMs() {
    return readBacks.values().stream()
        .mapToLong(readBack -> Math.min(readBack.deadlineMs, readBack.retryAtMs))
        .reduce(Time.NEVER, Math::min);
  }

  List<Departure> unsettled() {
    forgetOld();
    return begun.values().stream().map(this::describe).toList();
  }

  void settle(String transferId) {
    begun.remove(transferId);
  }

  /** A proxy that goes back into its Service owes each player a warning and an attempt again. */
  void onLeaving(Leaving leaving) {
    boolean calledOff = leaving.getCalledOff();
    boolean isAfresh = calledOff || (leftAtMs != 0 && leaving.getSinceMs() != leftAtMs);
    leftAtMs = calledOff ? 0 : leaving.getSinceMs();
    if (!isAfresh) return;
    roster.warned.clear();
    roster.attempted.clear();
    for (Player entry : List.copyOf(roster.players())) {
      Connection player = roster.get(entry.getConnection());
      if (player != null) roster.publish(player);
      if (calledOff && entry.getWarned() && !entry.getAttempted())
        turn.emit(new Effect.Chat(entry.getConnection(), Text.transferCalledOff()));
    }
  }

  boolean mayAttempt(Connection player) {
    return player.isTransferable() && !roster.attempted.contains(player.uuid);
  }

  void warn(Connection player, int seconds) {
    if (player.uuid.isEmpty() || !player.isTransferable() || !roster.warned.add(player.uuid))
      return;
    roster.publish(player);
    turn.emit(new Effect.Chat(player.id, Text.transferWarning(seconds)));
  }

  void begin(Connection player, Transfer order) {
    long atMs = turn.time.monotonicMs();
    roster.attempted.add(player.uuid);
    roster.publish(player);
    boolean hasDestination = !order.getHost().isEmpty() || !player.host.isEmpty();
    if (!hasDestination || order.getCookieBytes().size() > LONGEST_COOKIE_BYTES) {
      giveUp(player, order);
      return;
    }
    forgetOld();
    begun.put(order.getId(), new Begun(player, order, atMs));
    readBacks.put(player, new ReadBack(order, atMs + READ_BACK_TIMEOUT_MS, Time.NEVER));
    turn.emit(new Effect.StoreCookie(player.id, order.getCookie()));
    turn.emit(new Effect.RequestCookie(player.id));
  }

  void decline(Transfer order) {
    decline(order, DeclineReason.DECLINE_REASON_OUTDATED);
  }

  void cookie(Connection player, @Nullable String cookie) {
    ReadBack readBack = readBacks.get(player);
    if (readBack == null) return;
    if (readBack.order.getCookie().equals(cookie)) sendOff(player, readBack.order);
    else readBacks.put(player, readBack.retryingAt(turn.time.monotonicMs() + READ_BACK_RETRY_MS));
  }

  /** The player has done something else first, which does not use up their attempt. */
  void callOff(Connection player) {
    ReadBack readBack = readBacks.remove(player);
    if (readBack == null) return;
    roster.attempted.remove(player.uuid);
    roster.publish(player);
    decline(readBack.order);
    if (isSwitch(readBack.order)) turn.emit(new Effect.Deny(player.id));
  }

  /** The connection ended before the packet went out, or long after: no transfer took place. */
  void closedFirst(Connection player) {
    sentOff(player).forEach(this::decline);
  }

  /** It has used up their attempt. A switch goes ahead through this proxy. */
  void vetoed(Connection player) {
    List<Transfer> orders = sentOff(player);
    player.departingUntilMs = Long.MIN_VALUE;
    for (Transfer order : orders) {
      decline(order);
      String line =
          "usher: transfer %s: a plugin keeps '%s' here".formatted(order.getId(), player.name);
      turn.emit(new Effect.Log(Effect.Level.INFO, line));
      if (isSwitch(order)) router.send(player, order.getServer());
    }
  }

  void tick() {
    long monotonicMs = turn.time.monotonicMs();
    for (Connection player : List.copyOf(readBacks.keySet())) {
      ReadBack readBack = readBacks.get(player);
      if (monotonicMs >= readBack.deadlineMs) {
        giveUp(player, readBack.order);
      } else if (monotonicMs >= readBack.retryAtMs) {
        readBacks.put(player, readBack.retryingAt(Time.NEVER));
        turn.emit(new Effect.RequestCookie(player.id));
      }
    }
  }

  private List<Transfer> sentOff(Connection player) {
    if (player.departingUntilMs == Long.MIN_VALUE) return List.of();
    return begun.values().stream().filter(each -> each.player == player).map(Begun::order).toList();
  }

  private void sendOff(Connection player, Transfer order) {
    readBacks.remove(player);
    player.departingUntilMs = turn.time.monotonicMs() + UNDER_WAY_MS;
    if (isSwitch(order)) turn.emit(new Effect.Deny(player.id));
    String host = order.getHost().isEmpty() ? player.host : order.getHost();
    int port = order.getPort() == 0 ? player.port : order.getPort();
    var trip = new Effect.Trip(order.getId(), order.getServer(), !isSwitch(order));
    turn.emit(new Effect.Departing(player.id, trip, UNDER_WAY_MS));
    turn.emit(new Effect.Transfer(player.id, host, port));
    String kind = isSwitch(order) ? "switch" : "forced";
    String line = "usher: transferred '%s' (%s) toward '%s'";
    turn.emit(
        new Effect.Log(Effect.Level.INFO, line.formatted(player.name, kind, order.getServer())));
    String trace = "usher: transfer %s: '%s' leaves".formatted(order.getId(), player.name);
    turn.emit(new Effect.Log(Effect.Level.INFO, trace));
  }

  private void giveUp(Connection player, Transfer order) {
    readBacks.remove(player);
    decline(order, DeclineReason.DECLINE_REASON_COOKIE_NOT_STORED);
    if (isSwitch(order)) router.connect(player, order.getServer());
  }

  private void decline(Transfer order, DeclineReason reason) {
    begun.remove(order.getId());
    var declined = Declined.newBuilder().setTransferId(order.getId()).setReason(reason);
    reporter.change(Change.newBuilder().setDeclined(declined));
  }

  private void forgetOld() {
    long cutoffMs = turn.time.monotonicMs() - REMEMBERED_MS;
    var oldest = begun.values().iterator();
    while (oldest.hasNext() && oldest.next().atMs <= cutoffMs) oldest.remove();
  }

  private Departure describe(Begun transfer) {
    return Departure.newBuilder()
        .setTransferId(transfer.order.getId())
        .setConnection(transfer.player.id)
        .setUuid(transfer.player.uuid)
        .setName(transfer.player.name)
        .setAddress(transfer.player.address)
        .setServer(transfer.order.getServer())
        .setKindValue(transfer.order.getKindValue())
        .setAgeMs((int) (turn.time.monotonicMs() - transfer.atMs))
        .build();
  }

  private static boolean isSwitch(Transfer order) {
    return order.getKind() == TransferKind.TRANSFER_KIND_SWITCH;
  }
}
