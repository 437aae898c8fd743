package cloud.usher.api;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One entry of a group's history.
 *
 * @param number counted from 1 in each group
 * @param stage Waiting, Canary, Probation, Watched, Good, Rejected or Replaced
 * @param at when the edit was seen
 * @param by who made it, if that is known
 * @param changes what differs from the release before
 * @param reached how many players came to it while it was watched
 * @param dropped how many of those it kicked, refused or lost
 * @param disconnected how many players it or its roll put off the network
 * @param rejection why it was rejected
 */
public record Release(
    int number,
    String stage,
    Instant at,
    Optional<String> by,
    List<String> changes,
    int reached,
    int dropped,
    int disconnected,
    Optional<String> rejection) {}
