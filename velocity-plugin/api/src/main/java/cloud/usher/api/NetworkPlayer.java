package cloud.usher.api;

import java.util.Optional;
import java.util.UUID;

/**
 * A player on any proxy of the network.
 *
 * @param uuid their UUID
 * @param name their name
 * @param proxy the proxy that they are on
 * @param server their server, or empty between servers
 */
public record NetworkPlayer(UUID uuid, String name, String proxy, Optional<String> server) {}
