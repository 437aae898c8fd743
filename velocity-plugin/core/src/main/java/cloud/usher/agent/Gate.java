package cloud.usher.agent;

import cloud.usher.protocol.Admission;
import cloud.usher.protocol.Announce;
import cloud.usher.protocol.Hello;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Velocity's login rate limit, with a way past it for a transfer that was announced. Only a login
 * that it lets in enters the roster, so the coordinator never hears of one that it refuses.
 */
final class Gate {
  private static final long ANNOUNCED_MS = 10_000;
  private static final int ANNOUNCEMENTS_KEPT = 10_000;
  private static final int WINDOWS_KEPT = 100_000;

  private record Unnamed(Event.Handshake handshake, long atMs) {}

  private final Turn turn;
  private final Roster roster;
  private final OptionalInt limitMs;
  private final Deadlines windows = new Deadlines(WINDOWS_KEPT);
  private final Deadlines announcedAddresses = new Deadlines(ANNOUNCEMENTS_KEPT);
  private final Deadlines announcedLogins = new Deadlines(ANNOUNCEMENTS_KEPT);

  /** Handshakes that could be announced ones. Only the name, which comes next, can tell. */
  private final Map<Integer, Unnamed> unnamed = new HashMap<>();

  Gate(Turn turn, Roster roster, OptionalInt limitMs) {
    this.turn = turn;
    this.roster = roster;
    this.limitMs = limitMs;
  }

  /** Adds this limit to the proxy's own, which no announcement can pass. */
  Hello describe(Hello proxy) {
    if (limitMs.isEmpty()) return proxy;
    boolean isOnlyLimit = proxy.getLoginRateLimitMs() == 0;
    return proxy.toBuilder()
        .setLoginRateLimitMs(Math.max(proxy.getLoginRateLimitMs(), limitMs.getAsInt()))
        .setAdmission(isOnlyLimit ? Admission.ADMISSION_ANNOUNCED : Admission.ADMISSION_WINDOWS)
        .build();
  }

  void announce(Announce announce) {
    long endMs = turn.time.monotonicMs() + ANNOUNCED_MS;
    announcedAddresses.set(announce.getAddress(), endMs);
    announcedLogins.set(loginOf(announce.getName(), announce.getAddress()), endMs);
  }

  void handshake(Event.Handshake handshake) {
    long atMs = turn.time.monotonicMs();
    if (handshake.transferIntent() && announcedAddresses.holds(handshake.address(), atMs)) {
      unnamed.put(handshake.connection(), new Unnamed(handshake, atMs));
    } else {
      limit(handshake, atMs);
    }
  }

  void loginStart(int connection, String name) {
    Unnamed waiting = unnamed.remove(connection);
    if (waiting == null) return;
    Event.Handshake handshake = waiting.handshake();
    String login = loginOf(name, handshake.address());
    if (turn.time.monotonicMs() >= waiting.atMs() + ANNOUNCED_MS) {
      // The windows of that time are forgotten, so a client could otherwise save up handshakes.
      refuse(handshake);
    } else if (announcedLogins.holds(login, waiting.atMs())) {
      announcedLogins.delete(login);
      admit(handshake);
    } else {
      limit(handshake, waiting.atMs());
    }
  }

  void forget(int connection) {
    unnamed.remove(connection);
  }

  /** Keeps what a handshake that still waits for its name will be judged by. */
  void tick() {
    long atMs = turn.time.monotonicMs() - ANNOUNCED_MS;
    windows.forgetEndedBy(atMs);
    announcedAddresses.forgetEndedBy(atMs);
    announcedLogins.forgetEndedBy(atMs);
  }

  private void limit(Event.Handshake handshake, long atMs) {
    if (windows.holds(handshake.address(), atMs)) {
      refuse(handshake);
      return;
    }
    if (limitMs.orElse(0) > 0) windows.set(handshake.address(), atMs + limitMs.getAsInt());
    admit(handshake);
  }

  private void admit(Event.Handshake handshake) {
    roster.add(new Connection(handshake));
  }

  private void refuse(Event.Handshake handshake) {
    turn.emit(new Effect.Refuse(handshake.connection()));
  }

  // The roster has a name as the account spells it, and a client may spell it otherwise.
  private static String loginOf(String name, String address) {
    return address + " " + name.toLowerCase(Locale.ROOT);
  }
}
