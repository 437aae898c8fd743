package cloud.usher.api;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * One proxy.
 *
 * @param name its name
 * @param phase as in its resource, such as Ready or Draining
 * @param players how many are on it, or empty while that is unknown
 * @param stale whether it runs another spec than its group's current one
 * @param leaveReason why it is leaving, if it is
 */
public record Proxy(
    String name, String phase, OptionalInt players, boolean stale, Optional<String> leaveReason) {}
