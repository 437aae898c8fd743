package cloud.usher.api;

import java.time.Duration;
import java.util.Optional;

/**
 * One player's move from one proxy to another.
 *
 * @param id as in its events
 * @param player the player's name
 * @param from the proxy that sent them
 * @param to the proxy where they were seen again
 * @param server the server that they were bound for
 * @param forced false if it took the place of a change of server
 * @param outcome such as landed, or empty while it is under way. The player was disconnected if it
 *     is lost, refused or rejoined
 * @param reason more about the outcome
 * @param age how long ago it was sent
 * @param duration how long it took, if that is known
 */
public record Transfer(
    String id,
    String player,
    String from,
    Optional<String> to,
    String server,
    boolean forced,
    Optional<String> outcome,
    Optional<String> reason,
    Duration age,
    Optional<Duration> duration) {}
