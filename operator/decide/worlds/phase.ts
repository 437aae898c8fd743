// A world's phases. They go round: what ends another server leads here to a new start, or to sleep.
import { isDeleted, timeOf } from "../../../model/resources/meta.ts";
import { phaseBeganMs } from "../../../model/resources/server.ts";
import { STOP_NOTICE_MS, StopReason, type WorldStatus } from "../../../model/resources/world.ts";
import { isClaimed, isEnding } from "../claims.ts";
import type { ServerMember } from "../members.ts";
import {
  claimDeadlineMs,
  isEmpty,
  mayFinishRound,
  nextStep,
  type PhaseContext,
  type Step,
} from "../server-phase.ts";
import type { Maintenance } from "./maintenance.ts";
import { rests } from "./sleep.ts";

/** A start that failed keeps its pod this long for its log, unless a wake needs the name. */
const FAILED_KEPT_MS = 3_600_000;

export interface WorldContext extends PhaseContext {
  /** How long it may be idle. Undefined if it never sleeps. */
  sleepsAfterMs: number | undefined;
  /** It does not sleep even if it was stopped, which it may have been before it became one. */
  isFallback: boolean;
  maintenance: Maintenance | undefined;
  /** Its ordinal is past `replicas`. */
  surplus: boolean;
  /** No proxy is left that shares its forwarding secret. */
  unreachable: boolean;
  /** The roll has come to it. With a time, its players are given notice then. */
  turn: { noticeAtMs: number } | undefined;
  /** The group's back-off allows a start. */
  mayStart: boolean;
}

export interface WorldStep {
  step?: Step;
  /** The notice that stands after this pass. */
  stop?: WorldStatus["stop"];
}

export function worldStep(member: ServerMember, context: WorldContext): WorldStep {
  switch (member.phase) {
    case "Pending":
    case "Starting":
      return { step: whileStarting(member, context) };
    case "Ready":
    case "Retiring":
      return whileUp(member, context);
    case "Draining":
      return { step: nextStep(member, context) };
    default:
      return { step: whileDown(member, context) };
  }
}

function whileStarting(member: ServerMember, context: WorldContext): Step | undefined {
  const { maintenance, surplus, turn, unreachable } = context;
  const { pod, server } = member;
  if (maintenance?.asks || (maintenance && !pod))
    return { phase: "Terminating", leaveReason: "Maintenance" };
  if (surplus && !server.spec.hold) return { phase: "Terminating", leaveReason: "Surplus" };
  if (pod && (turn || unreachable)) return { phase: "Terminating", leaveReason: "Roll" };
  return nextStep(member, { ...context, stale: false });
}

function whileUp(member: ServerMember, context: WorldContext): WorldStep {
  const { pod, players, server } = member;
  const usual = nextStep(member, { ...context, anyStays: true });
  // Nobody can be given notice by a server that is gone, or going whatever we do.
  const isAbrupt =
    usual?.phase === "Failed" || usual?.leaveReason === "Unresponsive" || !pod || isDeleted(pod);
  const leaving = usual?.phase === "Terminating";
  // However it goes down, only this reason keeps it down.
  if (usual && (isAbrupt || leaving) && isAskedToStop(member, context)) {
    const phase = usual.phase === "Failed" ? "Terminating" : usual.phase;
    return { step: { ...usual, phase, leaveReason: "Stopped" } };
  }
  if (isAbrupt) return { step: usual };
  const reason = leaving ? undefined : reasonToStop(member, usual, context);
  if (!reason)
    return {
      step:
        member.phase === "Ready"
          ? (usual ?? whenToClose(member, context))
          : whileClosed(member, usual, context),
    };

  const at = server.status?.world?.stop?.at ?? timeOf(context.moment.nowMs + STOP_NOTICE_MS);
  if (players !== 0 && !context.moment.reached(Date.parse(at))) return { stop: { at, reason } };
  return { step: { phase: "Draining", leaveReason: reason } };
}

