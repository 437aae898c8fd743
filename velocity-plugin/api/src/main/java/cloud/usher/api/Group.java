package cloud.usher.api;

import java.util.List;
import java.util.Optional;

/**
 * Proxies or servers that share a spec.
 *
 * @param <M> {@link Proxy} or {@link Server}
 * @param name its name
 * @param changeover Waiting, Begun or Deferred, while it has one
 * @param waitingFor what its roll waits for, in English
 * @param members its proxies or servers
 */
public record Group<M>(
    String name, Optional<String> changeover, Optional<String> waitingFor, List<M> members) {}
