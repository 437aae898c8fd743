// The verbs that overrule what becomes of a group's newest release. None of them edits the spec.
import type { Notice } from "../../cluster/events.ts";
import { type Group, groupNamed } from "../../model/resources/kinds.ts";
import { timeOf } from "../../model/resources/meta.ts";
import { isOnTrial, lastGoodOf, type Release } from "../../model/resources/release.ts";
import { note, warning } from "../decide/plan.ts";
import { entered } from "../decide/releases/history.ts";
import { canGoBack } from "../decide/releases/policy.ts";
import { promoted, rejected } from "../decide/releases/stages.ts";
import { canaryWait } from "../decide/releases/wording.ts";
import { groupsOf, type Snapshot } from "../decide/snapshot.ts";
import { type Decision, type Handler, wrongPhase } from "./decision.ts";

export const promote: Handler<"promote"> = ({ name }, actor, snapshot, nowMs) =>
  withReleases(name, snapshot, (group, newest, older) => {
    const { number, stage } = newest;
    if (stage === "Rejected")
      throw wrongPhase(
        `release ${number} of ${name} was rejected; usher rollout retry tries it again`,
      );
    if (stage === "Watched" || !isOnTrial(newest))
      throw wrongPhase(`${name} waits for no window, canary step or probation`);
    const releases = [promoted(newest, older, group, nowMs), ...older];
    const next = canaryWait(group, releases)?.message ?? "its roll goes on";
    const notice = note(group, "Promoted", `${actor} promoted release ${number}`);
    return storing(group, releases, `${name} is promoted; ${next}`, notice);
  });

export const abort: Handler<"abort"> = ({ name }, actor, snapshot, nowMs) =>
  withReleases(name, snapshot, (group, newest, older) => {
    const { number, stage } = newest;
    const back = `${name} goes back to release ${lastGoodOf([newest, ...older])?.number}`;
    if (stage === "Rejected") return { confirmation: back };
    const otherwise = `usher rollout undo ${name} edits the spec back`;
    if (!canGoBack(group))
      throw wrongPhase(`only proxies and Ephemeral servers can be taken back; ${otherwise}`);
    if (!isOnTrial(newest))
      throw wrongPhase(`release ${number} of ${name} is through; ${otherwise}`);
    const releases = [rejected(newest, `${actor} aborted it`, nowMs), ...older];
    return storing(
      group,
      releases,
      back,
      warning(group, "ReleaseRejected", `${actor} aborted release ${number}`),
    );
  });

export const retry: Handler<"retry"> = ({ name }, actor, snapshot, nowMs) =>
  withReleases(name, snapshot, (group, newest, older) => {
    const { number, stage, podHash, content, restarts } = newest;
    if (stage !== "Rejected") throw wrongPhase(`the newest release of ${name} was not rejected`);
    const again = { podHash, content, restarts, at: timeOf(nowMs), by: actor };
    const release = { ...again, number: number + 1, changes: [`retry of release ${number}`] };
    const notice = note(group, "Retried", `${actor} tries release ${number} again`);
    const confirmation = `${name} tries it again, as release ${release.number}`;
    return storing(group, entered(release, [newest, ...older]), confirmation, notice);
  });

/** Decides only once the history holds the group's latest edit. */
export function withReleases(
  name: string,
  snapshot: Snapshot,
  decide: (group: Group, newest: Release, older: Release[]) => Decision,
): Decision {
  const group = groupNamed(name, groupsOf(snapshot));
  const { observedGeneration = 0, releases: [newest, ...older] = [] } = group.status ?? {};
  if (observedGeneration < (group.metadata.generation ?? 1))
    return { confirmation: "", notYet: `the operator has not seen the latest edit of ${name}` };
  if (!newest) throw wrongPhase(`${name} has had no release yet`);
  return decide(group, newest, older);
}

function storing(
  group: Group,
  releases: Release[],
  confirmation: string,
  notice: Notice,
): Decision {
  const status = { ...group.status, releases };
  return { confirmation, action: { type: "setStatus", object: group, status, notice } };
}
