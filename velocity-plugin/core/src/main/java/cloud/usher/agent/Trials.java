package cloud.usher.agent;

import cloud.usher.agent.Event.Kicked;
import cloud.usher.protocol.Change;
import cloud.usher.protocol.Dropped;
import cloud.usher.protocol.Group;
import cloud.usher.protocol.Server;
import cloud.usher.protocol.Trial;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which side of a new release each player belongs on, and whom it has dropped. */
final class Trials {
  private static final int REMEMBERED = 10_000;
  // After this long on a server, a kick that meets nobody else is taken for an admin's.
  private static final long SETTLED_MS = 30_000;
  private static final long TOGETHER_MS = 2_000;
  // The words of the game, of Bukkit and of most plugins. Any other kick may be a fault.
  private static final Pattern DELIBERATE =
      Pattern.compile(
          "(^|[^a-z])(ban|banned)($|[^a-z])|disconnect\\.(kicked|idling)"
              + "|kicked (by (an )?(operator|admin)|from server)|idle for too long");

  private final Turn turn;
  private final Reporter reporter;
  private final Routes routes;
  private final Agent.Permissions permissions;

  /** By account and release: whether they have used up their one way back from a kick. */
  private final Map<String, Boolean> dropped = new LinkedHashMap<>();

  private long aloneFromMs = Long.MIN_VALUE;

  Trials(Turn turn, Reporter reporter, Routes routes, Agent.Permissions permissions) {
    this.turn = turn;
    this.reporter = reporter;
    this.routes = routes;
    this.permissions = permissions;
  }

  boolean isBarred(Connection player, Server server) {
    Trial trial = server.getIsNew() ? trialOf(server) : null;
    if (trial == null || trial.getPermission().isEmpty()) return false;
    return !permissions.has(player.id, trial.getPermission());
  }

  /** Whether they should go there only if the other release has no seat. */
  boolean isOtherSide(Connection player, String name) {
    Server server = routes.server(name);
    Trial trial = trialOf(server);
    if (server == null || trial == null) return false;
    if (dropped.containsKey(keyOf(player, trial))) return server.getIsNew();
    if (!trial.getPermission().isEmpty())
      return server.getIsNew() != permissions.has(player.id, trial.getPermission());
    int rank = Math.floorMod((player.uuid + trial.getRelease()).hashCode(), 100);
    return trial.hasPercent() && server.getIsNew() != rank < trial.getPercent();
  }

  boolean isWayBack(Connection player, Server server) {
    Trial trial = server.getWayBack() ? trialOf(server) : null;
    if (trial == null) return false;
    return dropped.containsKey(keyOf(player, trial))
        || routes.serversOf(server.getGroup()).noneMatch(one -> routes.isOpen(one.getName()));
  }

  /** Reports it. Returns whether the player is to go back to the old release. */
  boolean onKick(Connection player, Kicked kick) {
    String name = kick.server();
    Server server = routes.server(name);
    Trial trial = trialOf(server);
    boolean isLost = kick.cause() == KickCause.LOST;
    if (server == null || trial == null || routes.isDrainingOrGone(name)) return false;
    if (!isLost && kick.cause() != KickCause.OTHER) return false;
    String reason = Text.shortened(kick.reason());
    long stayedMs = player.server.equals(name) ? turn.time.monotonicMs() - player.reachedAtMs : 0;
    boolean stands = DELIBERATE.matcher(reason.toLowerCase(Locale.ROOT)).find();
    if (!stands || stayedMs < SETTLED_MS) {
      var report = Dropped.newBuilder().setConnection(player.id).setServer(name).setReason(reason);
      report.setStayedMs((int) Math.min(stayedMs, Integer.MAX_VALUE));
      reporter.change(Change.newBuilder().setDropped(report));
    }
    if (stands || !server.getIsNew()) return false;

    String key = keyOf(player, trial);
    boolean hasGoneBack = dropped.getOrDefault(key, false);
    dropped.put(key, hasGoneBack || (!isLost && !kick.keptServer()));
    if (dropped.size() > REMEMBERED) dropped.remove(dropped.keySet().iterator().next());
    if (isLost || hasGoneBack) return isLost;
    boolean isAlone = stayedMs >= SETTLED_MS && turn.time.monotonicMs() >= aloneFromMs;
    aloneFromMs = turn.time.monotonicMs() + TOGETHER_MS;
    if (isAlone) player.loneKick = kick;
    return !isAlone;
  }

  void explain(Connection player, Kicked kick) {
    player.explanation =
        kick.cause() == KickCause.LOST
            ? Text.lostByNew(kick.server())
            : Text.droppedByNew(kick.server(), kick.reason());
  }

  private @Nullable Trial trialOf(@Nullable Server server) {
    if (server == null) return null;
    Group group = routes.group(server.getGroup());
    return group.hasTrial() ? group.getTrial() : null;
  }

  private static String keyOf(Connection player, Trial trial) {
    return player.uuid + " " + trial.getRelease();
  }
}