function isAskedToStop({ server }: ServerMember, { isFallback }: WorldContext): boolean {
  return server.status?.world?.stop?.reason === "Stopped" && !isFallback;
}

/** Why it must stop even if players are on it. */
function reasonToStop(
  member: ServerMember,
  usual: Step | undefined,
  context: WorldContext,
): StopReason | undefined {
  const { maintenance, unreachable, turn, spec, moment } = context;
  if (isAskedToStop(member, context)) return "Stopped";
  if (usual?.phase === "Draining") return StopReason.catch("Retired").parse(usual.leaveReason);
  if (maintenance?.asks) return "Maintenance";
  if (unreachable) return "Rotation";
  if (member.departingSinceMs !== undefined && !mayFinishRound(member, spec, moment))
    return "NodeDeparting";
  return turn && moment.reached(turn.noticeAtMs) ? "Roll" : undefined;
}

function whenToClose(
  { server, players, seen }: ServerMember,
  { surplus, turn, sleepsAfterMs = Infinity, moment }: WorldContext,
): Step | undefined {
  if (surplus && !server.spec.hold) return { phase: "Retiring", leaveReason: "Surplus" };
  if (players !== 0 || seen?.waiting?.length) return undefined;
  const { idleSince } = server.status?.world ?? {};
  if (idleSince && moment.reached(Date.parse(idleSince) + sleepsAfterMs))
    return { phase: "Retiring", leaveReason: "Idle" };
  return turn ? { phase: "Retiring", leaveReason: "Roll" } : undefined;
}

function whileClosed(
  member: ServerMember,
  usual: Step | undefined,
  { surplus }: WorldContext,
): Step | undefined {
  const { server, players } = member;
  const { leaveReason, world } = server.status ?? {};
  if (server.spec.retire || (usual?.phase === "Terminating" && !isEmpty(member))) return usual;
  const someoneArrived = leaveReason === "Roll" && players !== 0 && players !== "unknown";
  const reopens =
    someoneArrived ||
    (leaveReason === "Idle" && world?.wake) ||
    (leaveReason === "Surplus" && !surplus);
  return reopens ? { phase: "Ready" } : usual;
}

function whileDown(member: ServerMember, context: WorldContext): Step | undefined {
  const { server, pod, phase } = member;
  const { maintenance, sleepsAfterMs, mayStart, turn, moment } = context;
  const isResting = !context.isFallback && rests(server, sleepsAfterMs !== undefined);
  if (phase === "Failed") {
    // Its allocation has failed with it, so it does not start again, but it gives way to a repair.
    if (isClaimed(server) && isEnding(server))
      return maintenance?.asks ? { phase: "Terminating", leaveReason: "Maintenance" } : undefined;
    if (server.status?.phaseTimes?.Ready) return { phase: "Terminating", leaveReason: "Crashed" };
    if (turn || (!isResting && mayStart))
      return { phase: "Terminating", leaveReason: turn ? "Roll" : "Crashed" };
    if (maintenance?.asks)
      return { phase: "Terminating", leaveReason: isResting ? "Idle" : "Maintenance" };
    const isOver = isResting && moment.reached(phaseBeganMs(server) + FAILED_KEPT_MS);
    return isOver ? { phase: "Terminating", leaveReason: "Idle" } : undefined;
  }
  // The old pod is gone before the new one is made, so the world never has two writers.
  if (pod) return undefined;
  if (!isResting && !maintenance) return { phase: "Pending" };
  if (phase === "Sleeping" && !maintenance && isUnclaimed(member, context))
    return { phase: "Terminating", leaveReason: "Unclaimed" };
  return phase === "Sleeping"
    ? undefined
    : { phase: "Sleeping", leaveReason: isResting ? server.status?.leaveReason : "Maintenance" };
}

/** A claim's timeout runs on while its world sleeps. */
function isUnclaimed({ server }: ServerMember, { seen, moment }: WorldContext): boolean {
  if (!seen || !isClaimed(server) || server.status?.joined) return false;
  return moment.reached(claimDeadlineMs(server, server.spec.allocation, seen));
}
