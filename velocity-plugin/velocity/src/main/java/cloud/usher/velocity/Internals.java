package cloud.usher.velocity;

import com.velocitypowered.api.proxy.InboundConnection;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.config.ProxyConfig;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import net.kyori.adventure.text.Component;
import org.slf4j.Logger;

/** What Velocity's API leaves out. Its own classes have it, and may one day not. */
final class Internals {
  private static final Pattern ACCEPTS_TRANSFERS =
      Pattern.compile("(?m)^\\s*(advanced\\.)?accepts-transfers\\s*=\\s*true\\b");

  private Internals() {}

  static boolean acceptsTransfers(ProxyConfig config, Logger log) {
    try {
      return Boolean.TRUE.equals(call(config, "isAcceptTransfers"));
    } catch (ReflectiveOperationException e) {
      return configFileAcceptsTransfers(log);
    }
  }

  /** Whether a connect to a server is under way. Empty if this Velocity does not say. */
  static Optional<Boolean> isConnecting(Player player) {
    try {
      return Optional.of(call(player, "getConnectionInFlight") != null);
    } catch (ReflectiveOperationException e) {
      return Optional.empty();
    }
  }

  /**
   * Ends a login as Velocity's own rate limit does. The API can only deny it later, and logs that,
   * so a flood would fill the log. False if this Velocity does not allow it.
   */
  static boolean disconnectQuietly(InboundConnection login, Component reason) {
    try {
      Field delegate = login.getClass().getDeclaredField("delegate");
      delegate.setAccessible(true);
      Object initial = delegate.get(login);
      Method disconnect = initial.getClass().getMethod("disconnectQuietly", Component.class);
      Executor eventLoop = (Executor) call(call(initial, "getConnection"), "eventLoop");
      // The handshake's event fires before the connection is in the state that can send a reason.
      eventLoop.execute(() -> invoke(disconnect, initial, reason));
      return true;
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      return false;
    }
  }

  private static Object call(Object target, String getter) throws ReflectiveOperationException {
    return target.getClass().getMethod(getter).invoke(target);
  }

  private static void invoke(Method method, Object target, Object argument) {
    try {
      method.invoke(target, argument);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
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
