package cloud.usher.velocity;

import com.velocitypowered.api.plugin.PluginContainer;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import org.slf4j.Logger;

/**
 * LibreLogin keeps a player on its login server by denying their commands, and lets every connect
 * pass. So only its API can tell that a move would take them past the login.
 */
final class LibreLogin {
  private final ProxyServer proxy;
  private final Logger log;
  private boolean hasWarned;

  LibreLogin(ProxyServer proxy, Logger log) {
    this.proxy = proxy;
    this.log = log;
  }

  /** It only looks into a concurrent map, and so does not block. */
  boolean awaitsLogin(Player player) {
    Object plugin =
        proxy
            .getPluginManager()
            .getPlugin("librelogin")
            .flatMap(PluginContainer::getInstance)
            .orElse(null);
    if (plugin == null) return false;
    try {
      Object logins =
          Internals.call(Internals.call(plugin, "getLibreLogin"), "getAuthorizationProvider");
      return !(Boolean)
          logins.getClass().getMethod("isAuthorized", Object.class).invoke(logins, player);
    } catch (ReflectiveOperationException | RuntimeException e) {
      if (!hasWarned)
        log.warn(
            "usher: cannot ask LibreLogin who has logged in, so a drain or a send may skip its"
                + " login: {}",
            "" + e);
      hasWarned = true;
      return false;
    }
  }
}
