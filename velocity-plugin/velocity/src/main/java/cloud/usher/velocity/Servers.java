package cloud.usher.velocity;

import cloud.usher.agent.Effect;
import com.google.common.net.InetAddresses;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import com.velocitypowered.api.proxy.server.RegisteredServer;
import com.velocitypowered.api.proxy.server.ServerInfo;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;

/**
 * Registers the table's servers and the names of its groups with Velocity. They take the place of
 * namesakes from velocity.toml, but never of another plugin's servers.
 */
final class Servers {
  /** Refuses at once, as a server that is down does. */
  private static final InetSocketAddress NOWHERE = address("127.0.0.1", 0);

  private final ProxyServer proxy;
  private final Logger log;
  private final Map<String, ServerInfo> own = new HashMap<>();

  /** The agent turns a connect to one of these into a connect to a server of the group. */
  private Set<ServerInfo> groups = Set.of();

  Servers(ProxyServer proxy, Logger log) {
    this.proxy = proxy;
    this.log = log;
  }

  static Optional<String> currentOf(Player player) {
    return player.getCurrentServer().map(current -> current.getServerInfo().getName());
  }

  void register(Effect.Register server) {
    var info = new ServerInfo(server.server(), address(server.host(), server.port()));
    if (put(info)) own.put(info.getName(), info);
    else log.warn("usher: a server called '{}' is already registered, and stays", info.getName());
  }

  void unregister(String name) {
    ServerInfo info = own.remove(name);
    if (info != null) remove(info);
  }

  void nameGroups(List<Effect.GroupName> names) {
    var next = new HashSet<ServerInfo>();
    for (Effect.GroupName group : names) {
      var address = group.member().map(to -> address(to.getHost(), to.getPort())).orElse(NOWHERE);
      var info = new ServerInfo(group.name(), address);
      if (put(info)) next.add(info);
    }
    for (ServerInfo info : groups) {
      if (!next.contains(info) && !info.equals(own.get(info.getName()))) remove(info);
    }
    groups = next;
  }

  /** False if the name is another plugin's. */
  private boolean put(ServerInfo info) {
    ServerInfo present = registeredAs(info.getName()).orElse(null);
    if (info.equals(present)) return true;
    if (present != null) {
      boolean isConfigured = proxy.getConfiguration().getServers().containsKey(present.getName());
      if (!isConfigured && !groups.contains(present)) return false;
      proxy.unregisterServer(present);
    }
    proxy.registerServer(info);
    return true;
  }

  private void remove(ServerInfo info) {
    // Another plugin may have replaced it.
    if (registeredAs(info.getName()).filter(info::equals).isPresent()) proxy.unregisterServer(info);
  }

  private Optional<ServerInfo> registeredAs(String name) {
    return proxy.getServer(name).map(RegisteredServer::getServerInfo);
  }

  /** Looks nothing up. Velocity resolves a name when it connects. */
  private static InetSocketAddress address(String host, int port) {
    return InetAddresses.isInetAddress(host)
        ? new InetSocketAddress(InetAddresses.forString(host), port)
        : InetSocketAddress.createUnresolved(host, port);
  }
}
