import { trialName } from "../../agent-protocol/canary.ts";
import { isDeliberate } from "../../agent-protocol/deliberate.ts";
import type { Trial } from "../../agent-protocol/messages.ts";
import type { ReleaseObservation } from "../../model/link/observations.ts";
import type { ReleaseTopology } from "../../model/link/topology.ts";
import { timeOf } from "../../model/resources/meta.ts";
import {
  type Evidence,
  isDoubted,
  isOnTrial,
  NO_EVIDENCE,
  type Probation,
} from "../../model/resources/release.ts";
import { withoutAddresses } from "../../model/text/addresses.ts";
import { masked } from "../../model/text/masked.ts";
import { plainText } from "../../model/text/words.ts";
import type { Moment } from "../../runtime/moment.ts";
import { SeenTexts } from "../packed/row-index.ts";
import type { Person } from "./crowd.ts";
import { type Fleet, ReleaseEvidence, type Strike } from "./evidence.ts";
import { judge } from "./verdict.ts";

const LOOK_AGAIN_MS = 250;
const DROPS_KEPT = 5;
const LONGEST_WORDS = 200;
/** The longest that probation waits for players who are being moved. */
const BRINGING_MS = 60_000;

/** Watches one release of one group, and says how many more players it may be given. */
export class Watch {
  readonly evidence = new ReleaseEvidence();
  /** Those whom Usher has sent to it, as opposed to those who came by themselves. */
  readonly brought = new Set<string>();
  /** Whether any of them is still on their way, or about to be. */
  isBringing: boolean;
  /** How many more its probation wants now. */
  places = 0;
  /** It would be rejected, if all that is being looked into were held against it. */
  isSuspect = false;
  /** What is stored of it. It goes on from what an earlier coordinator had counted. */
  private totals: Evidence;
  private readonly reached = new SeenTexts();
  private readonly dropped = new Set<string>();
  /** Those whom an earlier coordinator named among the dropped. */
  private readonly namedBefore: Set<string>;
  private rejection: ReleaseObservation["rejection"];
  private hasPassed = false;
  private openSinceMs: number | undefined;
  private lastBroughtAtMs = -Infinity;

  constructor(
    readonly group: string,
    public release: ReleaseTopology,
  ) {
    this.totals = release.evidence ?? NO_EVIDENCE;
    this.namedBefore = new Set(this.totals.drops.map(({ player }) => player));
    this.isBringing = release.movesPlayers;
  }

  /** What the agents need to know, if anything. */
  get trial(): Trial | undefined {
    const { stage, probation, canary, distrusted } = this.release;
    const isPlain = stage === "Watched" || stage === "Waiting";
    if (isPlain && !probation && distrusted.length === 0) return undefined;
    let percent = stage === "Watched" ? null : (canary?.percent ?? 0);
    if (this.places > 0) percent = 100;
    return { release: trialName(this.release), percent, permission: canary?.permission ?? "" };
  }

  /** Whether this player would add nothing by coming, or has been dropped once already. */
  hasMet(person: Person): boolean {
    return this.evidence.hasMet(person) || this.namedBefore.has(plainText(person.name));
  }

  onRelease(release: ReleaseTopology): void {
    this.release = release;
    for (const crash of release.crashes) {
      const isNew = crash.podHash === release.podHash;
      if (release.distrusted.includes(crash.podHash) || !this.evidence.noteCrash(crash, isNew))
        continue;
      if (!isNew || release.stage !== "Probation") continue;
      this.evidence.forgetWitnesses();
      this.brought.clear();
      this.isBringing = release.movesPlayers;
      this.openSinceMs = undefined;
    }
  }

  onPresent(person: Person, isNew: boolean, nowMs: number): void {
    this.evidence.notePresent(person, isNew, nowMs);
    // An earlier coordinator may have counted them.
    if (isNew && this.reached.add(person.uuid) && this.reached.size > this.totals.reached)
      this.add("reached");
  }

  onArrival(person: Person, pod: string, isNew: boolean, nowMs: number): void {
    if (isNew && this.brought.has(person.uuid) && !this.evidence.hasMet(person))
      this.lastBroughtAtMs = nowMs;
    if (isNew) this.countArrival(person);
    this.evidence.noteArrival(person, pod, isNew, nowMs);
  }

