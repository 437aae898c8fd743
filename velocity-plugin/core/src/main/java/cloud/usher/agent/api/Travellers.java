package cloud.usher.agent.api;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/**
 * Who came to this proxy by transfer, and who is leaving by one. Safe from any thread. A login is
 * any object that stands for one connection: the end of a duplicate must not clear the original.
 */
public final class Travellers {
  private record Leaving(Object login, long untilMs) {}

  private final Map<UUID, Object> arrived = new ConcurrentHashMap<>();
  private final Map<UUID, Leaving> leaving = new ConcurrentHashMap<>();
  private final LongSupplier monotonicMs;

  public Travellers(LongSupplier monotonicMs) {
    this.monotonicMs = monotonicMs;
  }

  public void arrive(UUID player, Object login) {
    arrived.put(player, login);
  }

  public void depart(UUID player, Object login, long withinMs) {
    leaving.put(player, new Leaving(login, monotonicMs.getAsLong() + withinMs));
  }

  public void forget(UUID player, Object login) {
    arrived.computeIfPresent(player, (uuid, known) -> known == login ? null : known);
    leaving.computeIfPresent(player, (uuid, known) -> known.login == login ? null : known);
  }

  boolean hasArrived(UUID player) {
    return arrived.containsKey(player);
  }

  boolean isLeaving(UUID player) {
    Leaving known = leaving.get(player);
    return known != null && monotonicMs.getAsLong() < known.untilMs;
  }
}
