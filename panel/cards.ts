// The cheap half of a board: the groups and members that one viewer is shown.
import {
  type Group,
  isBusy,
  type Member,
  pick,
  playersText,
  remarksOf,
  takesPlayers,
  tallyPhases,
  urgencyOf,
} from "../view/outline.ts";
import { plural } from "../model/text/words.ts";
import type { Card, Shown, Side, Tile } from "./board.ts";
import { keyOf, type Survey } from "./survey.ts";

const GROUPS_SHOWN = 30;
const MEMBERS_SHOWN = 12;
const MEMBERS_SHOWN_WHEN_OPEN = 240;

export interface Focus {
  /** Part of the name of a group, a member or an allocation, or else a phase. */
  find?: string;
  /** The key of the one group that shows more of its members. */
  open?: string;
}

export function cardsOf({ groups, nowMs }: Survey, { find = "", open }: Focus): Shown<Card> {
  const sought = find.trim().toLowerCase();
  const fits = (named?: { name: string }) => named?.name.includes(sought) === true;
  const found = groups.flatMap((group) => {
    if (fits(group)) return { group, members: group.members };
    const members = group.members.filter(
      (member) => fits(member) || fits(member.allocation) || member.phase.toLowerCase() === sought,
    );
    return members.length > 0 ? { group, members } : [];
  });
  const busy = new Set(groups.filter(isBusy));
  const { shown, hidden } = pick(found, GROUPS_SHOWN, ({ group }) => Number(busy.has(group)));
  const items = shown.map(({ group, members }): Card => {
    const key = keyOf(group);
    const limit = key === open ? MEMBERS_SHOWN_WHEN_OPEN : MEMBERS_SHOWN;
    const old = members.filter(({ stale }) => stale);
    const current = members.filter(({ stale }) => !stale);
    const sides: Side[] =
      old.length === 0
        ? [sideOf(members, limit, nowMs)]
        : [
            { age: "old", ...sideOf(old, limit / 2, nowMs) },
            { age: "new", ...sideOf(current, limit / 2, nowMs) },
          ];
    return { key, name: group.name, summary: summaryOf(group), sides };
  });
  return { items, more: hidden.length };
}

function summaryOf({ role, members, players }: Group): string {
  const allocated = members.filter(({ allocation }) => allocation).length;
  const asleep = members.filter(({ phase }) => phase === "Sleeping").length;
  return [
    plural(members.length, role, role === "proxy" ? "proxies" : "servers"),
    allocated > 0 && `${allocated} allocated`,
    asleep > 0 && `${asleep} asleep`,
    playersText(players),
  ]
    .filter(Boolean)
    .join(" · ");
}

function sideOf(members: Member[], limit: number, nowMs: number): Side {
  const { shown, hidden } = pick(members, limit, urgencyOf);
  return {
    tiles: shown.map((member) => tileOf(member, nowMs)),
    rest: hidden.length > 0 ? `${hidden.length} more: ${tallyPhases(hidden)}` : undefined,
  };
}

function tileOf(member: Member, nowMs: number): Tile {
  const { name, phase, players, slots } = member;
  const seats = takesPlayers(member) && { players, slots };
  return { name, phase, ...seats, remarks: remarksOf(member, nowMs) };
}
