package cloud.usher.api;

import java.util.UUID;

/**
 * A player is being sent from this proxy to another. Usher does not wait for listeners, so the
 * player may be gone already.
 */
public final class TransferDepartureEvent extends TransferEvent {
  /**
   * Makes an event, as Usher does.
   *
   * @param uuid the player's UUID
   * @param name the player's name
   * @param transferId the transfer's id
   * @param target a server or a group
   * @param forced false if it takes the place of a change of server
   */
  public TransferDepartureEvent(
      UUID uuid, String name, String transferId, String target, boolean forced) {
    super(uuid, name, transferId, target, forced);
  }
}
