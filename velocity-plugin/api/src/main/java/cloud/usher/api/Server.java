package cloud.usher.api;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * One game server.
 *
 * @param name its name
 * @param phase as in its resource, such as Ready or Draining
 * @param players how many are on it, or empty while that is unknown
 * @param stale whether it runs another spec than its group's current one
 * @param leaveReason why it is leaving, if it is
 * @param slots how many players it has room for
 * @param door whether it takes new players
 * @param held whether it is kept from rolls and scale-downs
 * @param allocation the name of its allocation, if it has one
 */
public record Server(
    String name,
    String phase,
    OptionalInt players,
    boolean stale,
    Optional<String> leaveReason,
    int slots,
    Door door,
    boolean held,
    Optional<String> allocation) {

  /**
   * Describes a server that is not allocated.
   *
   * @param name its name
   * @param phase its phase
   * @param players how many are on it
   * @param stale whether it is stale
   * @param leaveReason why it is leaving
   * @param slots how many players it has room for
   * @param door its door
   * @param held whether it is held
   */
  public Server(
      String name,
      String phase,
      OptionalInt players,
      boolean stale,
      Optional<String> leaveReason,
      int slots,
      Door door,
      boolean held) {
    this(name, phase, players, stale, leaveReason, slots, door, held, Optional.empty());
  }
}
