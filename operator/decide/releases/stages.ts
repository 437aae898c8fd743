// Takes a group's newest release through its stages, by what the coordinator has seen of it.
import type { ReleaseObservation } from "../../../model/link/observations.ts";
import { sameJson } from "../../../model/merge.ts";
import type { Group } from "../../../model/resources/kinds.ts";
import { timeOf } from "../../../model/resources/meta.ts";
import {
  type Evidence,
  isDoubted,
  isOnTrial,
  type Release,
} from "../../../model/resources/release.ts";
import type { Moment } from "../../../runtime/moment.ts";
import { keepsOld, probationOf, stepOf, stepsOf } from "./policy.ts";

/** How long the watch outlasts a roll: with enough players, and with fewer. */
const AFTERMATH_MS = { enough: 60_000, few: 300_000 };

export interface Facts {
  group: Group;
  seen: ReleaseObservation | undefined;
  /** Its window is open, and it is the group's turn. */
  mayBegin: boolean;
  /** The new release has a pod that takes players. */
  isUp: boolean;
  /** There is nobody to wait for, or a secret rotation cannot wait. */
  needsNoProbation: boolean;
  /** No pod of another release is left. */
  isThrough: boolean;
  moment: Moment;
}

/** The newest release, as it is to be stored. */
export function stepRelease(release: Release, older: Release[], facts: Facts): Release {
  const { group, moment } = facts;
  const seen = facts.seen?.number === release.number ? facts.seen : undefined;
  const judged =
    seen?.rejection && isOnTrial(release)
      ? rejected(release, seen.rejection.reason, moment.nowMs)
      : release;
  let next = judged;
  for (let before; before !== next;) {
    before = next;
    next = advance(next, older, { ...facts, seen });
  }
  const evidence = seen?.evidence;
  const isNews = next !== release || hasNews(release.evidence, evidence, group);
  return evidence && isNews ? { ...next, evidence } : next;
}

export function rejected(release: Release, reason: string, nowMs: number): Release {
  const rejection = { at: timeOf(nowMs), reason };
  return { ...release, stage: "Rejected", step: undefined, watchEndsAt: undefined, rejection };
}

/** Past what it waits for now. */
export function promoted(release: Release, older: Release[], group: Group, nowMs: number): Release {
  const { stage, step } = release;
  const index = (step?.index ?? -1) + 1;
  if (stage !== "Probation" && index < stepsOf(group, [release, ...older]).length)
    return { ...release, stage: "Canary", step: { index } };
  if (stage !== "Probation" && keepsOld(group))
    return { ...release, stage: "Probation", step: undefined };
  return { ...release, stage: "Watched", step: undefined, passedAt: timeOf(nowMs) };
}

function advance(release: Release, older: Release[], facts: Facts): Release {
  const { group, seen, mayBegin, isUp, needsNoProbation, isThrough, moment } = facts;
  const onward = () => promoted(release, older, group, moment.nowMs);
  switch (release.stage) {
    case "Waiting":
      return mayBegin ? onward() : release;
    case "Canary": {
      const step = stepOf(group, [release, ...older]);
      if (!step) return onward();
      const { index = 0, beganAt } = release.step ?? {};
      // A step is timed by the pods that were made for it, and so not in the pass that begins it.
      if (!isUp || !sameJson(release.step, group.status?.releases?.[0]?.step)) return release;
      if (!beganAt) return { ...release, step: { index, beganAt: timeOf(moment.nowMs) } };
      const endsAtMs = Date.parse(beganAt) + (step.seconds ?? Infinity) * 1000;
      return !group.spec.update.paused && moment.reached(endsAtMs) ? onward() : release;
    }
    case "Probation": {
      const hasPassed = isUp && (needsNoProbation || seen?.hasPassed);
      return hasPassed || isThrough || !keepsOld(group) ? onward() : release;
    }
    case "Watched":
      return isThrough ? afterRoll(release, facts) : release;
    default:
      return release;
  }
}

/** The watch goes on until someone has come, and a while longer. */
function afterRoll(release: Release, { group, seen, moment }: Facts): Release {
  const probation = probationOf(group);
  const { watchEndsAt } = release;
  if (probation && isDoubted(release.evidence)) return release;
  if (!probation || (watchEndsAt && moment.reached(Date.parse(watchEndsAt))))
    return { ...release, stage: "Good", watchEndsAt: undefined };
  const { reached = 0 } = seen?.evidence ?? {};
  if (watchEndsAt || reached === 0) return release;
  const lastsMs = reached >= probation.players ? AFTERMATH_MS.enough : AFTERMATH_MS.few;
  return { ...release, watchEndsAt: timeOf(moment.nowMs + lastsMs) };
}

/** Past the first few, an arrival alone is not worth a write. */
function hasNews(stored: Evidence | undefined, seen: Evidence | undefined, group: Group): boolean {
  const { players = 1 } = probationOf(group) ?? {};
  const gist = (evidence?: Evidence) => ({
    ...evidence,
    reached: Math.min(evidence?.reached ?? 0, players),
  });
  return !sameJson(gist(stored), gist(seen));
}
