// Stores a server's phase, and makes or removes its pod as the stored phase says.
import { formatAddress } from "../../model/address.ts";
import { isDeleted, timeOf } from "../../model/resources/meta.ts";
import { hasExited, podAddress, unschedulableMessage } from "../../model/resources/pod.ts";
import {
  doorOf,
  isRoutable,
  phaseBeganMs,
  type ServerStatus,
} from "../../model/resources/server.ts";
import { conditionOf, type Finding, finding, toConditions } from "./conditions.ts";
import { deadlineNotice } from "./deadline.ts";
import type { ServerMember } from "./members.ts";
import { type Consequence, note, type Plan, warning } from "./plan.ts";
import type { Step } from "./server-phase.ts";

/** A server saves a player some time after they quit. */
const SAVE_MS = 3_000;

export function storeServerStatus(
  member: ServerMember,
  step: Step | undefined,
  slots: number | undefined,
  plan: Plan,
): void {
  const ready = readyFinding(member, step);
  plan.setStatus(
    member.server,
    serverStatus(member, step, slots, ready, plan),
    noticeOf(member, step, ready),
  );
}

export function serverStatus(
  member: ServerMember,
  step: Step | undefined,
  slots: number | undefined,
  ready: Finding,
  plan: Plan,
): ServerStatus {
  const { server, pod, players, seen } = member;
  const before = server.status;
  const phase = step?.phase ?? member.phase;
  const entered = step !== undefined || before?.phase === undefined;
  // Two stays in one phase must never share a time, because a verdict of empty is tied to it.
  const beganMs = Math.max(plan.nowMs, phaseBeganMs(server, phase) + 1);
  const address = pod && podAddress(pod);
  return {
    observedGeneration: server.metadata.generation ?? 1,
    phase,
    phaseTimes: entered ? { ...before?.phaseTimes, [phase]: timeOf(beganMs) } : before.phaseTimes,
    leaveReason: step ? step.leaveReason : before?.leaveReason,
    players: isRoutable(phase) && players !== "unknown" ? players : undefined,
    slots: before?.slots ?? slots,

    registered: isRoutable(phase) && (before?.registered === true || seen?.registered === true),
    ...claimStatus(member),
    address: address && formatAddress(address),
    conditions: toConditions(server, [ready], plan.nowMs),
  };
}

/** Acts only on a phase that is already stored. */
export function finishServer({ server, pod }: ServerMember, plan: Plan): void {
  if (!pod) {
    if (isDeleted(server)) plan.setFinalizer(server, false);
    else plan.delete(server);
    return;
  }
  const hadPlayers = server.status?.phaseTimes?.Ready !== undefined && !hasExited(pod);
  if (!hadPlayers || plan.reached(phaseBeganMs(server) + SAVE_MS)) plan.delete(pod);
}

function claimStatus({ server, allocation, players }: ServerMember): Partial<ServerStatus> {
  const { spec, status } = server;
  // A released server goes back to the pool as a new one would.
  if (!spec.allocation)
    return { allocated: false, door: status?.allocated ? "Open" : doorOf(server) };
  return {
    allocated: true,
    door: doorOf(server),
    allocationUid: status?.allocationUid ?? spec.allocation.uid ?? allocation?.metadata.uid,
    joined: status?.joined === true || (players !== 0 && players !== "unknown"),
  };
}

export function readyFinding(
  { server, pod, phase: stored }: ServerMember,
  step: Step | undefined,
): Finding {
  const phase = step?.phase ?? stored;
  if (phase === "Failed") {
    const { reason = "Failed", message = "" } = step?.failure ?? conditionOf(server, "Ready") ?? {};
    return finding("Ready", false, reason, message);
  }
  const noRoom = phase === "Pending" && pod ? unschedulableMessage(pod) : undefined;
  return noRoom
    ? finding("Ready", false, "PodUnschedulable", noRoom)
    : finding("Ready", phase === "Ready", phase);
}

export function noticeOf(
  member: ServerMember,
  step: Step | undefined,
  ready: Finding,
): Consequence | undefined {
  const { server, seen } = member;
  if (step?.atDeadline) return deadlineNotice(server, member, seen?.staying ?? []);
  if (step?.failure) return warning(server, step.failure.reason, step.failure.message);
  if (step?.phase === "Retiring" || step?.phase === "Draining") {
    return note(server, step.phase, `${member.name} is leaving: ${step.leaveReason}`);
  }
  const newlyUnschedulable =
    ready.reason === "PodUnschedulable" && conditionOf(server, "Ready")?.reason !== ready.reason;
  return newlyUnschedulable ? warning(server, ready.reason, ready.message) : undefined;
}
