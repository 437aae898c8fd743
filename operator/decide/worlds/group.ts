// A group whose servers have storage: Persistent, or OnDemand with worlds.
import { isDeleted } from "../../../model/resources/meta.ts";
import type { ServerGroup } from "../../../model/resources/server-group.ts";
import { doorOf, isRoutable, phaseBeganMs } from "../../../model/resources/server.ts";
import { namedServerFor } from "../../render/objects.ts";
import { acceptServerGroup } from "../accept.ts";
import { isClaimed, isEnding } from "../claims.ts";
import { keepServerCompanions } from "../companions.ts";
import { changeoverNotice, type GroupReport, groupStatus } from "../group-status.ts";
import { provision, refusedCreate, standingOf, type Surveyed } from "../group.ts";
import type { ServerMember } from "../members.ts";
import type { Plan } from "../plan.ts";
import type { Rotation } from "../rotation.ts";
import { startOf } from "../server-failures.ts";
import { noRoom } from "../server-group.ts";
import { finishServer } from "../server-lifecycle.ts";
import type { Snapshot } from "../snapshot.ts";
import { countStartFailures, mayStart } from "../start-failures.ts";
import { tendWorld } from "./lifecycle.ts";
import { annotationLock, Locks } from "./maintenance.ts";
import { worldStep } from "./phase.ts";
import { rollWorlds, type World } from "./roll.ts";
import { canSleep, isFallback, roomToWake } from "./sleep.ts";
import { keepWorldClaim } from "./storage.ts";

const UNCLAIMED_FAILURE_KEPT_MS = 3_600_000;

