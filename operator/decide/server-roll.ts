// Decides which servers of a group to start and which to retire.
import type { ServerGroup, Share } from "../../model/resources/server-group.ts";
import type { LeaveReason } from "../../model/resources/server.ts";
import { blocked, type Wait } from "../../model/wait.ts";
import type { Moment } from "../../runtime/moment.ts";
import {
  demandedSize,
  emptiestFirst,
  isJoinable,
  isUp,
  longIdle,
  type Staying,
  surplus,
} from "./server-scale.ts";

type Spec = ServerGroup["spec"];

export interface Fleet<T> {
  spec: Spec;
  staying: T[];
  /** How many servers the roll already has on their way out. */
  leavingForRoll: number;
  mayRoll: boolean;
}

export interface ServerRoll<T> {
  wanted: number;
  create: number;
  retire: Map<T, LeaveReason>;
  wait?: Wait;
  /** What `scaling.maxReplicas` refuses. */
  limited?: string;
}

export function rollServers<T extends Staying>(fleet: Fleet<T>, moment: Moment): ServerRoll<T> {
  const { spec } = fleet;
  // A departing or superseded server still shows what is in demand, but no longer helps to meet it.
  const staying = fleet.staying.filter(({ departing, superseded }) => !departing && !superseded);
  const demanded = demandedSize(spec, fleet.staying);
  const wanted = Math.min(demanded, spec.scaling?.maxReplicas ?? Infinity);
  const roll: ServerRoll<T> = { wanted, create: 0, retire: new Map() };
  if (demanded > wanted)
    roll.limited = "demand asks for more servers than scaling.maxReplicas allows";
  const limits = limitsOf(spec, spec.replicas ?? Math.max(wanted, staying.length));

  for (const server of leaveNode(fleet.staying, wanted)) roll.retire.set(server, "NodeDeparting");
  for (const server of surplus(spec, staying, limits.maxSurge)) roll.retire.set(server, "Surplus");
  const remaining = () => staying.filter((server) => !roll.retire.has(server));
  for (const server of longIdle(spec, remaining(), wanted, moment)) roll.retire.set(server, "Idle");

  if (fleet.mayRoll) {
    // A stale server that is not up yet has no players, and may be the broken one being fixed.
    for (const server of remaining())
      if (server.stale && !server.ready) roll.retire.set(server, "Roll");
    replaceStale({ ...fleet, staying: remaining() }, limits, roll);
  } else if (isStuckAtCeiling(spec, staying)) {
    roll.limited = "scaling.maxReplicas leaves no room for the first server of the new spec";
    roll.wait = blocked("ScalingLimited", roll.limited);
  }

  const throttled = fleet.mayRoll && spec.update.strategy === "RollingUpdate";
  // A server that this pass retires makes room only once that is stored.
  const room = throttled ? wanted + limits.maxSurge - staying.length : Infinity;
  const refilled = refill(remaining(), wanted, throttled ? limits : undefined);
  roll.create = Math.max(roll.create, Math.min(refilled, room));
  return roll;
}

/** Whether a roll cannot begin, because the group has no room for one more server. */
export function isStuckAtCeiling({ scaling, update }: Spec, staying: Staying[]): boolean {
  if (!scaling || update.strategy === "Recreate" || staying.length < scaling.maxReplicas)
    return false;
  return staying.every(({ stale, ready }) => stale && ready) && staying.some(({ held }) => !held);
}

interface Limits {
  maxSurge: number;
  maxUnavailable: number;
}

function limitsOf({ update }: Spec, size: number): Limits {
  const resolve = (share: Share, round: (value: number) => number) =>
    typeof share === "number" ? share : Math.max(1, round((Number.parseInt(share) * size) / 100));
  return {
    maxSurge: resolve(update.maxSurge, Math.ceil),
    maxUnavailable: resolve(update.maxUnavailable, Math.floor),
  };
}

function replaceStale<T extends Staying>(
  fleet: Fleet<T>,
  limits: Limits,
  roll: ServerRoll<T>,
): void {
  const { spec, staying } = fleet;
  const stale = staying.filter((server) => server.stale && !server.held).toSorted(emptiestFirst);
  if (stale.length === 0) return;
  if (spec.update.strategy === "Recreate") {
    for (const server of stale) roll.retire.set(server, "Roll");
    return;
  }

  const ceiling = spec.scaling?.maxReplicas ?? (spec.replicas ?? 0) + limits.maxSurge;
  const hasRoom = staying.length < ceiling;
  const current = staying.filter((server) => !server.stale);
  const isStarting = !current.every(isUp);
  const forReplacement = blocked("WaitingForReplacement", "waiting for a new server to be Ready");
  if (!current.some(isUp)) {
    if (current.length === 0 && hasRoom) roll.create = 1;
    roll.wait = forReplacement;
    return;
  }

  const whenEmpty = spec.update.strategy === "WhenEmpty";
  // Servers stop faster than they start, so one that is gone counts until it has been replaced.
  const missing = roll.wanted - staying.filter(isUp).length;
  const budget = limits.maxUnavailable - Math.max(fleet.leavingForRoll, missing);
  const due = whenEmpty
    ? stale.filter(({ players }) => players === 0)
    : stale.slice(0, Math.max(0, budget));
  if (due.length === 0) {
    roll.wait = isStarting
      ? forReplacement
      : blocked("WaitingForPlayers", "waiting for stale servers to empty");
  }

  const { minAvailable = 0 } = spec.update;
  let joinable = staying.filter(isJoinable).length;
  for (const server of due) {
    const after = joinable - Number(isJoinable(server));
    if (after >= minAvailable) {
      roll.retire.set(server, whenEmpty ? "Idle" : "Roll");
      joinable = after;
    } else if (isStarting || hasRoom) {
      if (!isStarting) roll.create = 1;
      roll.wait = forReplacement;
    } else {
      const cause = spec.scaling ? "scaling.maxReplicas" : "update.maxSurge";
      const message = `update.minAvailable needs one more joinable server, and ${cause} leaves no room for it`;
      roll.wait = blocked("WaitingForMinAvailable", message);
      if (spec.scaling) roll.limited = message;
    }
  }
}

/** The servers of departing nodes that have been replaced, or can wait no longer. */
function leaveNode<T extends Staying>(servers: T[], wanted: number): T[] {
  const waiting = servers
    .filter(({ departing, superseded }) => departing === "Waiting" && !superseded)
    .toSorted(emptiestFirst);
  const settled = servers.filter(
    (server) => !server.departing && !server.superseded && isUp(server),
  );
  const replaced = waiting.slice(0, Math.max(0, settled.length + waiting.length - wanted));
  return [...replaced, ...servers.filter(({ departing }) => departing === "Overdue")];
}

/** How many servers to start to reach the wanted size. */
function refill(staying: Staying[], wanted: number, limits: Limits | undefined): number {
  const starting = staying.filter((server) => !isUp(server)).length;
  const missing = wanted - (staying.length - starting);
  // A roll never leaves more than maxUnavailable missing. The rest is demand, which does not queue.
  const atOnce = limits ? limits.maxSurge + Math.max(0, missing - limits.maxUnavailable) : Infinity;
  return Math.max(0, Math.min(missing, atOnce) - starting);
}
