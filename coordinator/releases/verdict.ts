// Is a new release worse for its players than the old one?
import { plural } from "../../model/text/words.ts";

export interface Tally {
  players: number;
  /** An address counts by the share of its accounts that were dropped. */
  dropped: number;
}

/** Over the same time, with each account and each address counted once. */
export interface Record {
  fresh: Tally;
  /** How many of its drops read as bans. */
  banned: number;
  old: Tally;
  /** Those of `old` who joined it in that time. Whoever sits still meets no fault of a login. */
  oldJoins: Tally;
  crashes: { fresh: number; old: number; freshPods: number };
}

/** Why the release is rejected, if it is. */
export function judge({ fresh, banned, old, oldJoins, crashes }: Record): string | undefined {
  const { players, dropped } = fresh;
  // A drop in twenty, or one refusal, is everyday life and no sign of an outage.
  const oldShare = Math.max(
    shareOf(old) - 0.05,
    shareOf({ ...oldJoins, dropped: oldJoins.dropped - 1 }),
  );
  const excess = dropped - 2 * oldShare * players;
  const hasDroppedAll = players >= 2 && excess - banned > players - 0.5;
  if (hasDroppedAll || excess > 2 + players / 10) {
    const before =
      old.players > 0 ? `, and the old one ${Math.round(old.dropped)} of ${old.players}` : "";
    return `it dropped ${Math.round(dropped)} of ${plural(players, "player")}${before}`;
  }
  if (crashes.fresh >= 2 && crashes.fresh > 2 * crashes.old + crashes.freshPods / 5)
    return `${crashes.fresh} of its pods ended, and ${crashes.old} of the old ones`;
  return undefined;
}

function shareOf({ players, dropped }: Tally): number {
  return players > 0 ? Math.max(0, dropped) / players : 0;
}
