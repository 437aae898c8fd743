import { unschedulableMessage } from "../../model/resources/pod.ts";
import { type ServerGroup, ServerGroupSpec } from "../../model/resources/server-group.ts";
import { isRoutable } from "../../model/resources/server.ts";
import { blocked, type Wait } from "../../model/wait.ts";
import { podFor, serverFor } from "../render/objects.ts";
import { acceptServerGroup } from "./accept.ts";
import type { Standing } from "./changeover.ts";
import { keepServerCompanions } from "./companions.ts";
import { finding } from "./conditions.ts";
import { changeoverNotice, type GroupReport, groupStatus } from "./group-status.ts";
import { provision, refusedCreate, standingOf, type Surveyed, wasDeferred } from "./group.ts";
import type { ServerMember } from "./members.ts";
import type { Plan } from "./plan.ts";
import type { Rotation } from "./rotation.ts";
import { clearFailed, startOf } from "./server-failures.ts";
import { freeSlots, poolSpec, progressOf, readFleet } from "./server-fleet.ts";
import { finishServer, storeServerStatus } from "./server-lifecycle.ts";
import { nextStep } from "./server-phase.ts";
import { isStuckAtCeiling, rollServers } from "./server-roll.ts";
import { isUp } from "./server-scale.ts";
import type { Snapshot } from "./snapshot.ts";
import { countStartFailures, mayStart } from "./start-failures.ts";

export function surveyServerGroup(
  group: ServerGroup,
  members: ServerMember[],
  { generation, oldGeneration, stage }: Rotation,
  snapshot: Snapshot,
  plan: Plan,
): Surveyed {
  const acceptance = acceptServerGroup(group, snapshot);
  const podHash = acceptance.template?.hash;
  const template = provision(group, acceptance, members, generation, snapshot, plan);
  const { tracked, pool, allocated, staleLeaving, leavingForRoll } = readFleet(
    group,
    members,
    { podHash, generation },
    snapshot,
    plan,
  );

  const spec = poolSpec(
    oldGeneration === undefined ? group.spec : withoutRecreate(group.spec),
    allocated,
  );
  const staying = [...pool, ...allocated];

  const starts = tracked.filter(({ stale }) => !stale).flatMap(({ member }) => startOf(member));
  const failures = countStartFailures(group, podHash, starts, plan.nowMs);
  const mayRetry = mayStart(failures, plan);
  if (failures === group.status?.startFailures || failures.count === 0)
    clearFailed(group, members, mayRetry, plan);

  const inUse = pool.filter(({ superseded }) => !superseded);
  const anyLeaving = staleLeaving || allocated.some(({ stale }) => stale);
  const progress = progressOf(spec, inUse, anyLeaving, wasDeferred(group, podHash));
  const standing = standingOf(group, acceptance, progress, failures, plan.nowMs);
  if (isStuckAtCeiling(spec, inUse)) standing.excuse = "Stopped";

  return {
    standing,
    proceed(turn) {
      const roll = rollServers(
        { spec, staying: pool, leavingForRoll, mayRoll: turn.mayRoll },
        plan,
      );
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
      const servesOldProxies = pool.some(({ superseded, departing }) => superseded && !departing);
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
        needed:
          group.spec.scaling?.minReplicas ??
          (spec.type === "OnDemand" ? 0 : (group.spec.replicas ?? 0)),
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
      const status = {
        ...groupStatus(group, report, plan.nowMs),
        allocatedReplicas: allocated.length,
        freeSlots: freeSlots(pool),
      };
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
  if (["Terminating", "Failed", "Sleeping"].includes(member.phase)) {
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

/** In a rotation, a player on their way here holds no seat, so some server must stay open. */
function withoutRecreate(spec: ServerGroup["spec"]): ServerGroup["spec"] {
  return spec.update.strategy === "Recreate"
    ? { ...spec, update: { ...spec.update, strategy: "RollingUpdate" } }
    : spec;
}

export function noRoom(members: ServerMember[]): Wait | undefined {
  const message = members.map(({ pod }) => pod && unschedulableMessage(pod)).find(Boolean);
  return message ? blocked("PodUnschedulable", message) : undefined;
}

function forPlayers(progress: Standing["progress"]): Wait | undefined {
  return progress === "Deferred"
    ? blocked("WaitingForPlayers", "waiting for stale servers to empty")
    : undefined;
}
