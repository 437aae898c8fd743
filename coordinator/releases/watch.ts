import { trialName } from "../../agent-protocol/canary.ts";
import type { Trial } from "../../agent-protocol/messages.ts";
import type { ReleaseObservation } from "../../model/link/observations.ts";
import type { ReleaseTopology } from "../../model/link/topology.ts";
import { timeOf } from "../../model/resources/meta.ts";
import { type Drop, type Evidence, isOnTrial, NO_EVIDENCE } from "../../model/resources/release.ts";
import { masked } from "../../model/text/masked.ts";
import { plainText } from "../../model/text/words.ts";
import type { Moment } from "../../runtime/moment.ts";
import { type Fleet, type Person, ReleaseEvidence, type Strike } from "./evidence.ts";
import { judge, type Verdict } from "./verdict.ts";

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
  disconnected = 0;
  private readonly before: Evidence;
  private readonly dropped = new Map<string, Drop>();
  private verdict: Verdict = { is: "Sound" };
  private blamed = "";
  private hasPassed = false;
  private openSinceMs: number | undefined;
  private lastBroughtAtMs = -Infinity;

  constructor(
    readonly group: string,
    public release: ReleaseTopology,
  ) {
    this.before = release.evidence ?? NO_EVIDENCE;
    this.isBringing = release.movesPlayers;
  }

  /** What the agents need to know, if anything. */
  get trial(): Trial | undefined {
    const { stage, probation, canary } = this.release;
    if (!probation && (stage === "Watched" || stage === "Waiting")) return undefined;
    let percent = stage === "Watched" ? null : (canary?.percent ?? 0);
    if (this.places > 0) percent = 100;
    return { release: trialName(this.release), percent, permission: canary?.permission ?? "" };
  }

  onArrival(person: Person, pod: string, isNew: boolean, nowMs: number): void {
    if (isNew && this.brought.has(person.uuid) && !this.evidence.hasMet(person))
      this.lastBroughtAtMs = nowMs;
    this.evidence.noteArrival(person, pod, isNew, nowMs);
  }

  run(fleet: Fleet, moment: Moment): void {
    const { evidence, release } = this;
    evidence.ripen(fleet, moment);
    const against = evidence.against();
    for (const strike of against)
      if (!this.dropped.has(strike.uuid)) this.dropped.set(strike.uuid, this.dropOf(strike));
    const { probation } = release;
    [this.places, this.hasPassed] = [0, false];
    this.isSuspect = release.stage === "Rejected" && fleet.freshPods > 0;
    if (!probation || !isOnTrial(release)) return;

    const record = evidence.record(against, fleet.freshPods);
    this.verdict = judge(record);
    this.blamed = against.at(-1)?.pod ?? evidence.lastCrash?.pod ?? "";
    const isSettled = evidence.unripe.length === 0;
    const feared = isSettled
      ? this.verdict
      : judge(evidence.record(evidence.against({ withUnripe: true }), fleet.freshPods));
    this.isSuspect = feared.is === "Rejected";
    this.openSinceMs =
      release.stage === "Probation" && fleet.isOpen
        ? (this.openSinceMs ?? moment.nowMs)
        : undefined;
    if (this.openSinceMs === undefined || this.isSuspect) return;

    const watchedMs = probation.seconds * 1000;
    const { players, dropped } = record.fresh;
    // One at a time, so that a doubt costs no more players than it must.
    const wantsAnother =
      isSettled &&
      this.verdict.is === "Doubtful" &&
      (dropped === players || moment.reached(evidence.lastArrivalAtMs + watchedMs));
    this.places = Math.max(probation.players - players, Number(wantsAnother));
    const awaitsAny =
      this.places > 0 && this.isBringing && !moment.reached(this.openSinceMs + BRINGING_MS);
    // Whether anyone is still to come is found out after this, for the next pass.
    if (awaitsAny) moment.wakeAt(moment.nowMs + LOOK_AGAIN_MS);
    const isWatched = moment.reached(Math.max(this.openSinceMs, this.lastBroughtAtMs) + watchedMs);
    this.hasPassed = isWatched && isSettled && !awaitsAny && this.verdict.is === "Sound";
  }

  /** Undefined while there is nothing to say. */
  observe(): ReleaseObservation | undefined {
    const { group, release, before, verdict, hasPassed } = this;
    const named = new Set(before.drops.map(({ player }) => player));
    const drops = [...this.dropped.values()].filter(({ player }) => !named.has(player));
    const evidence = {
      reached: Math.max(before.reached, this.evidence.reached),
      dropped: before.dropped + drops.length,
      disconnected: before.disconnected + this.disconnected,
      drops: [...before.drops, ...drops].slice(-DROPS_KEPT),
    };
    const crash = this.evidence.crashOf(this.blamed);
    const rejection =
      verdict.is === "Rejected" && isOnTrial(release)
        ? {
            reason: verdict.reason + (crash ? `; ${crash.pod} ${crash.message}` : ""),
            pod: this.blamed,
          }
        : undefined;
    if (!rejection && !hasPassed && evidence.reached + evidence.disconnected === 0)
      return undefined;
    return { group, number: release.number, evidence, hasPassed, rejection };
  }

  private dropOf({ name, atMs, pod, words }: Strike): Drop {
    const quoted = Array.from(masked(plainText(words)))
      .slice(0, LONGEST_WORDS)
      .join("");
    return { player: plainText(name), at: timeOf(atMs), pod, words: quoted };
  }
}
