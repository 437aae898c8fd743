package cloud.usher.agent;

import cloud.usher.protocol.Change;
import cloud.usher.protocol.Ending;
import cloud.usher.protocol.Player;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is on this proxy, and what the coordinator has been told of each. */
final class Roster {
  // By UUID, so that a player who comes back to this proxy is neither warned nor tried again.
  final Set<String> warned = new HashSet<>();
  final Set<String> attempted = new HashSet<>();

  private final Reporter reporter;
  private final Map<Integer, Connection> connections = new HashMap<>();
  private final Map<Integer, Player> published = new LinkedHashMap<>();
  private final Map<String, Integer> seats = new HashMap<>();
  private final Map<String, Integer> playing = new HashMap<>();

  Roster(Reporter reporter) {
    this.reporter = reporter;
  }

  @Nullable Connection get(int id) {
    return connections.get(id);
  }

  Collection<Player> players() {
    return published.values();
  }

  /** The players of this proxy who are on the server or connecting to it. */
  int seatsOn(String server) {
    return seats.getOrDefault(server, 0);
  }

  /** Those of them who are on it. */
  int playersOn(String server) {
    return playing.getOrDefault(server, 0);
  }

  void add(Connection connection) {
    connections.put(connection.id, connection);
    publish(connection);
  }

  /** Recounts the connection's seats and reports its entry, if that has changed. */
  void publish(Connection connection) {
    Player player = describe(connection);
    Player before = published.put(connection.id, player);
    if (player.equals(before)) return;
    count(before, -1);
    count(player, +1);
    reporter.change(Change.newBuilder().setPlayer(player));
  }

  void remove(Connection connection, Optional<Ending> ending) {
    count(published.remove(connection.id), -1);
    connections.remove(connection.id);
    var change = Change.newBuilder().setLeft(connection.id);
    ending.ifPresent(change::setEnding);
    reporter.change(change);
  }

  private void count(@Nullable Player player, int step) {
    if (player == null) return;
    Stream.of(player.getServer(), player.getConnectingTo())
        .distinct()
        .forEach(server -> add(seats, server, step));
    add(playing, player.getServer(), step);
  }

  private static void add(Map<String, Integer> counts, String server, int step) {
    if (!server.isEmpty()) counts.merge(server, step, (a, b) -> a + b == 0 ? null : a + b);
  }

  Player describe(Connection connection) {
    return Player.newBuilder()
        .setConnection(connection.id)
        .setAddress(connection.address)
        .setUuid(connection.uuid)
        .setName(connection.name)
        .setServer(connection.server)
        .setConnectingTo(connection.connectingTo)
        .addAllTried(connection.tried)
        .setClient(connection.client)
        .setWarned(warned.contains(connection.uuid))
        .setAttempted(attempted.contains(connection.uuid))
        .setFirstServer(connection.firstServer)
        .setCookieRefusal(connection.cookieRefusal)
        .setTransferName(connection.transferName)
        .setLoginAtMs(connection.loginAtMs)
        .build();
  }
}
