// What has befallen the players of a group's new release, and of its old ones, of late.
import { isDeliberate } from "../../agent-protocol/deliberate.ts";
import type { Crash } from "../../model/link/topology.ts";
import type { Moment } from "../../runtime/moment.ts";
import { Crowd, type Person } from "./crowd.ts";
import type { Record } from "./verdict.ts";

/** Over days, a tenth of any crowd loses its connection. */
export const REMEMBERED_MS = 600_000;
/** Time for a server that put its players out to show that it is stopping, and for an outage to reach the old release. */
export const RIPE_MS = 2_500;
const ROUND = { leastMs: 15_000, endsWithinMs: 1_000 };
/** One crash counts only on the heels of an arrival, and while the release has had few players. */
const EARLY_CRASH = { withinMs: 3_000, players: 10 };
/** Pods that end together have lost their node. */
const SAME_CRASH_MS = 5_000;
/** An address with this many of a group's accounts is a front end that hides theirs. */
const FRONT_END = { accounts: 10, share: 0.9 };
const OUTAGE_SHARE = 0.15;
/** Players who are put out together. An outage may reach one pod a while after another. */
const SWEEP = { players: 3, withinMs: 1_000, spreadsMs: 60_000 };
const MOST_STRIKES = 5_000;

/** A group's pods, as far as its watch is concerned. */
export interface Fleet {
  freshPods: number;
  /** The new release can be sent its first players. */
  isOpen: boolean;
  isOfServers: boolean;
  /** Its servers may play rounds, which no fallback does. */
  hasRounds(): boolean;
  isUp(pod: string): boolean;
  /** How many are on the old release now. */
  oldPlayers(): number;
}

/** A kick, a refusal or a lost connection. */
export interface Strike extends Person {
  pod: string;
  isNew: boolean;
  atMs: number;
  words: string;
  stayedMs: number;
  ripeAtMs: number;
}

interface Entry extends Strike {
  /** Fallen: its pod has ended since. Excused: it was a round's end or an outage. */
  state: "unripe" | "counted" | "fallen" | "excused";
  followsArrival: boolean;
}

export class ReleaseEvidence {
  lastArrivalAtMs = -Infinity;
  private readonly fresh = new Crowd();
  private readonly old = new Crowd();
  private readonly oldJoins = new Crowd();
  private readonly arrivalsAtMs = new Map<string, number>();
  private readonly crashes = new Map<string, Crash & { isNew: boolean; counts: boolean }>();
  private strikes: Entry[] = [];

  get players(): number {
    return this.fresh.tally([], this.hidesAddresses).players;
  }

  get isSettled(): boolean {
    return this.strikes.every(({ state }) => state !== "unripe");
  }

  get hidesAddresses(): boolean {
    const crowd = this.fresh.accounts > this.old.accounts ? this.fresh : this.old;
    const { accounts, addresses } = crowd;
    const least = Math.max(FRONT_END.accounts, FRONT_END.share * accounts);
    return addresses - 1 <= accounts - least && crowd.largestHousehold >= least;
  }

  get lastCrash(): Crash | undefined {
    return [...this.crashes.values()].findLast(({ isNew, counts }) => isNew && counts);
  }

  crashOf(pod: string): Crash | undefined {
    return this.crashes.get(pod);
  }

  /** Whether this player would add nothing by coming. */
  hasMet({ uuid, address }: Pick<Person, "uuid" | "address">): boolean {
    return this.fresh.hasAccount(uuid) || (this.fresh.hasAddress(address) && !this.hidesAddresses);
  }

  notePresent(person: Person, isNew: boolean, nowMs: number): void {
    (isNew ? this.fresh : this.old).add(person, nowMs);
  }

  noteArrival(person: Person, pod: string, isNew: boolean, nowMs: number): void {
    this.notePresent(person, isNew, nowMs);
    if (!isNew) return this.oldJoins.add(person, nowMs);
    this.lastArrivalAtMs = nowMs;
    if (this.fresh.accounts <= EARLY_CRASH.players) this.arrivalsAtMs.set(pod, nowMs);
  }

  noteStrike(strike: Strike, isRoundsEnd: boolean): void {
    const { pod, isNew, atMs, stayedMs } = strike;
    if (stayedMs === 0) this.noteArrival(strike, pod, isNew, atMs);
    else this.notePresent(strike, isNew, atMs);
    const state = isNew ? (isRoundsEnd ? "excused" : "unripe") : "counted";
    const entry = { ...strike, state, followsArrival: this.followsArrival(pod, atMs) } as const;
    if (this.strikes.push(entry) > MOST_STRIKES) this.strikes.shift();
  }

  /** Returns whether it is news. A clean exit is a round's end, unless someone had only just come. */
  noteCrash(crash: Crash, isNew: boolean): boolean {
    if (this.crashes.has(crash.pod)) return false;
    const counts = crash.how !== "Stopped" || this.followsArrival(crash.pod, crash.atMs);
    this.crashes.set(crash.pod, { ...crash, isNew, counts });
    return true;
  }

