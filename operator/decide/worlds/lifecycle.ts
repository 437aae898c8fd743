// Stores a world's phase, and makes or removes its pod as the stored phase says.
import { difference } from "../../../model/merge.ts";
import { timeOf } from "../../../model/resources/meta.ts";
import { hasExited } from "../../../model/resources/pod.ts";
import type { ServerGroup } from "../../../model/resources/server-group.ts";
import { type ServerStatus, startedAtMs } from "../../../model/resources/server.ts";
import type { WorldStatus } from "../../../model/resources/world.ts";
import { labelsOf, podFor } from "../../render/objects.ts";
import type { Template } from "../../render/template.ts";
import { finding } from "../conditions.ts";
import type { ServerMember } from "../members.ts";
import { type Consequence, note, type Plan } from "../plan.ts";
import { finishServer, noticeOf, readyFinding, serverStatus } from "../server-lifecycle.ts";
import type { Maintenance } from "./maintenance.ts";
import type { WorldStep } from "./phase.ts";

export interface Supply {
  group: ServerGroup;
  /** Undefined while no pod can be made. */
  template: Template | undefined;
  /** Of the forwarding secret, for its next pod. */
  generation: number;
  maintenance: Maintenance | undefined;
  /** Why its claim cannot be mounted. */
  claimProblem: string | undefined;
}

export function tendWorld(member: ServerMember, next: WorldStep, supply: Supply, plan: Plan): void {
  const { server, pod, phase } = member;
  const { group, template, generation, claimProblem } = supply;
  const isDown = phase === "Terminating" || phase === "Sleeping";
  // A failed start that still runs would hold on to the world.
  if (pod && (isDown || (phase === "Failed" && !hasExited(pod)))) finishServer(member, plan);

  const renewal = !pod && template && renew(member, template, generation);
  // One write at a time, because each is conditional on the Server as it was read.
  if (renewal) return plan.patch(server, renewal, undefined, { ifUnchanged: true });
  storeStatus(member, next, supply, plan);
  if (server.status?.phase === "Pending" && !pod && !next.step && template && !claimProblem)
    plan.create(podFor(group, template, generation, server), server);
}

/** Between two pods, the Server takes on the current spec. A `retire` has then done its work. */
function renew(
  { server, phase }: ServerMember,
  template: Template,
  generation: number,
): object | undefined {
  if (phase !== "Pending" && phase !== "Sleeping" && phase !== "Terminating") return undefined;
  const { labels } = server.metadata;
  const { podHash, retire, hold } = server.spec;
  const patch = difference(
    { metadata: { labels }, spec: { podHash, retire, hold } },
    {
      metadata: {
        labels: {
          ...labels,
          ...labelsOf(template, generation),
          ...server.spec.allocation?.request.labels,
        },
      },
      spec: { podHash: template.hash, retire: false, hold: false },
    },
  );
  return Object.keys(patch).length > 0 ? patch : undefined;
}

function storeStatus(
  member: ServerMember,
  next: WorldStep,
  { group, maintenance, claimProblem }: Supply,
  plan: Plan,
): void {
  const { server, pod } = member;
  const { step } = next;
  const phase = step?.phase ?? member.phase;
  let ready = readyFinding(member, step);
  // This reason grants the lock, to whoever its message names.
  const grants = phase === "Sleeping" && maintenance !== undefined && !pod;
  if (grants) ready = finding("Ready", false, "MaintenanceInProgress", maintenance.message);
  else if (phase === "Pending" && claimProblem)
    ready = finding("Ready", false, "WorldUnavailable", claimProblem);

  const status: ServerStatus = {
    ...serverStatus(member, step, group.spec.maxPlayers, ready, plan),
    world: worldStatus(member, next, plan.nowMs),
  };
  if (!pod) status.slots = group.spec.maxPlayers;
  if (step?.phase === "Pending") {
    status.phaseTimes = { Pending: status.phaseTimes?.Pending };
    status.door = "Open";
  }
  const notice = worldNotice(member, next) ?? noticeOf(member, step, ready);
  // A pod whose creation was never confirmed may be missing from the cache.
  plan.setStatus(server, status, notice, grants ? member.name : undefined);
}

function worldStatus(
  { server, phase, players, seen }: ServerMember,
  { step, stop }: WorldStep,
  nowMs: number,
): WorldStatus {
  const before = server.status?.world ?? {};
  const waiting = seen ? seen.waiting : before.waiting;
  const hasStarted = step?.phase === "Ready" && phase !== "Retiring";
  const isOpen = phase === "Ready" && !step;
  // An unknown count neither starts the countdown nor ends it.
  const idleSince =
    players === "unknown"
      ? before.idleSince
      : players === 0
        ? (before.idleSince ?? timeOf(nowMs))
        : undefined;
  return {
    ...before,
    idleSince: isOpen ? idleSince : undefined,
    wake: step?.phase === "Pending" || step?.phase === "Ready" || isOpen ? undefined : before.wake,
    startSeconds: hasStarted
      ? Math.max(0, Math.round((nowMs - startedAtMs(server)) / 1000))
      : before.startSeconds,
    stop,
    waiting: waiting?.length ? waiting : undefined,
  };
}

function worldNotice(
  { server, name }: ServerMember,
  { step, stop }: WorldStep,
): Consequence | undefined {
  if (step?.phase === "Sleeping")
    return note(server, "Sleeping", `${name} is asleep: ${step.leaveReason}`);
  if (stop && !server.status?.world?.stop)
    return note(server, "Stopping", `${name} stops in 30 s: ${stop.reason}`);
  return undefined;
}
