import type { Notice } from "../../../cluster/events.ts";
import type { PlayerCount } from "../../../model/link/observations.ts";
import type { Stored } from "../../../model/resources/meta.ts";
import { oneLine, plural } from "../../../model/text/words.ts";
import type { Moment } from "../../../runtime/moment.ts";
import { warning } from "../plan.ts";
import type { Seen } from "../snapshot.ts";

/** Time for every agent to find a coordinator that has just come back. */
const RECONNECT_MS = 10_000;
/** Time to move players whose deadline passed while nobody could. */
const CATCH_UP_MS = 45_000;

/**
 * Whether a deadline that disconnects players is to be enforced now. It waits for the coordinator:
 * without one nobody is being moved, and nobody who is lost could be named.
 */
export function isPastDeadline(
  deadlineMs: number,
  players: PlayerCount,
  seen: Seen | undefined,
  moment: Moment,
): boolean {
  if (!moment.reached(deadlineMs) || !seen) return false;
  if (seen.sinceMs > deadlineMs) return moment.reached(seen.sinceMs + CATCH_UP_MS);
  return players !== "unknown" || moment.reached(seen.sinceMs + RECONNECT_MS);
}

/** Whoever is in transit is left to the ledger, which sees them land or counts them as lost. */
export function deadlineNotice(
  about: Stored,
  member: { name: string; players: PlayerCount; seen?: { connected?: number } },
  names: string[],
): Notice | undefined {
  const { name, players, seen } = member;
  const count = seen?.connected ?? (players === "unknown" ? names.length : players);
  if (count === 0 && players !== "unknown") return undefined;
  const howMany = players === "unknown" ? "an unknown number of players" : plural(count, "player");
  const more = count > names.length ? ` and ${count - names.length} more` : "";
  const who = names.length > 0 ? `: ${oneLine(names.join(", "))}${more}` : "";
  const message = `${name} was stopped at its deadline with ${howMany} on it${who}`;
  return warning(about, "DrainDeadline", message);
}
