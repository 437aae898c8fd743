// Which release a group runs now. It is the spec's, unless that waits, is on canary or was rejected.
import type { Wait } from "../../../model/api/wait.ts";
import type { Group } from "../../../model/resources/kinds.ts";
import { type CanaryStep, lastGoodOf, type Release } from "../../../model/resources/release.ts";
import type { Moment } from "../../../runtime/moment.ts";
import type { KeptRelease } from "../../render/kept.ts";
import type { Template } from "../../render/template.ts";
import { type Acceptance, acceptanceOf, keptTemplate } from "../group/accept.ts";
import { isDown, isStaying, type Member } from "../members.ts";
import type { Snapshot } from "../snapshot.ts";
import { keptOf, releasesOf } from "./history.ts";
import { canGoBack, keepsOld, stepOf, stepsOf } from "./policy.ts";
import { windowWait } from "./schedule.ts";

/** What its strategy needs to know of a group's releases. */
export interface Course {
  /** What the group rolls to. Undefined while it is refused. */
  podHash: string | undefined;
  /** What keeps the group's size. It is the last good release while the new one waits. */
  poolHash: string | undefined;
  /** Set while pods of `podHash` run beside that pool. */
  canary?: CanaryStep | undefined;
  /** Of the release that was rejected. */
  rejectedHash?: string;
  /** Until the new release has passed its probation, no old pod is given up. */
  holdsOld: boolean;
}

export interface Plotted extends Course {
  acceptance: Acceptance;
  releases: Release[];
  kept?: KeptRelease;
  /** By pod hash. */
  templates: Map<string | undefined, Template | undefined>;
  /** Set while the window keeps its roll from beginning. */
  windowWait?: Wait | undefined;
}

export function courseOf(
  group: Group,
  members: Member[],
  snapshot: Snapshot,
  moment: Moment,
): Plotted {
  const acceptance = acceptanceOf(group, snapshot);
  const hash = acceptance.template?.hash;
  const course: Plotted = {
    acceptance,
    releases: group.status?.releases ?? [],
    templates: new Map(),
    podHash: hash,
    poolHash: hash,
    holdsOld: false,
  };
  if (acceptance.refusal) return course;

  const { network, template } = acceptance;
  const releases = (course.releases = releasesOf(group, acceptance, snapshot, moment.nowMs));
  course.kept = keptOf(group, network, template, snapshot);
  const [newest] = releases;
  const good = lastGoodOf(releases);
  if (good && newest?.stage === "Rejected") {
    course.templates.set(good.podHash, keptTemplate(group, network, good, snapshot));
    return {
      ...course,
      podHash: good.podHash,
      poolHash: good.podHash,
      rejectedHash: newest.podHash,
    };
  }
  course.templates.set(hash, template);
  if (!newest || !good || newest.stage === "Good" || newest.stage === "Watched") return course;

  const { window } = group.spec.update;
  const old = members.filter((member) => member.podHash !== hash && isStaying(member.phase));
  const waits = newest.stage === "Waiting" && window !== undefined && old.length > 0;
  if (waits) course.windowWait = windowWait(window, old, moment);
  const isAside = waits || (newest.stage !== "Probation" && stepsOf(group, releases).length > 0);
  const pool = isAside && canGoBack(group) && keptTemplate(group, network, good, snapshot);
  if (!pool) return { ...course, holdsOld: keepsOld(group) && !isDeserted(members) };
  course.templates.set(pool.hash, pool);
  return { ...course, poolHash: pool.hash, canary: stepOf(group, releases) };
}

/** Whether it is certain that nobody is on the group. */
export function isDeserted(members: Member[]): boolean {
  return members.every(
    (member) =>
      member.players === 0 ||
      isDown(member.phase) ||
      ("server" in member ? !member.server.status?.phaseTimes?.Ready : !member.servedAtMs),
  );
}

/** Whether a pod of this hash is one that the group would make. */
export function isCurrent(hash: string, { podHash, poolHash, canary }: Course): boolean {
  return hash === poolHash || (canary !== undefined && hash === podHash);
}