  onStrike(strike: Strike, isRoundsEnd: boolean): void {
    const { uuid, isNew, stayedMs, words } = strike;
    // A ban that meets a newcomer at the door is older than the release.
    if (stayedMs === 0 && isDeliberate(words) && !this.brought.has(uuid)) return;
    if (isNew) this.countArrival(strike);
    this.evidence.noteStrike(strike, isRoundsEnd);
  }

  onDisconnect(): void {
    this.add("disconnected");
  }

  run(fleet: Fleet, moment: Moment): void {
    const { evidence, release } = this;
    evidence.ripen(fleet, moment);
    const against = evidence.against();
    for (const strike of against) this.countDrop(strike);
    [this.places, this.hasPassed, this.rejection] = [0, false, undefined];
    this.isSuspect = release.stage === "Rejected" && fleet.freshPods > 0;
    if (!release.probation || !isOnTrial(release)) return;

    const reason = judge(evidence.record(against, fleet.freshPods));
    if (reason) {
      const pod = against.at(-1)?.pod ?? evidence.lastCrash?.pod ?? "";
      const crash = evidence.crashOf(pod);
      this.rejection = { reason: crash ? `${reason}; ${pod} ${crash.message}` : reason, pod };
    }
    const feared = () =>
      judge(evidence.record(evidence.against({ withUnripe: true }), fleet.freshPods));
    this.isSuspect = Boolean(reason ?? (!evidence.isSettled && feared()));
    const isOpen = release.stage === "Probation" && fleet.isOpen;
    this.openSinceMs = isOpen ? (this.openSinceMs ?? moment.nowMs) : undefined;
    if (this.openSinceMs !== undefined && !this.isSuspect)
      this.runProbation(release.probation, this.openSinceMs, moment);
  }

  /** Undefined while there is nothing to say. */
  observe(): ReleaseObservation | undefined {
    const { group, release, totals, hasPassed, rejection } = this;
    if (!rejection && !hasPassed && totals === NO_EVIDENCE) return undefined;
    return { group, number: release.number, evidence: totals, hasPassed, rejection };
  }

  private runProbation({ players, seconds }: Probation, sinceMs: number, moment: Moment): void {
    const { evidence, totals } = this;
    const { isSettled } = evidence;
    const watchedMs = seconds * 1000;
    // One at a time, so that a doubt costs no more players than it must.
    const wantsAnother =
      isSettled &&
      isDoubted(totals) &&
      (totals.dropped === totals.reached || moment.reached(evidence.lastArrivalAtMs + watchedMs));
    const met = Math.max(evidence.players, Math.min(totals.dropped, this.namedBefore.size));
    this.places = Math.max(players - met, Number(wantsAnother));
    const awaitsAny = this.places > 0 && this.isBringing && !moment.reached(sinceMs + BRINGING_MS);
    // Whether anyone is still to come is found out after this, for the next pass.
    if (awaitsAny) moment.wakeAt(moment.nowMs + LOOK_AGAIN_MS);
    const isWatched = moment.reached(Math.max(sinceMs, this.lastBroughtAtMs) + watchedMs);
    this.hasPassed = isWatched && isSettled && !awaitsAny && !isDoubted(totals);
  }

  private countArrival({ uuid, name }: Person): void {
    const isNamed = this.namedBefore.size > 0 && this.namedBefore.has(plainText(name));
    if (!isNamed && this.reached.add(uuid)) this.add("reached");
  }

  private countDrop({ uuid, name, atMs, pod, words }: Strike): void {
    if (this.dropped.has(uuid)) return;
    this.dropped.add(uuid);
    const player = plainText(name);
    if (this.namedBefore.has(player)) return;
    const quoted = Array.from(withoutAddresses(masked(plainText(words))))
      .slice(0, LONGEST_WORDS)
      .join("");
    const drops = [...this.totals.drops, { player, at: timeOf(atMs), pod, words: quoted }];
    this.totals = { ...this.totals, drops: drops.slice(-DROPS_KEPT) };
    this.add("dropped");
    if (isDeliberate(words)) this.add("banned");
  }

  private add(count: Exclude<keyof Evidence, "drops">): void {
    this.totals = { ...this.totals, [count]: this.totals[count] + 1 };
  }
}
