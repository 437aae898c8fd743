import { isDeleted } from "../../model/resources/meta.ts";
import { hasExited, unschedulableMessage } from "../../model/resources/pod.ts";
import { type ServerGroup, ServerGroupSpec } from "../../model/resources/server-group.ts";
import {
  doorOf,
  isRoutable,
  phaseBeganMs,
  type ServerPhase,
} from "../../model/resources/server.ts";
import { blocked, type Wait } from "../../model/wait.ts";
import { podFor, serverFor } from "../render/objects.ts";
import { acceptServerGroup } from "./accept.ts";
import type { Standing } from "./changeover.ts";
import { keepServerCompanions } from "./companions.ts";
import { conditionOf, finding } from "./conditions.ts";
import { changeoverNotice, type GroupReport, groupStatus } from "./group-status.ts";
import { provision, refusedCreate, standingOf, type Surveyed, wasDeferred } from "./group.ts";
import type { ServerMember } from "./members.ts";
import type { Plan } from "./plan.ts";
import type { Rotation } from "./rotation.ts";
import { finishServer, storeServerStatus } from "./server-lifecycle.ts";
import { mayFinishRound, nextStep, type Step } from "./server-phase.ts";
import { isStuckAtCeiling, rollServers } from "./server-roll.ts";
import { isJoinable, isUp, type Staying } from "./server-scale.ts";
import type { Snapshot } from "./snapshot.ts";
import { countStartFailures, expiredFailures, mayStart, type Start } from "./start-failures.ts";

/** A member, with the phase that it is in once this pass has been stored. */
interface Tracked {
  member: ServerMember;
  stale: boolean;
  step: Step | undefined;
  phase: ServerPhase;
}

export function surveyServerGroup(
  group: ServerGroup,
  members: ServerMember[],
  { generation, oldGeneration, stage }: Rotation,
  snapshot: Snapshot,
  plan: Plan,
): Surveyed {
  const { spec } = group;
  const acceptance = acceptServerGroup(group, snapshot);
  const podHash = acceptance.template?.hash;
  const template = provision(group, acceptance, members, generation, snapshot, plan);
  const anyStays = members.some(
    ({ phase, departingSinceMs }) => phase === "Ready" && departingSinceMs === undefined,
  );
  const context = {
    spec,
    anyStays,
    groupDeleted: isDeleted(group),
    seen: snapshot.seen,
    moment: plan,
  };
  const tracked = members.map((member): Tracked => {
    // A group that cannot be rendered starts no roll, and undoes none.
    const stale =
      podHash === undefined
        ? member.server.status?.leaveReason === "Roll"
        : member.podHash !== podHash;
    const step = nextStep(member, { ...context, stale });
    return { member, stale, step, phase: step?.phase ?? member.phase };
  });

  const starts = tracked.filter(({ stale }) => !stale).flatMap(({ member }) => startOf(member));
  const failures = countStartFailures(group, podHash, starts, plan.nowMs);
  const mayRetry = mayStart(failures, plan);
  if (failures === group.status?.startFailures || failures.count === 0)
    clearFailed(group, members, mayRetry, plan);

  const staying = tracked
    .filter(({ phase }) => phase === "Pending" || phase === "Starting" || phase === "Ready")
    .map((server) => ({
      ...describe(server, snapshot),
      departing: departureOf(server.member, spec, plan),
      superseded: server.member.generation < generation,
      server,
    }));
  const inUse = staying.filter(({ superseded }) => !superseded);
  const staleLeaving = tracked.filter(({ stale, phase }) => stale && isLeaving(phase));
  const progress = progressOf(group, inUse, staleLeaving.length > 0, wasDeferred(group, podHash));
  const standing = standingOf(group, acceptance, progress, failures, plan.nowMs);
  if (isStuckAtCeiling(spec, inUse)) standing.excuse = "Stopped";

  return {
    standing,
    proceed(turn) {
      const leavingForRoll = staleLeaving.filter(
        ({ step, member: { server } }) =>
          (step?.leaveReason ?? server.status?.leaveReason) === "Roll" &&
          server.status?.phaseTimes?.Ready,
      ).length;
      const roll = rollServers({ spec, staying, leavingForRoll, mayRoll: turn.mayRoll }, plan);
      // Not sooner: whoever is still on an old proxy has only these to switch or fall back to.
      if (stage === "RetiringServers")
        for (const server of staying) if (server.superseded) roll.retire.set(server, "Rotation");
      for (const [{ server, ready }, leaveReason] of roll.retire) {
        const phase = leaveReason === "NodeDeparting" ? "Draining" : "Retiring";
        server.step ??= { phase: ready ? phase : "Terminating", leaveReason };
      }
      for (const { member, step, stale } of tracked) {
        if (member.phase === "Terminating") finishServer(member, plan);
        else storeServerStatus(member, step, stale ? undefined : spec.maxPlayers, plan);
        const needsPod = member.server.status?.phase === "Pending" && !member.pod && !step;
        if (needsPod && template)
          plan.create(podFor(group, template, member.generation, member.server), member.server);
      }

      // A failure must be counted before another server is started in its place.
      const mayCreate = template && mayRetry && !tracked.some(({ step }) => step?.failure);
      const created = mayCreate ? roll.create : 0;
      for (let i = 0; template && i < created; i++)
        plan.create(serverFor(group, template, generation), group);

      // The old proxies cannot reach the new servers, so the group keeps one that they can.
      const servesOldProxies = staying.some(
        ({ superseded, departing }) => superseded && !departing,
      );
      if (mayCreate && oldGeneration !== undefined && !servesOldProxies && roll.wanted > 0) {
        plan.create(serverFor(group, template, oldGeneration), group);
      }

      const report: GroupReport = {
        role: "server",
        acceptance,
        standing,
        failures,
        changeover: turn.changeover === "Waiting" && created > 0 ? "Begun" : turn.changeover,
        wait:
          turn.wait ??
          refusedCreate([group, ...members.map(({ server }) => server)], snapshot) ??
          noRoom(staying.map(({ server }) => server.member)) ??
          roll.wait ??
          forPlayers(progress),
        size: staying.length,
        ready: staying.filter(isUp).length,
        updated: staying.filter(({ stale }) => !stale).length,
        needed: spec.scaling?.minReplicas ?? roll.wanted,
        counts: members.filter(({ phase }) => isRoutable(phase)).map(({ players }) => players),
        findings: [
          finding(
            "ScalingLimited",
            Boolean(roll.limited),
            roll.limited ? "AtMaxReplicas" : "WithinBounds",
            roll.limited,
          ),
          ...keepServerCompanions(group, snapshot, plan),
        ],
      };
      const status = { ...groupStatus(group, report, plan.nowMs), freeSlots: freeSlots(staying) };
      plan.setStatus(group, status, changeoverNotice(group, report));
    },
  };
}

