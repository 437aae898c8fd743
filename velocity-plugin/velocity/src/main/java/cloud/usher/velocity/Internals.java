package cloud.usher.velocity;

import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.config.ProxyConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slf4j.Logger;

/** Two facts that Velocity's API leaves out. Its own classes have them, and may one day not. */
final class Internals {
  private static final Pattern ACCEPTS_TRANSFERS =
      Pattern.compile("(?m)^\\s*(advanced\\.)?accepts-transfers\\s*=\\s*true\\b");

  private Internals() {}

  static boolean acceptsTransfers(ProxyConfig config, Logger log) {
    try {
      return Boolean.TRUE.equals(config.getClass().getMethod("isAcceptTransfers").invoke(config));
    } catch (ReflectiveOperationException e) {
      return configFileAcceptsTransfers(log);
    }
  }

  /** Whether a connect to a server is under way. Empty if this Velocity does not say. */
  static Optional<Boolean> isConnecting(Player player) {
    try {
      return Optional.of(
          player.getClass().getMethod("getConnectionInFlight").invoke(player) != null);
    } catch (ReflectiveOperationException e) {
      return Optional.empty();
    }
  }

  // Velocity writes its migrations back to the file, so by now the file says what it runs with.
  private static boolean configFileAcceptsTransfers(Logger log) {
    try {
      return ACCEPTS_TRANSFERS.matcher(Files.readString(Path.of("velocity.toml"))).find();
    } catch (IOException e) {
      log.warn("usher: cannot tell whether transfers are accepted, so assuming not: {}", "" + e);
      return false;
    }
  }
}
