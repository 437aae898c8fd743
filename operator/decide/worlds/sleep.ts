// Which worlds may sleep, which do, and how many are awake.
import type { ServerGroup } from "../../../model/resources/server-group.ts";
import { phaseOf, type Server } from "../../../model/resources/server.ts";
import { remembered } from "../../../runtime/remembered.ts";
import { groupsOf, networkOf, type Snapshot } from "../snapshot.ts";

const fallbacksIn = remembered(
  (snapshot: Snapshot) =>
    new Set(groupsOf(snapshot).flatMap(({ spec }) => spec.routing.fallbackGroups ?? [])),
);

/** Players wait in a fallback, so it must be there. */
export function isFallback({ metadata: { name } }: ServerGroup, snapshot: Snapshot): boolean {
  return fallbacksIn(snapshot).has(name);
}

export function canSleep(group: ServerGroup, snapshot: Snapshot): boolean {
  const { storage, idle } = group.spec;
  return (
    storage !== undefined && idle?.stopAfterSeconds !== undefined && !isFallback(group, snapshot)
  );
}

/** Whether it is down, or going down, and only a wake will start it again. */
export function rests(server: Server, sleepy: boolean): boolean {
  const { leaveReason, world, phaseTimes } = server.status ?? {};
  if (world?.wake) return false;
  const phase = phaseOf(server);
  if (phase === "Failed") return sleepy && !phaseTimes?.Ready;
  if (!["Draining", "Terminating", "Sleeping"].includes(phase)) return false;
  return leaveReason === "Stopped" || (leaveReason === "Idle" && sleepy);
}

/** How many more servers that can sleep the network lets be awake. */
export function roomToWake(snapshot: Snapshot): number {
  const cap = networkOf(snapshot)?.spec.wake?.maxRunningServers;
  return cap === undefined ? Infinity : cap - awakeUnderCap(snapshot).length;
}

const awakeUnderCap = remembered((snapshot: Snapshot) => {
  const sleepy = new Set(
    snapshot.serverGroups
      .filter((group) => canSleep(group, snapshot))
      .map(({ metadata }) => metadata.name),
  );
  const capped = snapshot.servers.filter(({ spec }) => sleepy.has(spec.groupRef.name));
  return capped.filter((server) => isAwake(server, true));
});

/** One that is still stopping counts, and so does one that is about to start. */
export function isAwake(server: Server, sleepy: boolean): boolean {
  return !rests(server, sleepy) || ["Draining", "Terminating"].includes(phaseOf(server));
}