  /** Their pod has ended, so they have shown nothing, and may be asked again. */
  forgetWitnesses(): void {
    this.fresh.keepOnly(this.against());
  }

  ripen(fleet: Fleet, moment: Moment): void {
    for (const strike of this.strikes) {
      if (strike.state !== "unripe" || !moment.reached(strike.ripeAtMs)) continue;
      const isExcused = () =>
        (fleet.hasRounds() && this.isRoundsEnd(strike)) || this.isOutage(strike, fleet);
      if (fleet.isUp(strike.pod)) strike.state = isExcused() ? "excused" : "counted";
      else strike.state = "fallen";
    }
  }

  forget(beforeMs: number): void {
    for (const crowd of [this.fresh, this.old, this.oldJoins]) crowd.forget(beforeMs);
    this.strikes = this.strikes.filter(({ atMs }) => atMs >= beforeMs);
    for (const crash of this.crashes.values()) if (crash.atMs < beforeMs) crash.counts = false;
  }

  /** Those against the new release. Whoever the old one dropped too speaks against neither. */
  against({ withUnripe = false } = {}): Strike[] {
    const { sweeps, singly } = this.byOld();
    const alsoByOld = new Set(singly.map(({ uuid }) => uuid));
    const byNew = this.strikes.filter(({ isNew }) => isNew);
    const swept = sweptAmong(sweeps.length > 0 ? byNew : []);
    return byNew.filter((strike) => {
      const { uuid, state, followsArrival, pod, atMs } = strike;
      const isNear = (sweep: Strike) => Math.abs(sweep.atMs - atMs) <= SWEEP.spreadsMs;
      if (alsoByOld.has(uuid) || (swept.has(strike) && sweeps.some(isNear))) return false;
      if (followsArrival && this.crashes.get(pod)?.how === "Crashed") return true;
      return state === "counted" || (withUnripe && state === "unripe");
    });
  }

  record(against: Strike[], freshPods: number): Record {
    const byAccount = this.hidesAddresses;
    const byOld = this.byOld().singly;
    const crashes = [...this.crashes.values()]
      .filter(({ counts }) => counts)
      .toSorted((a, b) => a.atMs - b.atMs);
    const fresh = crashes
      .filter(({ isNew }) => isNew)
      .filter(
        ({ atMs }, index, all) => atMs - (all[index - 1]?.atMs ?? -Infinity) >= SAME_CRASH_MS,
      );
    const bans = against.filter(({ words }) => isDeliberate(words));
    return {
      fresh: this.fresh.tally(against, byAccount),
      banned: this.fresh.tally(bans, byAccount).dropped,
      old: this.old.tally(byOld, byAccount),
      oldJoins: this.oldJoins.tally(byOld, byAccount),
      crashes: {
        fresh: fresh.length,
        old: crashes.filter(({ isNew }) => !isNew).length,
        freshPods,
      },
    };
  }

  /** A sweep of the old release answers for a sweep of the new one, and not for ten minutes of drops. */
  private byOld(): { sweeps: Strike[]; singly: Strike[] } {
    const all = this.strikes.filter(({ isNew }) => !isNew);
    const swept = sweptAmong(all.filter(({ stayedMs }) => stayedMs > 0));
    return { sweeps: [...swept], singly: all.filter((strike) => !swept.has(strike)) };
  }

  private followsArrival(pod: string, atMs: number): boolean {
    return atMs - (this.arrivalsAtMs.get(pod) ?? -Infinity) < EARLY_CRASH.withinMs;
  }

  /** The old release put out a good share of the players that it had just then. */
  private isOutage({ atMs }: Entry, fleet: Fleet): boolean {
    const alike = this.strikes.filter((one) => !one.isNew && Math.abs(one.atMs - atMs) <= RIPE_MS);
    return alike.length > 0 && alike.length >= OUTAGE_SHARE * (alike.length + fleet.oldPlayers());
  }

  /** They were put out together with others, one of whom had been there for a while. */
  private isRoundsEnd({ pod, atMs }: Entry): boolean {
    const batch = this.strikes.filter(
      (one) => one.pod === pod && Math.abs(one.atMs - atMs) <= ROUND.endsWithinMs,
    );
    return batch.length > 1 && batch.some(hasPlayedRound);
  }
}

function sweptAmong(strikes: Strike[]): Set<Strike> {
  const sorted = strikes.toSorted((a, b) => a.atMs - b.atMs);
  return new Set(
    sorted.flatMap(({ atMs }, index) => {
      const run = sorted.slice(index, index + SWEEP.players);
      return (run[SWEEP.players - 1]?.atMs ?? Infinity) - atMs <= SWEEP.withinMs ? run : [];
    }),
  );
}

export function hasPlayedRound({ stayedMs }: Pick<Strike, "stayedMs">): boolean {
  return stayedMs >= ROUND.leastMs;
}
