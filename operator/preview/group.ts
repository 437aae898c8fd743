// What a manifest does to one group.
import type { GroupPreview } from "../../model/preview.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import { blocked, type Wait } from "../../model/wait.ts";
import { isClaimed } from "../decide/claims.ts";
import { describeEdit, type Edit } from "./edits.ts";
import { type Crowd, type Fated, fatesOn, mayCostUncounted, outcomesOf } from "./fates.ts";
import type { Place } from "./order.ts";
import type { Member, Rehearsed } from "./rehearsal.ts";
import { acceptanceOf, hashIn, isProxyGroup, isServerGroup, versionIn } from "./snapshots.ts";

const STAYING = new Set(["Pending", "Starting", "Ready"]);
const LEAVING = new Set(["Retiring", "Draining"]);

export interface Circumstances {
  causes: Edit[];
  place: Place;
  crowd: Crowd;
}

/** Undefined if nothing happens to it. */
export function previewGroup(
  rehearsed: Rehearsed,
  { causes, place, crowd }: Circumstances,
): { preview: GroupPreview; fated: Fated[]; isRiskUnknown: boolean } | undefined {
  const { group, members, standing, starts, removes, restores } = rehearsed;
  const { before } = crowd;
  if (isDeleted(group)) return undefined;
  const { template, refusal } = acceptanceOf(group, crowd.snapshot);
  const stale = members.filter(
    (member) =>
      template &&
      member.podHash !== template.hash &&
      STAYING.has(member.phase) &&
      !removes.includes(member),
  );
  const holds = stale.filter((member) => "server" in member && member.server.spec.hold);
  const allocated = stale.filter((member) => "server" in member && isClaimed(member.server));
  const replaces = stale.filter((member) => !holds.includes(member) && !allocated.includes(member));
  const leaving = members.filter(
    (member) => LEAVING.has(member.phase) && !restores.includes(member),
  );

  const sleeping = members.filter(
    (member) =>
      member.phase === "Sleeping" && member.podHash !== template?.hash && !removes.includes(member),
  );

  const old = versionIn(before, group);
  let action: GroupPreview["action"] = "adjust";
  if (refusal) action = "refuse";
  else if (!old) action = "create";
  else if (replaces.length > 0) {
    const resumes = old.spec.update.paused && !group.spec.update.paused;
    action = resumes || hashIn(before, group) !== template.hash ? "roll" : "continue";
  }
  const isIdle = starts + removes.length + restores.length + leaving.length + causes.length === 0;
  if (action === "adjust" && isIdle) return undefined;

  const step = replaces.length > 0 ? place.step : undefined;
  const going = [...(step === undefined ? [] : replaces), ...removes, ...leaving];
  const uncounted = going.filter(
    (member) => member.players === "unknown" && mayHavePlayers(member),
  );
  const fated = going
    .filter((member) => !uncounted.includes(member))
    .flatMap((member) => fatesOn(member, group, crowd));
  const isSilent = isProxyGroup(group) && uncounted.length > 0 && crowd.snapshot.seen;
  const preview: GroupPreview = {
    name: group.metadata.name,
    role: isProxyGroup(group) ? "proxy" : "server",
    stage: standing.stage,
    strategy: isServerGroup(group) ? group.spec.update.strategy : undefined,
    action,
    causes: causes.map(describeEdit),
    refusal: refusal && { reason: refusal.reason, message: refusal.message },
    step,
    wait: replaces.length > 0 ? (obstacleOf(rehearsed) ?? place.wait) : undefined,
    starts,
    replaces: namesOf(replaces),
    removes: namesOf(removes),
    leaving: namesOf(leaving),
    restores: namesOf(restores),
    holds: namesOf(holds),
    allocated: namesOf(allocated),
    onDemand: (isServerGroup(group) && group.spec.type === "OnDemand") || undefined,
    worlds:
      isServerGroup(group) && group.spec.storage ? { sleeping: namesOf(sleeping) } : undefined,
    outcomes: outcomesOf(fated),
    uncounted: namesOf(uncounted),
    uncountedDeadlineSeconds: isSilent ? group.spec.drain.timeoutSeconds : undefined,
  };
  const isRiskUnknown = uncounted.some((member) => mayCostUncounted(member, group, crowd.nowMs));
  return { preview, fated, isRiskUnknown };
}

function obstacleOf({ group, standing }: Rehearsed): Wait | undefined {
  if (group.spec.update.paused) return blocked("Paused", "update.paused is set");
  if (standing.excuse === "Stopped")
    return blocked("ScalingLimited", "scaling.maxReplicas leaves no room for the first new server");
  if (standing.excuse === "Failing")
    return blocked("BackingOff", `its starts fail: ${group.status?.startFailures?.message}`);
  return undefined;
}

function mayHavePlayers(member: Member): boolean {
  if (!("server" in member)) return member.servedAtMs !== undefined;
  return !["Pending", "Starting", "Sleeping"].includes(member.phase);
}

function namesOf(members: Member[]): string[] {
  return members.map(({ name }) => name).toSorted();
}
