package cloud.usher.api;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What to {@linkplain Usher#allocate allocate}. Make one with {@link #from}.
 *
 * @param groups server groups, in order of preference
 * @param players who is sent to the server, and may rejoin it
 * @param selector labels that the server must have
 * @param labels labels that the server has while it is allocated
 * @param key which member of an OnDemand group
 * @param claimTimeout how long the server waits for its first player
 * @param idempotencyKey what makes a repeat get the same server
 * @param emptyTimeout how long the allocation lasts once everyone has left
 */
public record AllocationRequest(
    List<String> groups,
    List<String> players,
    Map<String, String> selector,
    Map<String, String> labels,
    Optional<String> key,
    Optional<Duration> claimTimeout,
    Optional<String> idempotencyKey,
    Optional<Duration> emptyTimeout) {

  /**
   * Makes a request that does not end by being empty.
   *
   * @param groups server groups, in order of preference
   * @param players who is sent to the server, and may rejoin it
   * @param selector labels that the server must have
   * @param labels labels that the server has while it is allocated
   * @param key which member of an OnDemand group
   * @param claimTimeout how long the server waits for its first player
   * @param idempotencyKey what makes a repeat get the same server
   */
  public AllocationRequest(
      List<String> groups,
      List<String> players,
      Map<String, String> selector,
      Map<String, String> labels,
      Optional<String> key,
      Optional<Duration> claimTimeout,
      Optional<String> idempotencyKey) {
    this(groups, players, selector, labels, key, claimTimeout, idempotencyKey, Optional.empty());
  }

  /**
   * Starts a request.
   *
   * @param group the server group to take a server from
   * @param otherwise more groups, in order of preference
   * @return a builder, which is for one thread
   */
  public static Builder from(String group, String... otherwise) {
    return new Builder(group, otherwise);
  }

  /** Collects the parts of a request. They are checked when it is made. */
  public static final class Builder {
    private final List<String> groups = new ArrayList<>();
    private final List<String> players = new ArrayList<>();
    private final Map<String, String> selector = new HashMap<>();
    private final Map<String, String> labels = new HashMap<>();
    private Optional<String> key = Optional.empty();
    private Optional<Duration> claimTimeout = Optional.empty();
    private Optional<Duration> emptyTimeout = Optional.empty();
    private Optional<String> idempotencyKey = Optional.empty();

    private Builder(String group, String... otherwise) {
      groups.add(group);
      groups.addAll(List.of(otherwise));
    }

    /**
     * Adds players, who are sent to the server from any proxy, and may rejoin it.
     *
     * @param players names in any letter case, or UUIDs, of players who are online
     * @return this builder
     */
    public Builder players(Collection<String> players) {
      this.players.addAll(players);
      return this;
    }

    /**
     * Adds players, as {@link #players(Collection)} does.
     *
     * @param players names or UUIDs
     * @return this builder
     */
    public Builder players(String... players) {
      return players(List.of(players));
    }

    /**
     * Takes only a server that has this label, and every other one that is selected.
     *
     * @param name the label's name
     * @param value its value
     * @return this builder
     */
    public Builder select(String name, String value) {
      selector.put(name, value);
      return this;
    }

    /**
     * Puts a label on the server while it is allocated. The server can read it.
     *
     * @param name the label's name
     * @param value its value
     * @return this builder
     */
    public Builder label(String name, String value) {
      labels.put(name, value);
      return this;
    }

    /**
     * Asks an OnDemand group for its member {@code <group>-<key>}.
     *
     * @param key up to 40 lower-case letters, digits and dashes
     * @return this builder
     */
    public Builder key(String key) {
      this.key = Optional.of(key);
      return this;
    }

    /**
     * Ends the allocation and its server if nobody joins for this long, in place of one minute.
     *
     * @param timeout rounded up to whole seconds, or zero for never
     * @return this builder
     */
    public Builder claimTimeout(Duration timeout) {
      claimTimeout = Optional.of(timeout);
      return this;
    }

    /**
     * Ends the allocation and its server this long after everyone has left, in place of never.
     *
     * @param timeout rounded up to whole seconds, or zero for never
     * @return this builder
     */
    public Builder emptyTimeout(Duration timeout) {
      emptyTimeout = Optional.of(timeout);
      return this;
    }

    /**
     * Makes the request safe to repeat: a repeat gets the same server.
     *
     * @param key any text of up to 255 characters, such as the ID of your match
     * @return this builder
     */
    public Builder idempotencyKey(String key) {
      idempotencyKey = Optional.of(key);
      return this;
    }

    /**
     * Finishes the request.
     *
     * @return a request that later use of this builder does not change
     */
    public AllocationRequest build() {
      return new AllocationRequest(
          List.copyOf(groups),
          List.copyOf(players),
          Map.copyOf(selector),
          Map.copyOf(labels),
          key,
          claimTimeout,
          idempotencyKey,
          emptyTimeout);
    }
  }
}
