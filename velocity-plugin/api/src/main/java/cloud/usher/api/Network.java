package cloud.usher.api;

import java.util.List;
import java.util.OptionalInt;

/**
 * The network at one moment.
 *
 * @param name its name
 * @param players how many are on it, or empty while that is unknown
 * @param proxyGroups its groups of proxies
 * @param serverGroups its groups of servers
 */
public record Network(
    String name,
    OptionalInt players,
    List<Group<Proxy>> proxyGroups,
    List<Group<Server>> serverGroups) {}
