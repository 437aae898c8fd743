// A server's phases, as far as they follow from the server alone. Its group adds only retirement.
import type { Claim } from "../../model/resources/allocation.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import {
  describeExit,
  exitedCleanly,
  hasExited,
  podReadySinceMs,
  stuckMessage,
} from "../../model/resources/pod.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import {
  doorOf,
  type LeaveReason,
  phaseBeganMs,
  phaseOf,
  type Server,
  type ServerPhase,
  startedAtMs,
} from "../../model/resources/server.ts";
import type { Moment } from "../../runtime/moment.ts";
import { isPastDeadline } from "./deadline.ts";
import type { ServerMember } from "./members.ts";
import type { Seen } from "./snapshot.ts";

const UNANSWERED_MS = 60_000;
const PARTY_MS = 15_000;

export interface Step {
  phase: ServerPhase;
  leaveReason?: LeaveReason;
  failure?: { reason: string; message: string };
  /** It is stopped with players on it. */
  atDeadline?: boolean;
}

export interface PhaseContext {
  spec: Pick<ServerGroup["spec"], "startup" | "drain" | "update">;
  groupDeleted: boolean;
  /** Whether the group has a Ready server on a node that is not departing. */
  anyStays: boolean;
  stale: boolean;
  seen: Seen | undefined;
  moment: Moment;
}

/** The phase that a server should go to now, if any. */
export function nextStep(member: ServerMember, context: PhaseContext): Step | undefined {
  switch (member.phase) {
    case "Pending":
    case "Starting":
      return whileStarting(member, context);
    case "Ready":
      return whenPodEnded(member) ?? whenToDrain(member, context) ?? whileReady(member, context);
    case "Retiring":
      return whenPodEnded(member) ?? whenToDrain(member, context) ?? whileRetiring(member, context);
    case "Draining":
      return whenPodEnded(member) ?? whileDraining(member, context);
    default:
      return undefined;
  }
}

function whileStarting(
  member: ServerMember,
  { spec, groupDeleted, stale, moment }: PhaseContext,
): Step | undefined {
  const { server, pod, phase, seen } = member;
  if (isDeleted(server) || groupDeleted) return { phase: "Terminating", leaveReason: "Deleted" };
  if (server.spec.retire) return { phase: "Terminating", leaveReason: "Retired" };
  if (member.departingSinceMs !== undefined)
    return { phase: "Terminating", leaveReason: "NodeDeparting" };
  if (!pod && stale) return { phase: "Terminating", leaveReason: "Roll" };
  if (pod ? isDeleted(pod) : phase === "Starting")
    return { phase: "Terminating", leaveReason: "Deleted" };
  if (pod && hasExited(pod)) return failed("StartFailed", describeExit(pod));
  if (phase === "Pending" && pod?.status?.phase === "Running") return { phase: "Starting" };

  const { timeoutSeconds, minReadySeconds } = spec.startup;
  const readySinceMs = pod && podReadySinceMs(pod);
  if (readySinceMs !== undefined) {
    if (seen?.answersPings)
      return moment.reached(readySinceMs + minReadySeconds * 1000) ? { phase: "Ready" } : undefined;
    // A server that is up is not to blame for a ping that nobody has sent.
    if (seen?.unansweredSinceMs === undefined) return undefined;
  }
  if (!moment.reached(startedAtMs(server) + timeoutSeconds * 1000)) return undefined;
  const cause = readySinceMs === undefined ? pod && stuckMessage(pod) : "it answers no status ping";
  return failed("StartupTimeout", `not Ready in ${timeoutSeconds} s${cause ? `: ${cause}` : ""}`);
}

function whenPodEnded({ pod, phase, server }: ServerMember): Step | undefined {
  if (pod && !hasExited(pod)) return undefined;
  if (phase !== "Ready") return { phase: "Terminating", leaveReason: server.status?.leaveReason };
  if (!pod || isDeleted(pod)) return { phase: "Terminating", leaveReason: "Deleted" };
  if (exitedCleanly(pod)) return { phase: "Terminating", leaveReason: "Finished" };
  return failed("Crashed", describeExit(pod));
}

function whenToDrain(
  { server, pod, seen, players }: ServerMember,
  { groupDeleted, moment, seen: network }: PhaseContext,
): Step | undefined {
  if (groupDeleted || isDeleted(server) || (pod && isDeleted(pod)))
    return { phase: "Draining", leaveReason: "Deleted" };
  if (!moment.reached((seen?.unansweredSinceMs ?? Infinity) + UNANSWERED_MS)) return undefined;
  // When no server answers although players stay on them, the fault is more likely the coordinator's.
  const isToBlame =
    players === 0 ||
    [...(network?.servers.values() ?? [])].some(({ answersPings }) => answersPings);
  return isToBlame ? { phase: "Draining", leaveReason: "Unresponsive" } : undefined;
}

