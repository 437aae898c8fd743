// Steps a group's newest release in a pass, and says what its status and events make of it.
import type { Notice } from "../../../cluster/events.ts";
import type { Wait } from "../../../model/api/wait.ts";
import type { Pod } from "../../../model/resources/core.ts";
import type { Group } from "../../../model/resources/kinds.ts";
import type { Release } from "../../../model/resources/release.ts";
import type { GroupView } from "../group/strategy.ts";
import { isDown, isStaying, type Member } from "../members.ts";
import { note, warning } from "../plan.ts";
import { isDeserted, type Plotted } from "./course.ts";
import { stepRelease } from "./stages.ts";
import { canaryWait, describeRejection, probationWait, rejectionWait } from "./wording.ts";

export interface ReleaseReport {
  releases: Release[];
  /** Set once the rejection is stored. */
  rejection: Wait | undefined;
  /** For a canary step or for probation. */
  wait: Wait | undefined;
  notice: Notice | undefined;
  /** The pod whose log is to be stored with a new rejection. */
  blamed: Pod | undefined;
}

export function reportRelease(
  { group, members, rotation, snapshot, plan }: GroupView<Group, Member>,
  course: Plotted,
  { mayRoll, isCurrent }: { mayRoll: boolean; isCurrent: boolean },
): ReleaseReport {
  const [before, ...older] = course.releases;
  const nothing = { rejection: undefined, wait: undefined, notice: undefined, blamed: undefined };
  const seen = snapshot.seen?.releases.get(group.metadata.name);
  if (!before || before.stage === "Good") return { releases: course.releases, ...nothing };

  const isNew = ({ podHash }: Member) => podHash === before.podHash;
  // The old proxies leave their Service together, once the whole new set is in it.
  const isUp =
    members.some((member) => isNew(member) && takesPlayers(member)) &&
    (group.kind !== "ProxyGroup" ||
      before.stage === "Canary" ||
      members.every((member) => isNew(member) || !isStaying(member.phase)));
  const isThrough = isCurrent && course.podHash === before.podHash;
  const hasOld = members.some((member) => !isNew(member) && !isDown(member.phase));
  const after = stepRelease(before, older, {
    group,
    seen,
    mayBegin:
      !course.acceptance.refusal &&
      !course.delay &&
      !course.goesBack &&
      (mayRoll || !hasOld || isThrough),
    isUp,
    needsNoProbation: rotation.stage !== undefined || isDeserted(members, seen?.evidence),
    isThrough: isThrough && !group.status?.startFailures?.count,
    moment: plan,
  });

  const releases = [after, ...older];
  const isWatching = after.stage === "Probation" && isUp;
  const report = {
    ...nothing,
    releases,
    rejection: rejectionWait(group, course.releases),
    wait: isWatching ? probationWait(group, after) : canaryWait(group, releases),
  };
  if (after.stage === "Rejected" && before.stage !== "Rejected") {
    const message = describeRejection(group, releases) ?? "";
    const blamed = members.find(({ name }) => name === seen?.rejection?.pod)?.pod;
    return { ...report, notice: warning(group, "ReleaseRejected", message), blamed };
  }
  const isNextStep = report.wait && after.step && after.step.index !== before.step?.index;
  return {
    ...report,
    notice: isNextStep ? note(group, "Canary", report.wait?.message ?? "") : undefined,
  };
}

function takesPlayers(member: Member): boolean {
  return (
    member.phase === "Ready" && (!("server" in member) || member.server.status?.registered === true)
  );
}
