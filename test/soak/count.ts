// Holds Usher's count against the clients'. A coordinator counts in memory, from when it starts to
// lead, so each is judged by the last list that it gave, and only for the time that it vouched for.
import type { Disconnect, DisconnectsView } from "../../model/api/disconnects.ts";

/** The end of a connection, as its client and its front end saw it. */
export interface Exit {
  player: string;
  /** `refused`: a join that reached no server. */
  how: "quit" | "refused" | "dropped" | "dropped in a transfer";
  atMs: number;
  proxy: string;
  /** The proxy of the connection before. */
  cameFrom?: string;
  server: string;
  words: string;
}

export interface Reading {
  view: DisconnectsView;
  /** When it was asked for. */
  atMs: number;
}

export interface Verdict {
  counted: Exit[];
  /** In a blind spot, or at a time that no coordinator answers for. */
  unknown: Exit[];
  /** Not listed by a coordinator that claimed to know. */
  missed: Exit[];
  /** Quits and failed joins that a proxy died without reporting, and that are listed as its losses. */
  presumed: Exit[];
  /** Listed, though no client saw it, or listed twice. */
  invented: Disconnect[];
}

/** A silent proxy is noticed within 10 s, and a transfer is given up after 60 s. */
const KNOWN_WITHIN_MS = { dropped: 15_000, "dropped in a transfer": 75_000 };
/** Usher dates a loss from when the proxy fell silent, and a client waits 30 s longer. */
const DATED_WITHIN_MS = 45_000;
/** Longer than the soak cuts an agent off for. */
const UNREPORTED_MS = 25_000;

export function isDrop({ how }: Exit): boolean {
  return how in KNOWN_WITHIN_MS;
}

/** From when on a list that lacks this drop is wrong. */
export function dueAtMs({ how, atMs }: Exit): number {
  return atMs + (KNOWN_WITHIN_MS[how] ?? 0);
}

/** Takes the last reading of each coordinator, and when each dead proxy was killed or frozen. */
export function judgeCount(
  exits: Exit[],
  readings: Reading[],
  diedAtMs: Map<string, number>,
): Verdict {
  const drops = exits.filter(isDrop);
  const unreported = exits.filter(
    (exit) => !isDrop(exit) && exit.atMs >= (diedAtMs.get(exit.proxy) ?? Infinity) - UNREPORTED_MS,
  );
  const listed = new Set<Exit>();
  const invented: Disconnect[] = [];
  for (const { view } of readings) {
    // An agent repeats to the next coordinator what the last did not confirm, so each may list it.
    const unmatched = new Set([...drops, ...unreported]);
    for (const entry of view.disconnects) {
      const exit = [...unmatched].find((each) => isAbout(entry, each));
      if (!exit) invented.push(entry);
      else if (unmatched.delete(exit)) listed.add(exit);
    }
  }
  const unlisted = drops.filter((drop) => !listed.has(drop));
  const isMissed = (drop: Exit) => readings.some((reading) => vouchesFor(reading, drop));
  return {
    counted: drops.filter((drop) => listed.has(drop)),
    unknown: unlisted.filter((drop) => !isMissed(drop)),
    missed: unlisted.filter(isMissed),
    presumed: unreported.filter((exit) => listed.has(exit)),
    invented,
  };
}

function isAbout({ player, proxy, at, cause }: Disconnect, exit: Exit): boolean {
  const isOfTransfer = exit.how === "dropped in a transfer";
  return (
    player === exit.player &&
    (proxy === exit.proxy || (isOfTransfer && proxy === exit.cameFrom)) &&
    (isDrop(exit) || cause === "ProxyLost") &&
    Math.abs(Date.parse(at) - exit.atMs) <= DATED_WITHIN_MS
  );
}

function vouchesFor({ view, atMs }: Reading, drop: Exit): boolean {
  const isBlind = view.blindSpots.some(
    ({ proxy, from, until }) =>
      proxy === drop.proxy &&
      Date.parse(from) <= drop.atMs &&
      drop.atMs <= (until === null ? Infinity : Date.parse(until)),
  );
  return Date.parse(view.since) <= drop.atMs && atMs >= dueAtMs(drop) && !isBlind;
}
