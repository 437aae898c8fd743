package cloud.usher.api;

import java.util.UUID;

/** One end of a transfer. Subscribe to a subclass as to any of Velocity's events. */
public abstract class TransferEvent {
  private final UUID uuid;
  private final String name;
  private final String transferId;
  private final String target;
  private final boolean forced;

  TransferEvent(UUID uuid, String name, String transferId, String target, boolean forced) {
    this.uuid = uuid;
    this.name = name;
    this.transferId = transferId;
    this.target = target;
    this.forced = forced;
  }

  /**
   * Identifies the player.
   *
   * @return their UUID
   */
  public UUID uuid() {
    return uuid;
  }

  /**
   * Names the player.
   *
   * @return their name
   */
  public String name() {
    return name;
  }

  /**
   * Identifies the transfer.
   *
   * @return the same on both proxies, and in {@link Transfer#id}
   */
  public String transferId() {
    return transferId;
  }

  /**
   * Says where the player is bound.
   *
   * @return a server or a group
   */
  public String target() {
    return target;
  }

  /**
   * Says what caused the transfer.
   *
   * @return false if it takes the place of a change of server
   */
  public boolean forced() {
    return forced;
  }
}
