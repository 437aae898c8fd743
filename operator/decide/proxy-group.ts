import { isDeleted } from "../../model/resources/meta.ts";
import {
  Annotation,
  hasExited,
  podUnreadySinceMs,
  unschedulableMessage,
} from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { LeaveReason } from "../../model/resources/server.ts";
import { blocked, type Wait } from "../../model/wait.ts";
import { podFor } from "../render/objects.ts";
import { acceptProxyGroup } from "./accept.ts";
import type { Standing } from "./changeover.ts";
import { keepProxyCompanions, publishedAddress } from "./companions.ts";

import { changeoverNotice, type GroupReport, groupStatus } from "./group-status.ts";
import { provision, refusedCreate, standingOf, type Surveyed, wasDeferred } from "./group.ts";
import type { ProxyMember } from "./members.ts";
import type { Plan } from "./plan.ts";
import { beginDrain, failedAtMs, silentSinceMs, tendProxy } from "./proxy-lifecycle.ts";
import { makeRoom, type Proxy, rollProxies } from "./proxy-roll.ts";
import type { Rotation } from "./rotation.ts";
import type { Snapshot } from "./snapshot.ts";
import { countStartFailures, expiredFailures, mayStart, type Start } from "./start-failures.ts";
import { transferStatus } from "./transfer-status.ts";

const SILENCE_MS = 30_000;

type Staying = Proxy & { member: ProxyMember };

export function surveyProxyGroup(
  group: ProxyGroup,
  members: ProxyMember[],
  { proxyGeneration: generation }: Rotation,
  snapshot: Snapshot,
  plan: Plan,
): Surveyed {
  const acceptance = acceptProxyGroup(group, snapshot);
  const podHash = acceptance.template?.hash;
  const isStale = (member: ProxyMember) =>
    podHash !== undefined && (member.podHash !== podHash || member.generation < generation);
  const template = provision(group, acceptance, members, generation, snapshot, plan);
  const tended = new Set(members.filter((member) => tendProxy(member, group, snapshot.seen, plan)));

  const starts = members.filter((member) => !isStale(member)).flatMap((member) => startOf(member));
  const failures = countStartFailures(group, podHash, starts, plan.nowMs);
  const failureIsStored = failures === group.status?.startFailures || failures.count === 0;
  const mayRetry = mayStart(failures, plan);
  if (failureIsStored) clearFailed(group, members, mayRetry, plan);

  const staying = members
    .filter(({ phase }) => phase === "Starting" || phase === "Ready")
    .map((member) => describe(member, group, isStale(member), snapshot, plan));
  const leaving = members.filter(({ phase }) => phase === "Draining" || phase === "Terminating");
  const replicas = isDeleted(group) ? 0 : group.spec.replicas;
  const readyAndCurrent = staying.filter(({ ready, stale }) => ready && !stale).length;
  let progress: Standing["progress"] = "Stale";
  if (!staying.some(({ stale }) => stale)) {
    if (!leaving.some(isStale)) progress = "Current";
    else if (readyAndCurrent >= replicas || wasDeferred(group, podHash)) progress = "Deferred";
  }
  const standing = standingOf(group, acceptance, progress, failures, plan.nowMs);
  standing.rotating = staying.some(({ member }) => member.generation < generation);
  const transfers = transferStatus(group, leaving.length > 0, snapshot);

  return {
    standing,
    proceed(turn) {
      const { create, drain } = rollProxies(staying, replicas, turn.mayRoll);
      const inTheWay = turn.mayRoll && leaving.length === 0 ? makeRoom(staying) : undefined;
      if (inTheWay) drain.set(inTheWay, "Roll");
      if (isDeleted(group)) for (const proxy of staying) drain.set(proxy, "Deleted");
      for (const [{ member }, reason] of drain)
        if (!tended.has(member)) beginDrain(member, group, reason, plan);

      // A pod that has just failed must be counted before another is started in its place.
      const mayCreate =
        template &&
        mayRetry &&
        !members.some((member) => member.phase === "Failed" && tended.has(member));
      const created = mayCreate ? create : 0;
      for (let i = 0; template && i < created; i++)
        plan.create(podFor(group, template, generation), group);

      const report: GroupReport = {
        role: "proxy",
        acceptance,
        standing,
        failures,
        changeover: turn.changeover === "Waiting" && created > 0 ? "Begun" : turn.changeover,
        wait: turn.wait ?? refusedCreate([group], snapshot) ?? waitOf(staying, progress),
        size: staying.length,
        ready: staying.filter(({ ready }) => ready).length,
        updated: staying.filter(({ stale }) => !stale).length,
        needed: replicas,
        counts: members
          .filter(({ phase }) => phase === "Ready" || phase === "Draining")
          .map(({ players }) => players),
        findings: [...transfers.findings, ...keepProxyCompanions(group, snapshot, plan)],
      };
      plan.setStatus(
        group,
        {
          ...groupStatus(group, report, plan.nowMs),
          address: publishedAddress(group, members, snapshot),
          transferPause: transfers.pause,
        },
        transfers.notice ?? changeoverNotice(group, report),
      );
    },
  };
}

