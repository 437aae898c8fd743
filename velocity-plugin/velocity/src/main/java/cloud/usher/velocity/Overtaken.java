package cloud.usher.velocity;

import com.google.common.collect.MapMaker;
import com.velocitypowered.api.event.player.ServerPreConnectEvent;
import com.velocitypowered.api.event.player.ServerPreConnectEvent.ServerResult;
import com.velocitypowered.api.proxy.ServerConnection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/**
 * Switches that had not begun to connect when the player lost their server. Velocity would run one
 * beside the kick's own connect, and disconnect the player over the second. So it is denied.
 */
final class Overtaken {
  // Weak, because Velocity does not say when it is done with either.
  private final Map<ServerPreConnectEvent, ServerConnection> origins =
      new MapMaker().weakKeys().makeMap();
  private final Set<ServerConnection> lost =
      Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  void noteSwitch(ServerPreConnectEvent event) {
    event.getPlayer().getCurrentServer().ifPresent(from -> origins.put(event, from));
  }

  /** Call it on the player's event loop, where Velocity reads a result and starts the connect. */
  void noteLost(ServerConnection server) {
    lost.add(server);
    origins.forEach(
        (event, from) -> {
          if (from == server) event.setResult(ServerResult.denied());
        });
  }

  boolean includes(ServerPreConnectEvent event) {
    ServerConnection from = origins.get(event);
    return from != null && lost.contains(from);
  }

  void setResult(ServerPreConnectEvent event, ServerResult result) {
    event.setResult(result);
    // Afterwards, or a kick could come between the look and the result.
    if (includes(event)) event.setResult(ServerResult.denied());
  }
}
