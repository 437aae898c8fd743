package cloud.usher.agent;

import cloud.usher.protocol.CoordinatorMessage;
import org.jspecify.annotations.Nullable;

/** What a proxy tells its agent. */
public sealed interface Event {
  record SessionOpened() implements Event {}

  record SessionClosed() implements Event {}

  record Message(CoordinatorMessage message) implements Event {}

  /** The time that the last step asked for has passed. An early or a spare one is harmless. */
  record Wake() implements Event {}

  /**
   * A login has begun and has passed the proxy's own rate limit. The proxy counts connections from
   * 1 and never reuses a number. The host and the port are what the client asked for.
   */
  record Handshake(int connection, String address, String host, int port, boolean transferIntent)
      implements Event {}

  /** The client has given its name. Unless this step refuses it, it may be authenticated. */
  record LoginStart(int connection, String name) implements Event {}

  sealed interface OfPlayer extends Event {
    int connection();
  }

  /**
   * The proxy holds the player until the {@link Effect.Answer}, which may come in a later step.
   * Each question is answered once, in the order asked, unless the connection closes first.
   */
  sealed interface Question extends OfPlayer {}

  /** The login was accepted. The UUID is in lower case, with dashes. */
  record Login(int connection, String uuid, String name, int protocolVersion) implements OfPlayer {}

  /** Which server first? Answered by Route or Disconnect. */
  record Join(int connection) implements Question {}

  /** Asked before every connect, the agent's own too. Answered by Allow, Deny or Disconnect. */
  record Connect(int connection, String server) implements Question {}

  record Connected(int connection, String server) implements OfPlayer {}

  /** A connect was given up, or failed, and no Kicked will say so. */
  record ConnectFailed(int connection, String server) implements OfPlayer {}

  /**
   * A server dropped or refused the player. {@code keptServer} says that they are still on the one
   * that they were switching from. Answered by Route, PassKick or Disconnect.
   */
  record Kicked(int connection, String server, KickCause cause, boolean keptServer)
      implements Question {}

  /** {@code /server <target>}, where the target is a group or a server of the table. */
  record ServerCommand(int connection, String target) implements OfPlayer {}

  /** The client's answer about the transfer cookie. Null when it has none. */
  record Cookie(int connection, @Nullable String cookie) implements OfPlayer {}

  record Closed(int connection) implements OfPlayer {}

  /**
   * Between Login and Join, from a proxy whose plugins want to know by then whether the player came
   * by transfer. Answered by {@link Effect.Identified}.
   */
  record Identify(int connection) implements OfPlayer {}
}