function describe(
  member: ProxyMember,
  group: ProxyGroup,
  stale: boolean,
  snapshot: Snapshot,
  plan: Plan,
): Staying {
  return {
    member,
    stale,
    ready: member.phase === "Ready",
    hasServed: member.servedAtMs !== undefined,
    players: member.players,
    unschedulable: unschedulableMessage(member.pod) !== undefined,
    unwanted: whyUnwanted(member, group, snapshot, plan),
    overdue: plan.reached(
      (member.departingSinceMs ?? Infinity) + group.spec.drain.timeoutSeconds * 1000,
    ),
  };
}

function whyUnwanted(
  member: ProxyMember,
  { spec }: ProxyGroup,
  { seen }: Snapshot,
  plan: Plan,
): LeaveReason | undefined {
  if (member.pod.metadata.annotations?.[Annotation.retire] === "true") return "Retired";
  if (member.departingSinceMs !== undefined) return "NodeDeparting";
  if (member.servedAtMs === undefined) return undefined;
  if (
    plan.reached((podUnreadySinceMs(member.pod) ?? Infinity) + spec.startup.timeoutSeconds * 1000)
  )
    return "Unresponsive";
  if (!plan.reached(silentSinceMs(member, seen) + SILENCE_MS)) return undefined;
  // When no agent is heard, the fault is more likely the coordinator's.
  const anotherIsHeard = [...(seen?.proxies.values() ?? [])].some(
    ({ players }) => players !== "unknown",
  );
  return anotherIsHeard ? "Unresponsive" : undefined;
}

function startOf(member: ProxyMember): Start[] {
  if (member.servedAtMs !== undefined) return [{ readyAtMs: member.servedAtMs }];
  const { creationTimestamp, annotations } = member.pod.metadata;
  const failedAt = failedAtMs(member);
  if (failedAt === undefined) return [];
  const message = annotations?.[Annotation.failure] ?? "";
  return [{ createdAtMs: Date.parse(creationTimestamp), failedAtMs: failedAt, message }];
}

/** A failed pod is kept for its log, but one that still holds resources only until the next try. */
function clearFailed(
  group: ProxyGroup,
  members: ProxyMember[],
  mayRetry: boolean,
  plan: Plan,
): void {
  const failed = members.filter((member) => failedAtMs(member) !== undefined);
  const expired = expiredFailures(failed, (member) => failedAtMs(member) ?? 0, plan);
  for (const member of failed) {
    const { pod } = member;
    const inTheWay = !hasExited(pod) && (mayRetry || pod.status?.phase !== "Running");
    if (inTheWay || isDeleted(group) || expired.includes(member)) plan.delete(pod);
  }
}

function waitOf(staying: Staying[], progress: Standing["progress"]): Wait | undefined {
  const noRoom = staying.map(({ member }) => unschedulableMessage(member.pod)).find(Boolean);
  if (noRoom) return blocked("PodUnschedulable", noRoom);
  if (progress === "Stale")
    return blocked("WaitingForReplacement", "waiting for the new proxies to be Ready");
  if (progress === "Deferred")
    return blocked("WaitingForPlayers", "waiting for the old proxies to empty");
  return undefined;
}