export function surveyWorldGroup(
  group: ServerGroup,
  members: ServerMember[],
  rotation: Rotation,
  snapshot: Snapshot,
  plan: Plan,
): Surveyed {
  const { spec, metadata } = group;
  // A world has one server, so it stays with the proxies that players join through.
  const generation = rotation.proxyGeneration;
  const acceptance = acceptServerGroup(group, snapshot);
  const podHash = acceptance.template?.hash;
  const template = provision(group, acceptance, members, generation, snapshot, plan);
  const isPersistent = spec.type === "Persistent";
  const replicas = isPersistent ? (spec.replicas ?? 0) : 0;
  const isStale = (member: ServerMember) =>
    podHash !== undefined && member.pod !== undefined && member.podHash !== podHash;
  const worlds = members.map((member): World => {
    const ordinal = isPersistent ? Number(member.name.slice(metadata.name.length + 1)) : Number.NaN;
    return {
      member,
      ordinal,
      due: ordinal < replicas && isStale(member) && !member.server.spec.hold,
    };
  });

  const starts = members.filter((member) => member.podHash === podHash).flatMap(startOf);
  const failures = countStartFailures(group, podHash, starts, plan.nowMs);
  // A failure must be counted before the world is started again.
  const isCounted = failures === group.status?.startFailures || failures.count === 0;
  const isFinishing =
    group.status?.changeover === "Begun" &&
    members.some(({ phase }) => ["Terminating", "Pending", "Starting"].includes(phase));
  const progress = worlds.some(({ due }) => due) || isFinishing ? "Stale" : "Current";
  const standing = {
    ...standingOf(group, acceptance, progress, failures, plan.nowMs),
    needsNoPlace: true,
  };

  return {
    standing,
    proceed(turn) {
      const roll = turn.mayRoll ? rollWorlds(spec, worlds, standing.changedAtMs) : undefined;
      const locks = new Locks(snapshot);
      const sleepy = canSleep(group, snapshot);
      const shared = {
        spec,
        groupDeleted: isDeleted(group),
        anyStays: true,
        seen: snapshot.seen,
        moment: plan,
        sleepsAfterMs: sleepy ? (spec.idle?.stopAfterSeconds ?? 0) * 1000 : undefined,
        isFallback: isFallback(group, snapshot),
        mayStart: isCounted && mayStart(failures, plan),
      };
      let room = sleepy ? roomToWake(snapshot) : Infinity;
      for (const world of worlds) {
        const { member } = world;
        const surplus = isPersistent ? !(world.ordinal < replicas) : !isClaimed(member.server);
        // The annotation is on the Server, so that stays for as long as it holds the world.
        if (isOver(member, group, surplus, plan) && !annotationLock(member.server, plan)) {
          finishServer(member, plan);
          continue;
        }
        const maintenance = locks.of(member.name, member.server, plan);
        const unreachable = rotation.stage === "RetiringServers" && member.generation < generation;
        const context = {
          ...shared,
          stale: isStale(member),
          maintenance,
          surplus,
          unreachable,
          turn: roll?.turns.get(world),
        };
        // A new world that the network has no room for begins asleep.
        const isBornAsleep = !member.server.status?.phase && isPersistent && room++ < 0;
        const next = isBornAsleep
          ? { step: { phase: "Sleeping", leaveReason: "Idle" } as const }
          : worldStep(member, context);
        const claimProblem = keepWorldClaim(group, member.server, snapshot, plan);
        tendWorld(member, next, { group, template, generation, maintenance, claimProblem }, plan);
      }

      const taken = new Set(worlds.map(({ ordinal }) => ordinal));
      for (let ordinal = 0; template && ordinal < replicas; ordinal++) {
        if (!taken.has(ordinal))
          plan.create(
            namedServerFor(group, template, generation, `${metadata.name}-${ordinal}`),
            group,
          );
      }

      const staying = worlds
        .filter(({ ordinal }) => !(ordinal >= replicas))
        .map(({ member }) => member);
      const up = staying.filter(
        ({ phase, server }) => phase === "Ready" && server.status?.registered,
      );
      const asleep = staying.filter(isFallingOrAsleep).length;
      const report: GroupReport = {
        role: "server",
        acceptance,
        standing,
        failures,
        changeover: turn.changeover,
        wait:
          turn.wait ??
          refusedCreate([group, ...members.map(({ server }) => server)], snapshot) ??
          noRoom(staying) ??
          roll?.wait,
        size: staying.length,
        ready: up.length,
        updated: staying.filter((member) => !isStale(member)).length,
        needed: Math.max(0, replicas - asleep),
        counts: members.filter(({ phase }) => isRoutable(phase)).map(({ players }) => players),
        findings: keepServerCompanions(group, snapshot, plan),
      };
      const status = {
        ...groupStatus(group, report, plan.nowMs),
        allocatedReplicas: members.filter(({ server }) => isClaimed(server)).length,
        sleepingReplicas: staying.filter(({ phase }) => phase === "Sleeping").length,
        freeSlots: freeSlots(up),
      };
      plan.setStatus(group, status, changeoverNotice(group, report));
    },
  };
}

/** Whether it is down, and its Server is to go. Its claim stays. */
function isOver(
  { server, phase }: ServerMember,
  group: ServerGroup,
  surplus: boolean,
  plan: Plan,
): boolean {
  if (!["Terminating", "Sleeping", "Failed"].includes(phase)) return false;
  if (surplus || isDeleted(group) || isDeleted(server)) return true;
  if (group.spec.type === "Persistent") return false;
  if (isEnding(server)) return plan.reached(phaseBeganMs(server) + UNCLAIMED_FAILURE_KEPT_MS);
  return ["Finished", "Unclaimed", "Retired"].includes(server.status?.leaveReason ?? "");
}

/** Sleep is no fault, so it does not make a group unready. */
function isFallingOrAsleep({ phase, server }: ServerMember): boolean {
  return phase === "Sleeping" || ["Idle", "Stopped"].includes(server.status?.leaveReason ?? "");
}

function freeSlots(up: ServerMember[]): number | undefined {
  let free = 0;
  for (const { server, players } of up) {
    if (doorOf(server) !== "Open") continue;
    if (players === "unknown") return undefined;
    free += Math.max(0, (server.status?.slots ?? 0) - players);
  }
  return free;
}
