package cloud.usher.velocity;

import cloud.usher.agent.Effect;
import com.google.common.net.InetAddresses;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import com.velocitypowered.api.proxy.server.ServerInfo;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;

/** Registers the table's servers with Velocity, and touches nobody else's. */
final class Servers {
  private final ProxyServer proxy;
  private final Logger log;
  private final Map<String, ServerInfo> own = new HashMap<>();

  Servers(ProxyServer proxy, Logger log) {
    this.proxy = proxy;
    this.log = log;
  }

  static Optional<String> currentOf(Player player) {
    return player.getCurrentServer().map(current -> current.getServerInfo().getName());
  }

  void register(Effect.Register server) {
    if (proxy.getServer(server.server()).isPresent()) {
      log.warn("usher: a server called '{}' is already registered, and stays", server.server());
      return;
    }
    var info = new ServerInfo(server.server(), address(server.host(), server.port()));
    proxy.registerServer(info);
    own.put(info.getName(), info);
  }

  void unregister(String name) {
    ServerInfo info = own.remove(name);
    // Another plugin may have replaced it.
    if (proxy.getServer(name).filter(now -> now.getServerInfo().equals(info)).isPresent()) {
      proxy.unregisterServer(info);
    }
  }

  /** Looks nothing up. Velocity resolves a name when it connects. */
  private static InetSocketAddress address(String host, int port) {
    return InetAddresses.isInetAddress(host)
        ? new InetSocketAddress(InetAddresses.forString(host), port)
        : InetSocketAddress.createUnresolved(host, port);
  }
}
