// What has befallen the players of a group's new release, and of its old ones, of late.
import type { Crash } from "../../model/link/topology.ts";
import type { Moment } from "../../runtime/moment.ts";
import type { Record, Tally } from "./verdict.ts";

/** Over days, a tenth of any crowd loses its connection. */
export const REMEMBERED_MS = 600_000;
/** Time for a server that put its players out to show that it is stopping, and for an outage to reach the old release. */
export const RIPE_MS = 2_500;
const ROUND = { leastMs: 30_000, endsWithinMs: 1_000 };
/** One crash counts only on the heels of an arrival, and while the release has had few players. */
const EARLY_CRASH = { withinMs: 3_000, players: 10 };
/** Pods that end together have lost their node. */
const SAME_CRASH_MS = 5_000;
/** This many accounts on a network's only address are behind a front end that hides theirs. */
const CROWD = 10;
const OUTAGE_SHARE = 0.15;
const MOST_STRIKES = 5_000;

/** A group's pods, as far as its watch is concerned. */
export interface Fleet {
  freshPods: number;
  /** The new release can be sent its first players. */
  isOpen: boolean;
  isUp(pod: string): boolean;
  /** How many are on the old release now. */
  oldPlayers(): number;
  isOfServers: boolean;
}

export interface Person {
  uuid: string;
  name: string;
  address: string;
}

/** A kick, a refusal or a lost connection. */
export interface Strike extends Person {
  pod: string;
  isNew: boolean;
  atMs: number;
  words: string;
  stayedMs: number;
}

interface Entry extends Strike {
  /** Fallen: its pod has ended since. Excused: it was a round's end or an outage. */
  state: "unripe" | "counted" | "fallen" | "excused";
  followsArrival: boolean;
}

class Crowd {
  readonly accounts = new Map<string, number>();
  readonly addresses = new Map<string, number>();

  add({ uuid, address }: Person, nowMs: number): void {
    this.accounts.set(uuid, nowMs);
    this.addresses.set(address, nowMs);
  }

  forget(beforeMs: number): void {
    for (const seen of [this.accounts, this.addresses])
      for (const [key, atMs] of seen) if (atMs < beforeMs) seen.delete(key);
  }
}

export class ReleaseEvidence {
  /** How many accounts have come to the new release. */
  reached = 0;
  lastArrivalAtMs = -Infinity;
  private readonly fresh = new Crowd();
  private readonly old = new Crowd();
  private readonly oldJoins = new Crowd();
  private readonly arrivalsAtMs = new Map<string, number>();
  private readonly crashes = new Map<string, Crash & { isNew: boolean }>();
  private strikes: Entry[] = [];

  get players(): number {
    return this.sizeOf(this.fresh.accounts.size, this.fresh.addresses.size);
  }

  get unripe(): Strike[] {
    return this.strikes.filter(({ state }) => state === "unripe");
  }

  /** Whether this player would add nothing by coming. */
  hasMet({ uuid, address }: Pick<Person, "uuid" | "address">): boolean {
    return (
      this.fresh.accounts.has(uuid) || (!this.hidesAddresses && this.fresh.addresses.has(address))
    );
  }

  get hidesAddresses(): boolean {
    const { fresh, old } = this;
    if (fresh.addresses.size > 1 || old.addresses.size > 1) return false;
    const addresses = new Set([...fresh.addresses.keys(), ...old.addresses.keys()]);
    return addresses.size === 1 && Math.max(fresh.accounts.size, old.accounts.size) >= CROWD;
  }

  notePresent(person: Person, isNew: boolean, nowMs: number): void {
    if (isNew && !this.fresh.accounts.has(person.uuid)) this.reached++;
    (isNew ? this.fresh : this.old).add(person, nowMs);
  }

  noteArrival(person: Person, pod: string, isNew: boolean, nowMs: number): void {
    this.notePresent(person, isNew, nowMs);
    if (!isNew) return this.oldJoins.add(person, nowMs);
    this.lastArrivalAtMs = nowMs;
    if (this.reached <= EARLY_CRASH.players) this.arrivalsAtMs.set(pod, nowMs);
  }

