package cloud.usher.agent;

import cloud.usher.protocol.Client;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One client, from its handshake until it closes. */
final class Connection {
  private static final int PROTOCOL_1_20_5 = 766;
  // Floodgate's UUID for a Bedrock account has 64 zero high bits.
  private static final String BEDROCK_UUID_PREFIX = "00000000-0000-0000-";

  final int id;
  final String address;
  final String host;
  final int port;
  final boolean transferIntent;
  final Set<String> tried = new LinkedHashSet<>();

  /** Those of {@link #tried} that were full when this player joined, and so may be asked again. */
  final Set<String> foundFull = new HashSet<>();

  String uuid = "";
  String name = "";
  Client client = Client.CLIENT_TRANSFERABLE;
  String server = "";
  String firstServer = "";

  /** Set from the moment that a server is picked, so that the next pick sees the seat as taken. */
  String connectingTo = "";

  /** Whether the connect to {@link #connectingTo} has been allowed. */
  boolean inFlight;

  /** The groups to go down while the player has no server. */
  List<String> searchGroups = List.of();

  /** Set by the first wait for a seat, so that one search cannot wait for ever. */
  long standbyUntilMs = Time.NEVER;

  CookieCheck.@Nullable Ticket ticket;
  String cookieRefusal = "";

  /** Until when a transfer that was sent could still be under way. */
  long departingUntilMs = Long.MIN_VALUE;

  Connection(Event.Handshake handshake) {
    id = handshake.connection();
    address = handshake.address();
    host = Hostname.clean(handshake.host());
    port = handshake.port();
    transferIntent = handshake.transferIntent();
  }

  boolean isTransferable() {
    return client == Client.CLIENT_TRANSFERABLE;
  }

  boolean hasServer() {
    return !server.isEmpty();
  }

  /** On a server, and not on the way to another. */
  boolean isAtRest() {
    return hasServer() && connectingTo.isEmpty();
  }

  /** The servers that this search will not go back to, even after a wait. */
  Set<String> ruledOut() {
    var servers = new HashSet<>(tried);
    servers.removeAll(foundFull);
    return servers;
  }

  void logIn(Event.Login login) {
    uuid = login.uuid();
    name = login.name();
    if (uuid.startsWith(BEDROCK_UUID_PREFIX)) client = Client.CLIENT_BEDROCK;
    else if (login.protocolVersion() < PROTOCOL_1_20_5) client = Client.CLIENT_TOO_OLD;
  }

  void reach(String reached) {
    server = reached;
    if (firstServer.isEmpty()) firstServer = reached;
    tried.clear();
    foundFull.clear();
    standbyUntilMs = Time.NEVER;
    ticket = null;
    stopConnecting();
  }

  void stopConnecting() {
    connectingTo = "";
    inFlight = false;
  }
}
