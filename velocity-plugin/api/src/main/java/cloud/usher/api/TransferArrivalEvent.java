package cloud.usher.api;

import java.util.UUID;

/**
 * A player has come to this proxy by transfer, and has no server yet. Their {@code PostLoginEvent}
 * goes on once this event's listeners are done.
 */
public final class TransferArrivalEvent extends TransferEvent {
  /**
   * Makes an event, as Usher does.
   *
   * @param uuid the player's UUID
   * @param name the player's name
   * @param transferId the transfer's id
   * @param target a server or a group
   * @param forced false if it takes the place of a change of server
   */
  public TransferArrivalEvent(
      UUID uuid, String name, String transferId, String target, boolean forced) {
    super(uuid, name, transferId, target, forced);
  }
}
