// What a manifest does to one group.
import type { GroupPreview } from "../../model/api/preview.ts";
import { blocked, PAUSED, type Wait, waitBehind } from "../../model/api/wait.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import { isStarting, isStaying, type Member } from "../decide/members.ts";
import { isDeserted } from "../decide/releases/course.ts";
import { checksAhead } from "../decide/releases/wording.ts";
import { isAllocated } from "../decide/servers/allocated.ts";
import { isProxyGroup, isServerGroup } from "../decide/snapshot.ts";
import { describeEdit, type Edit } from "./edits.ts";
import { type Crowd, type Fated, fatesOn, mayCostUncounted, outcomesOf } from "./fates.ts";
import type { Rehearsed } from "./rehearsal.ts";
import { hashIn, versionIn } from "./snapshots.ts";

const LEAVING = new Set(["Retiring", "Draining"]);

/** Undefined if nothing happens to it. */
export function previewGroup(
  rehearsed: Rehearsed,
  causes: Edit[],
  crowd: Crowd,
): { preview: GroupPreview; fated: Fated[]; isRiskUnknown: boolean } | undefined {
  const { group, members, course, standing, place, starts, removes, restores } = rehearsed;
  const { before } = crowd;
  if (isDeleted(group)) return undefined;
  const {
    podHash,
    acceptance: { template, refusal },
  } = course;
  const stale = members.filter(
    (member) =>
      podHash && member.podHash !== podHash && isStaying(member.phase) && !removes.includes(member),
  );
  const holds = stale.filter((member) => "server" in member && member.server.spec.hold);
  const allocated = stale.filter((member) => "server" in member && isAllocated(member.server));
  const replaces = stale.filter((member) => !holds.includes(member) && !allocated.includes(member));
  const leaving = members.filter(
    (member) => LEAVING.has(member.phase) && !restores.includes(member),
  );

  const sleeping = members.filter(
    (member) =>
      member.phase === "Sleeping" && member.podHash !== podHash && !removes.includes(member),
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
  const obstacle = replaces.length > 0 ? obstacleOf(rehearsed) : undefined;
  const ahead = replaces.length > 0 && !obstacle ? place.ahead : undefined;
  const going = [...(step === undefined ? [] : replaces), ...removes, ...leaving];
  const uncounted = going.filter(
    (member) => member.players === "unknown" && mayHavePlayers(member),
  );
  const fated = going
    .filter((member) => !uncounted.includes(member))
    .flatMap((member) => fatesOn(member, group, crowd));
  const isSilent = isProxyGroup(group) && uncounted.length > 0 && crowd.snapshot.seen;
  const checks = [
    ...(course.delay ? [course.delay.message] : []),
    ...(replaces.length > 0 ? checksAhead(group, course.releases, isDeserted(members)) : []),
  ];
  const preview: GroupPreview = {
    name: group.metadata.name,
    role: isProxyGroup(group) ? "proxy" : "server",
    stage: standing.stage,
    strategy: isServerGroup(group) ? group.spec.update.strategy : undefined,
    action,
    causes: causes.map(describeEdit),
    refusal: refusal && { reason: refusal.reason, message: refusal.message },
    step,
    wait: obstacle ?? (ahead && waitBehind(ahead)),
    ahead,
    checks: checks.length > 0 ? checks : undefined,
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
  if (group.spec.update.paused && !standing.goesBack) return PAUSED;
  if (standing.excuse === "Stopped")
    return blocked("ScalingLimited", "scaling.maxReplicas leaves no room for the first new server");
  if (standing.excuse === "Failing")
    return blocked("BackingOff", `its starts fail: ${group.status?.startFailures?.message}`);
  return undefined;
}

function mayHavePlayers(member: Member): boolean {
  if (!("server" in member)) return member.servedAtMs !== undefined;
  return !isStarting(member.phase) && member.phase !== "Sleeping";
}

function namesOf(members: Member[]): string[] {
  return members.map(({ name }) => name).toSorted();
}
