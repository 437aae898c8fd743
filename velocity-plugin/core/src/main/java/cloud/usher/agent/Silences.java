package cloud.usher.agent;

import cloud.usher.protocol.Change;
import cloud.usher.protocol.Server;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Which servers have stopped talking. A ping cannot tell when only the main thread hangs. */
final class Silences {
  // The proxy repeats Silent every second, so one that is older than this is over.
  private static final long REPORT_HOLDS_MS = 1_500;
  // With its players gone, nothing here would show that a server still hangs.
  private static final long HUNG_FOR_MS = 60_000;
  private static final int LOGINS_TO_HANG = 3;
  private static final int SERVERS_KEPT = 1_024;

  private final Turn turn;
  private final Reporter reporter;
  private final Routes routes;
  private final Roster roster;

  /** By server: until when each of its connections counts as silent, earliest first. */
  private final Map<String, Map<Connection, Long>> reports = new HashMap<>();

  private final Map<String, Integer> abandoned = new HashMap<>();
  private final Deadlines hung = new Deadlines(SERVERS_KEPT);

  Silences(Turn turn, Reporter reporter, Routes routes, Roster roster) {
    this.turn = turn;
    this.reporter = reporter;
    this.routes = routes;
    this.roster = roster;
  }

  void note(Connection player, String server) {
    var ofServer = reports.computeIfAbsent(server, any -> new LinkedHashMap<>());
    ofServer.remove(player);
    ofServer.put(player, turn.time.monotonicMs() + REPORT_HOLDS_MS);
  }

  /** It has kept a player waiting for too long. Only here is a game found to hang. */
  void noteOverdue(String server) {
    if (isHung(server) || !isSilent(server)) return;
    hung.set(server, turn.time.monotonicMs() + HUNG_FOR_MS);
    reporter.change(Change.newBuilder().setHung(server));
  }

  /** It has let a player in. */
  void noteAlive(String server) {
    hung.delete(server);
    abandoned.remove(server);
    reports.remove(server);
  }

  /** With nobody on it, no silence would ever last long enough to show that it hangs. */
  void noteAbandoned(String server) {
    if (abandoned.merge(server, 1, Integer::sum) >= LOGINS_TO_HANG) noteOverdue(server);
  }

  /** Toward every player of this proxy who is on it, or else toward a login. */
  boolean isSilent(String server) {
    if (isHung(server)) return true;
    var ofServer = reports.get(server);
    int playing = roster.playersOn(server);
    if (ofServer == null || ofServer.size() < playing) return false;
    return ofServer.keySet().stream().filter(each -> each.server.equals(server)).count() >= playing;
  }

  boolean isHung(String name) {
    Server server = routes.server(name);
    return (server != null && server.getSilent()) || hung.holds(name, turn.time.monotonicMs());
  }

  void tick() {
    abandoned.keySet().removeIf(server -> routes.server(server) == null);
    for (var ofServer : reports.values()) {
      var ends = ofServer.values().iterator();
      while (ends.hasNext() && ends.next() <= turn.time.monotonicMs()) ends.remove();
    }
    reports.values().removeIf(Map::isEmpty);
  }
}