  noteStrike(strike: Strike, isRoundsEnd: boolean): void {
    const { pod, isNew, atMs, stayedMs } = strike;
    if (stayedMs === 0) this.noteArrival(strike, pod, isNew, atMs);
    else this.notePresent(strike, isNew, atMs);
    const followsArrival = atMs - (this.arrivalsAtMs.get(pod) ?? -Infinity) < EARLY_CRASH.withinMs;
    const state = isNew ? (isRoundsEnd ? "excused" : "unripe") : "counted";
    if (this.strikes.push({ ...strike, state, followsArrival }) > MOST_STRIKES)
      this.strikes.shift();
  }

  noteCrash(crash: Crash, isNew: boolean): void {
    this.crashes.set(crash.pod, { ...crash, isNew });
  }

  ripen(fleet: Fleet, moment: Moment): void {
    for (const strike of this.strikes) {
      if (strike.state !== "unripe" || !moment.reached(strike.atMs + RIPE_MS)) continue;
      const isExcused = () =>
        (fleet.isOfServers && this.isRoundsEnd(strike)) || this.isOutage(strike, fleet);
      if (fleet.isUp(strike.pod)) strike.state = isExcused() ? "excused" : "counted";
      else strike.state = "fallen";
    }
  }

  forget(beforeMs: number): void {
    for (const crowd of [this.fresh, this.old, this.oldJoins]) crowd.forget(beforeMs);
    this.strikes = this.strikes.filter(({ atMs }) => atMs >= beforeMs);
    for (const [pod, { atMs }] of this.crashes) if (atMs < beforeMs) this.crashes.delete(pod);
  }

  /** Those against the new release. Whoever the old one dropped too speaks against neither. */
  against({ withUnripe = false } = {}): Strike[] {
    const alsoByOld = new Set(this.strikes.flatMap(({ isNew, uuid }) => (isNew ? [] : uuid)));
    return this.strikes.filter(({ isNew, uuid, state, followsArrival, pod }) => {
      if (!isNew || alsoByOld.has(uuid)) return false;
      if (followsArrival && this.crashes.get(pod)?.wasKilled === false) return true;
      return state === "counted" || (withUnripe && state === "unripe");
    });
  }

  get lastCrash(): Crash | undefined {
    return [...this.crashes.values()].findLast(({ isNew }) => isNew);
  }

  crashOf(pod: string): Crash | undefined {
    return this.crashes.get(pod);
  }

  record(against: Strike[], freshPods: number): Record {
    const byOld = this.strikes.filter(({ isNew }) => !isNew);
    const ofJoins = byOld.filter(({ uuid }) => this.oldJoins.accounts.has(uuid));
    const crashes = [...this.crashes.values()].toSorted((a, b) => a.atMs - b.atMs);
    const fresh = crashes
      .filter(({ isNew }) => isNew)
      .filter(
        ({ atMs }, index, all) => atMs - (all[index - 1]?.atMs ?? -Infinity) >= SAME_CRASH_MS,
      );
    return {
      fresh: this.tally(this.fresh, against),
      old: this.tally(this.old, byOld),
      oldJoins: this.tally(this.oldJoins, ofJoins),
      crashes: {
        fresh: fresh.length,
        old: crashes.filter(({ isNew }) => !isNew).length,
        freshPods,
      },
    };
  }

  private tally({ accounts, addresses }: Crowd, strikes: Strike[]): Tally {
    const distinct = (key: "uuid" | "address") =>
      new Set(strikes.map((strike) => strike[key])).size;
    return {
      players: this.sizeOf(accounts.size, addresses.size),
      dropped: this.sizeOf(distinct("uuid"), distinct("address")),
    };
  }

  private sizeOf(accounts: number, addresses: number): number {
    return this.hidesAddresses ? accounts : Math.min(accounts, addresses);
  }

  /** The old release put out a good share of the players that it had just then. */
  private isOutage({ atMs }: Entry, fleet: Fleet): boolean {
    const alike = this.strikes.filter((one) => !one.isNew && Math.abs(one.atMs - atMs) <= RIPE_MS);
    return alike.length > 0 && alike.length >= OUTAGE_SHARE * (alike.length + fleet.oldPlayers());
  }

  /** They had been there for a while, and were put out together with another. */
  private isRoundsEnd(strike: Entry): boolean {
    const isWith = (other: Entry) =>
      other !== strike &&
      other.pod === strike.pod &&
      Math.abs(other.atMs - strike.atMs) <= ROUND.endsWithinMs;
    return hasPlayedRound(strike) && this.strikes.some(isWith);
  }
}

export function hasPlayedRound({ stayedMs }: Pick<Strike, "stayedMs">): boolean {
  return stayedMs >= ROUND.leastMs;
}
