// Sorts a group's servers into those that stay and those that leave, as they will be after this pass.
import { isDeleted } from "../../model/resources/meta.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { doorOf, type ServerPhase } from "../../model/resources/server.ts";
import type { Standing } from "./changeover.ts";
import { isClaimed } from "./claims.ts";
import type { ServerMember } from "./members.ts";
import type { Plan } from "./plan.ts";
import { mayFinishRound, nextStep, type Step } from "./server-phase.ts";
import { isJoinable, isUp, type Staying } from "./server-scale.ts";
import type { Snapshot } from "./snapshot.ts";

/** A member, with the phase that it is in once this pass has been stored. */
interface Tracked {
  member: ServerMember;
  stale: boolean;
  step: Step | undefined;
  phase: ServerPhase;
}

export interface SortedFleet {
  tracked: Tracked[];
  /** Those that a roll or a scale-down may take, and the allocated ones, which neither may. */
  pool: (Staying & { server: Tracked })[];
  allocated: (Staying & { server: Tracked })[];
  /** Whether any stale server is on its way out, and how many of those the roll sent. */
  staleLeaving: boolean;
  leavingForRoll: number;
}

export function readFleet(
  group: ServerGroup,
  members: ServerMember[],
  current: { podHash: string | undefined; generation: number },
  { seen, lastCounts }: Snapshot,
  plan: Plan,
): SortedFleet {
  const { spec } = group;
  const groupDeleted = isDeleted(group);
  const anyStays = members.some(
    ({ phase, departingSinceMs }) => phase === "Ready" && departingSinceMs === undefined,
  );
  const tracked = members.map((member): Tracked => {
    // A group that cannot be rendered starts no roll, and undoes none.
    const stale =
      current.podHash === undefined
        ? member.server.status?.leaveReason === "Roll"
        : member.podHash !== current.podHash;
    const step = nextStep(member, { spec, anyStays, groupDeleted, stale, seen, moment: plan });
    return { member, stale, step, phase: step?.phase ?? member.phase };
  });

  const staying = tracked
    .filter(({ phase }) => phase === "Pending" || phase === "Starting" || phase === "Ready")
    .map((server) => {
      const { member, stale, phase } = server;
      const { status } = member.server;
      return {
        server,
        stale,
        ready: phase === "Ready",
        registered: status?.registered === true,
        doorOpen: doorOf(member.server) === "Open",
        held: member.server.spec.hold,
        slots: status?.slots ?? 0,
        players: member.players,
        lastPlayers: lastCounts.get(member.name),
        idleSinceMs: member.seen?.idleSinceMs,
        departing: departureOf(member, spec, plan),
        superseded: member.generation < current.generation,
      };
    });

  const leaving = tracked.filter(
    ({ stale, phase }) =>
      stale && (phase === "Retiring" || phase === "Draining" || phase === "Terminating"),
  );
  const leavingForRoll = leaving.filter(
    ({ step, member: { server } }) =>
      (step?.leaveReason ?? server.status?.leaveReason) === "Roll" &&
      server.status?.phaseTimes?.Ready,
  ).length;
  const isAllocated = ({ server }: { server: Tracked }) => isClaimed(server.member.server);
  const [pool, allocated] = [
    staying.filter((server) => !isAllocated(server)),
    staying.filter(isAllocated),
  ];
  return { tracked, pool, allocated, staleLeaving: leaving.length > 0, leavingForRoll };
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

/** The spec with the bounds that are left for the pool, once the allocated servers are counted. */
export function poolSpec(spec: ServerGroup["spec"], allocated: Staying[]): ServerGroup["spec"] {
  const taken = allocated.filter(({ superseded }) => !superseded).length;
  const less = (bound: number) => Math.max(0, bound - taken);
  const { type, replicas, scaling } = spec;
  if (type === "OnDemand") return { ...spec, replicas: 0, scaling: undefined };
  if (!scaling) return { ...spec, replicas: less(replicas ?? 0) };
  const bounds = { minReplicas: less(scaling.minReplicas), maxReplicas: less(scaling.maxReplicas) };
  return { ...spec, scaling: { ...scaling, ...bounds } };
}

export function progressOf(
  spec: ServerGroup["spec"],
  staying: Staying[],
  anyLeaving: boolean,
  deferredBefore: boolean,
): Standing["progress"] {
  const anyToRetire = staying.some(({ stale, held }) => stale && !held);
  if (spec.type === "OnDemand" || (!anyToRetire && !anyLeaving)) return "Current";
  const current = staying.filter(({ stale }) => !stale);

  if (spec.update.strategy === "WhenEmpty" && staying.length > 0)
    return deferredBefore || current.some(isUp) ? "Deferred" : "Stale";
  if (anyToRetire) return "Stale";
  const isWhole = staying.length >= (spec.replicas ?? spec.scaling?.minReplicas ?? 0);
  return deferredBefore || (isWhole && current.every(isUp)) ? "Deferred" : "Stale";
}

export function freeSlots(staying: Staying[]): number | undefined {
  let free = 0;
  for (const { slots, players } of staying.filter(isJoinable)) {
    if (players === "unknown") return undefined;
    free += Math.max(0, slots - players);
  }
  return free;
}
