// Is a new release worse for its players than the old one?
import { plural } from "../../model/text/words.ts";

export interface Tally {
  players: number;
  dropped: number;
}

/** Over the same time, with each account and each address counted once. */
export interface Record {
  fresh: Tally;
  old: Tally;
  /** Those of `old` who joined it in that time. Whoever sits still meets no fault of a login. */
  oldJoins: Tally;
  crashes: { fresh: number; old: number; freshPods: number };
}

/** Doubtful: too few have come to tell, and at least half of them were dropped. */
export type Verdict = { is: "Sound" | "Doubtful" } | { is: "Rejected"; reason: string };

export function judge({ fresh, old, oldJoins, crashes }: Record): Verdict {
  const { players, dropped } = fresh;
  // A drop in twenty, or one refusal, is everyday life and no sign of an outage.
  const oldShare = Math.max(
    shareOf(old) - 0.05,
    shareOf({ ...oldJoins, dropped: oldJoins.dropped - 1 }),
  );
  const excess = dropped - 2 * oldShare * players;
  const hasDroppedAll = dropped >= 2 && excess > players - 0.5;
  if (hasDroppedAll || excess > 2 + players / 10) {
    const before = old.players > 0 ? `, and the old one ${old.dropped} of ${old.players}` : "";
    return {
      is: "Rejected",
      reason: `it dropped ${dropped} of ${plural(players, "player")}${before}`,
    };
  }
  if (crashes.fresh >= 2 && crashes.fresh > 2 * crashes.old + crashes.freshPods / 5)
    return {
      is: "Rejected",
      reason: `${crashes.fresh} of its pods crashed, and ${crashes.old} of the old ones`,
    };
  return { is: excess > 0 && dropped * 2 >= players ? "Doubtful" : "Sound" };
}

function shareOf({ players, dropped }: Tally): number {
  return players > 0 ? Math.max(0, dropped) / players : 0;
}