function whileReady(member: ServerMember, context: PhaseContext): Step | undefined {
  const { spec, status } = member.server;
  if (spec.retire) return { phase: "Retiring", leaveReason: "Retired" };
  if (spec.allocation) return whileAllocated(member, spec.allocation, context);
  const isReleased = status?.allocated === true;
  return isReleased && context.stale && !spec.hold && !context.spec.update.paused
    ? { phase: "Retiring", leaveReason: "Roll" }
    : undefined;
}

function whileAllocated(
  member: ServerMember,
  claim: Claim,
  { spec, seen, moment }: PhaseContext,
): Step | undefined {
  const { server, players, departingSinceMs } = member;
  if (departingSinceMs !== undefined && !mayFinishRound(member, spec, moment))
    return { phase: "Draining", leaveReason: "NodeDeparting" };
  if (!seen || players !== 0 || server.status?.joined) return undefined;
  return moment.reached(claimDeadlineMs(server, claim, seen))
    ? { phase: "Retiring", leaveReason: "Unclaimed" }
    : undefined;
}

/** When a claim ends if nobody has joined. */
export function claimDeadlineMs(server: Server, { claimedAt, request }: Claim, seen: Seen): number {
  const joinableAtMs = Math.max(Date.parse(claimedAt), phaseBeganMs(server, "Ready"));
  const timeoutMs = (request.claimTimeoutSeconds || Infinity) * 1000;
  // Nobody sends the party while the coordinator is away.
  return Math.max(joinableAtMs + timeoutMs, seen.sinceMs + Math.min(timeoutMs, PARTY_MS));
}

/** It was closed because it read zero, and reopens if that proves wrong. */
function wasTakenForIdle({ status }: Server): boolean {
  return status?.leaveReason === "Idle" || status?.leaveReason === "Unclaimed";
}

function whileRetiring(
  member: ServerMember,
  { spec, stale, anyStays, moment }: PhaseContext,
): Step | undefined {
  const { server, players, departingSinceMs } = member;
  const leaveReason = server.status?.leaveReason;
  if (!server.spec.retire && leaveReason !== "Rotation") {
    const reverted = leaveReason === "Roll" && !stale;
    const someoneArrived = wasTakenForIdle(server) && players !== 0 && players !== "unknown";
    // A hold is against rolls and scale-downs, and a world's sleep is neither.
    const isFallingAsleep = leaveReason === "Idle" && server.spec.worldClaim !== undefined;
    const isHeld = server.spec.hold && leaveReason !== "Unclaimed" && !isFallingAsleep;
    if (isHeld || leaveReason === "Retired" || reverted || someoneArrived)
      return { phase: "Ready" };
  }
  if (isEmpty(member)) return { phase: "Terminating", leaveReason };
  if (
    departingSinceMs !== undefined &&
    !mayFinishRound(member, spec, moment) &&
    (anyStays || moment.reached(departingSinceMs + spec.drain.timeoutSeconds * 1000))
  ) {
    return { phase: "Draining", leaveReason: "NodeDeparting" };
  }
  return moment.reached(phaseDeadlineMs(server, spec))
    ? { phase: "Draining", leaveReason }
    : undefined;
}

function whileDraining(
  member: ServerMember,
  { spec, seen, moment }: PhaseContext,
): Step | undefined {
  const { server, players } = member;
  const leaveReason = server.status?.leaveReason;
  if (isEmpty(member)) return { phase: "Terminating", leaveReason };
  if (!isPastDeadline(phaseDeadlineMs(server, spec), players, seen, moment)) return undefined;
  return { phase: "Terminating", leaveReason, atDeadline: players !== 0 };
}

/** When a server's phase ends although it still has players. */
export function phaseDeadlineMs(server: Server, { update, drain }: PhaseContext["spec"]): number {
  const phase = phaseOf(server);
  if (phase === "Draining") return phaseBeganMs(server) + drain.timeoutSeconds * 1000;
  if (phase !== "Retiring" || wasTakenForIdle(server)) return Infinity;
  return phaseBeganMs(server) + (update.maxStaleSeconds || Infinity) * 1000;
}

/** Whether a round that is running keeps a server on its departing node a while longer. */
export function mayFinishRound(
  { server, players, departingSinceMs = Infinity }: ServerMember,
  { drain }: PhaseContext["spec"],
  moment: Moment,
): boolean {
  const isInRound =
    server.spec.allocation !== undefined || (doorOf(server) === "Closed" && players !== 0);
  return isInRound && !moment.reached(departingSinceMs + drain.nodeGraceSeconds * 1000);
}

/** The coordinator's verdict counts only for the very phase in which it was reached. */
export function isEmpty({ server, seen }: ServerMember): boolean {
  return seen?.emptyInPhaseOfMs === phaseBeganMs(server);
}

function failed(reason: string, message: string): Step {
  return { phase: "Failed", failure: { reason, message } };
}
