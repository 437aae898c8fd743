package cloud.usher.agent;

import java.util.Locale;
import java.util.Map;

/** Tells a server that cannot have a player from one that will not. */
public enum KickCause {
  /** The connection failed or ended with no reason given. */
  LOST,
  SHUTDOWN,
  FULL,
  /** The same account has logged in to the server again. */
  DUPLICATE,
  OTHER;

  // Vanilla sends translation keys. Bukkit and its heirs send the default lines of their config.
  private static final Map<String, KickCause> KNOWN =
      Map.of(
          "", LOST,
          "velocity.error.internal-server-connection-error", LOST,
          "multiplayer.disconnect.server_shutdown", SHUTDOWN,
          "server closed", SHUTDOWN,
          "server is restarting", SHUTDOWN,
          "multiplayer.disconnect.server_full", FULL,
          "the server is full!", FULL,
          "server is full!", FULL,
          "multiplayer.disconnect.duplicate_login", DUPLICATE,
          "you logged in from another location", DUPLICATE);

  /** Takes the reason's translation key, or else its plain text. */
  public static KickCause of(String reason) {
    return KNOWN.getOrDefault(reason.strip().toLowerCase(Locale.ROOT), OTHER);
  }
}
