package cloud.usher.agent;

import cloud.usher.protocol.AgentMessage;
import cloud.usher.protocol.Line;
import java.util.Optional;

/** What an agent has its proxy do. */
public sealed interface Effect {
  record Send(AgentMessage message) implements Effect {}

  record Register(String server, String host, int port) implements Effect {}

  /** Players who are on the server stay there. */
  record Unregister(String server) implements Effect {}

  record Log(Level level, String line) implements Effect {}

  enum Level {
    INFO,
    WARN
  }

  /** Close a login as the proxy's own rate limit would: with its message, and nothing logged. */
  record Refuse(int connection) implements Effect {}

  sealed interface OnPlayer extends Effect {
    int connection();
  }

  /** Settles the connection's oldest open {@link Event.Question}. */
  sealed interface Answer extends OnPlayer {}

  /** Connect there, asking Connect first. */
  record Route(int connection, String server) implements Answer {}

  /** Go ahead, to this server. For a player who has none it may not be the one asked about. */
  record Allow(int connection, String server) implements Answer {}

  /** Drop the connect in silence. Only a player who has a server is denied. */
  record Deny(int connection) implements Answer {}

  /** Show the server's reason: in chat if the player kept a server, else by disconnecting them. */
  record PassKick(int connection) implements Answer {}

  record Disconnect(int connection, Text text) implements Answer {}

  /** Start a switch, asking Connect first. */
  record Move(int connection, String server) implements OnPlayer {}

  record StoreCookie(int connection, String cookie) implements OnPlayer {}

  record RequestCookie(int connection) implements OnPlayer {}

  record Transfer(int connection, String host, int port) implements OnPlayer {}

  record Chat(int connection, Text text) implements OnPlayer {}

  /** The coordinator's words, in chat or above the hotbar. */
  record Tell(int connection, Line line, boolean actionBar) implements OnPlayer {}

  /** For the proxy's other plugins. The TypeScript agent has none, so transcripts leave it out. */
  sealed interface Notice extends OnPlayer {}

  /** The target is a server or a group. */
  record Trip(String transferId, String target, boolean forced) {}

  /** With a trip if the player showed a valid cookie. */
  record Identified(int connection, Optional<Trip> trip) implements Notice {}

  /** Comes just before the Transfer. A client that is still here after that long has ignored it. */
  record Departing(int connection, Trip trip, long withinMs) implements Notice {}
}
