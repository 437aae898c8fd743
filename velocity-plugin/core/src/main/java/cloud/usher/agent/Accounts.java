package cloud.usher.agent;

import cloud.usher.protocol.AgentMessage;
import cloud.usher.protocol.Change;
import cloud.usher.protocol.EndCause;
import cloud.usher.protocol.LoginRequest;
import cloud.usher.protocol.LoginVerdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The agent's half of one session for each account. When in doubt, it lets a login in. */
final class Accounts {
  private static final long REPLY_TIMEOUT_MS = 1_000;
  private static final long LONGEST_WAIT_MS = 5_000;
  private static final long PROBE_TIMEOUT_MS = 2_000;

  private final Turn turn;
  private final Reporter reporter;
  private final Routes routes;
  private final boolean kicksExistingPlayers;
  private final Timers<Connection> asking = new Timers<>();
  private final Timers<Connection> probed = new Timers<>();

  /** By login: the older connection of its name, which has yet to answer or to close. */
  private final Map<Connection, Connection> namesakes = new LinkedHashMap<>();

  Accounts(Turn turn, Reporter reporter, Routes routes, boolean kicksExistingPlayers) {
    this.turn = turn;
    this.reporter = reporter;
    this.routes = routes;
    this.kicksExistingPlayers = kicksExistingPlayers;
  }

  long tickAtMs() {
    return Math.min(asking.nextAtMs(), probed.nextAtMs());
  }

  /**
   * The proxy would refuse the login for a dead connection, and may do so before any coordinator is
   * asked.
   */
  void namesake(Connection player, @Nullable Connection older) {
    if (older == null || kicksExistingPlayers) {
      admit(player);
      return;
    }
    namesakes.put(player, older);
    probe(older);
  }

  void authenticated(Connection player, String uuid, String name) {
    player.account = new Connection.Account(uuid, name);
    // Where the newer login wins, the older one is ended only once the newer has been accepted.
    boolean mayBeRefused = reporter.isLive() && routes.isOfThisSession();
    if (kicksExistingPlayers || !mayBeRefused) {
      admit(player);
      return;
    }
    asking.set(player, turn.time.monotonicMs() + REPLY_TIMEOUT_MS);
    var request = LoginRequest.newBuilder().setConnection(player.id).setUuid(uuid).setName(name);
    reporter.send(AgentMessage.newBuilder().setLoginRequest(request));
  }

  void reply(Connection player, LoginVerdict verdict) {
    if (!asking.delete(player)) return;
    switch (verdict) {
      case LOGIN_VERDICT_WAIT -> asking.set(player, turn.time.monotonicMs() + LONGEST_WAIT_MS);
      case LOGIN_VERDICT_REFUSE ->
          turn.emit(new Effect.Disconnect(player.id, part(player, Text.alreadyOnline())));
      default -> admit(player);
    }
  }

  void probe(Connection player) {
    if (probed.has(player)) return;
    probed.set(player, turn.time.monotonicMs() + PROBE_TIMEOUT_MS);
    turn.emit(new Effect.Probe(player.id));
  }

  void alive(Connection player) {
    if (probed.delete(player)) reporter.change(Change.newBuilder().setAlive(player.id));
    admitNamesakesOf(player);
  }

  void evict(Connection player) {
    turn.emit(new Effect.Drop(player.id, part(player, Text.loggedInElsewhere())));
  }

  void kick(Connection player, String reason) {
    Text why = part(player, Text.kicked(reason), EndCause.END_CAUSE_KICKED_BY_ADMIN);
    turn.emit(new Effect.Drop(player.id, why));
  }

  /** Where the newer login wins and both are on one proxy, that proxy ends the older by itself. */
  void closing(Connection player, String shown) {
    Text why = Text.loggedInElsewhere();
    if (shown.equals(why.key())) part(player, why);
  }

  void forget(Connection player) {
    asking.delete(player);
    probed.delete(player);
    namesakes.remove(player);
    admitNamesakesOf(player);
  }

  void endSession() {
    asking.takeDue(Time.NEVER).forEach(this::admit);
  }

  void tick() {
    asking.takeDue(turn.time.monotonicMs()).forEach(this::admit);
    probed.takeDue(turn.time.monotonicMs()).forEach(this::evict);
  }

  private void admitNamesakesOf(Connection older) {
    for (Connection player : List.copyOf(namesakes.keySet()))
      if (namesakes.remove(player, older)) admit(player);
  }

  private void admit(Connection player) {
    turn.emit(new Effect.Admit(player.id));
  }

  private static Text part(Connection player, Text why) {
    return part(player, why, EndCause.END_CAUSE_SECOND_LOGIN);
  }

  private static Text part(Connection player, Text why, EndCause cause) {
    player.parting = new Connection.Parting(cause, why.inEnglish(), player.lastServer);
    return why;
  }
}