const ORPHAN_SPEC = ServerGroupSpec.parse({
  networkRef: { name: "none" },
  image: "none",
  maxPlayers: 1,
  replicas: 0,
});

/** Drains a server whose group has gone without waiting for it. */
export function planOrphan(member: ServerMember, { seen }: Snapshot, plan: Plan): void {
  if (member.phase === "Terminating" || member.phase === "Failed") {
    finishServer(member, plan);
    return;
  }
  const context = {
    spec: ORPHAN_SPEC,
    groupDeleted: true,
    anyStays: false,
    stale: false,
    seen,
    moment: plan,
  };
  storeServerStatus(member, nextStep(member, context), undefined, plan);
}

function isLeaving(phase: ServerPhase): boolean {
  return phase === "Retiring" || phase === "Draining" || phase === "Terminating";
}

function describe(
  { member, stale, phase }: Tracked,
  { lastCounts }: Snapshot,
): Omit<Staying, "departing" | "superseded"> {
  const { server, seen, players, name } = member;
  return {
    ready: phase === "Ready",
    registered: server.status?.registered === true,
    doorOpen: doorOf(server) === "Open",
    stale,
    held: server.spec.hold,
    slots: server.status?.slots ?? 0,
    players,
    lastPlayers: lastCounts.get(name),
    idleSinceMs: seen?.idleSinceMs,
  };
}

function departureOf(
  member: ServerMember,
  spec: ServerGroup["spec"],
  plan: Plan,
): Staying["departing"] {
  if (member.departingSinceMs === undefined) return undefined;
  if (mayFinishRound(member, spec, plan)) return "InRound";
  return plan.reached(member.departingSinceMs + spec.drain.timeoutSeconds * 1000)
    ? "Overdue"
    : "Waiting";
}

function progressOf(
  { spec }: ServerGroup,
  staying: Staying[],
  anyLeaving: boolean,
  deferredBefore: boolean,
): Standing["progress"] {
  const anyToRetire = staying.some(({ stale, held }) => stale && !held);
  if (!anyToRetire && !anyLeaving) return "Current";
  const current = staying.filter(({ stale }) => !stale);

  if (spec.update.strategy === "WhenEmpty")
    return deferredBefore || current.some(isUp) ? "Deferred" : "Stale";
  if (anyToRetire) return "Stale";
  const isWhole = staying.length >= (spec.replicas ?? spec.scaling?.minReplicas ?? 0);
  return deferredBefore || (isWhole && current.every(isUp)) ? "Deferred" : "Stale";
}

function startOf({ server, phase }: ServerMember): Start[] {
  if (server.status?.phaseTimes?.Ready) return [{ readyAtMs: phaseBeganMs(server, "Ready") }];
  if (phase !== "Failed") return [];
  const createdAtMs = Date.parse(server.metadata.creationTimestamp);
  return [
    {
      createdAtMs,
      failedAtMs: phaseBeganMs(server),
      message: conditionOf(server, "Ready")?.message ?? "",
    },
  ];
}

/** A failed pod is kept for its log, but one that still holds resources only until the next try. */
function clearFailed(
  group: ServerGroup,
  members: ServerMember[],
  mayRetry: boolean,
  plan: Plan,
): void {
  const failed = members.filter(({ phase }) => phase === "Failed");
  const expired = expiredFailures(failed, ({ server }) => phaseBeganMs(server), plan);
  for (const member of failed) {
    const { server, pod } = member;
    if (isDeleted(group) || isDeleted(server) || expired.includes(member))
      finishServer(member, plan);
    else if (pod && !hasExited(pod) && (mayRetry || pod.status?.phase !== "Running"))
      plan.delete(pod);
  }
}

function noRoom(members: ServerMember[]): Wait | undefined {
  const message = members.map(({ pod }) => pod && unschedulableMessage(pod)).find(Boolean);
  return message ? blocked("PodUnschedulable", message) : undefined;
}

function forPlayers(progress: Standing["progress"]): Wait | undefined {
  return progress === "Deferred"
    ? blocked("WaitingForPlayers", "waiting for stale servers to empty")
    : undefined;
}

function freeSlots(staying: Staying[]): number | undefined {
  let free = 0;
  for (const { slots, players } of staying.filter(isJoinable)) {
    if (players === "unknown") return undefined;
    free += Math.max(0, slots - players);
  }
  return free;
}
