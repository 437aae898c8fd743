import * as z from "zod";
import { Claim } from "./allocation.ts";
import { Conditions, Count, NameRef, ObservedGeneration, type Resource, Time } from "./meta.ts";
import { WorldStatus } from "./world.ts";

export const ServerSpec = z.strictObject({
  groupRef: NameRef.describe("The ServerGroup that made it."),
  podHash: z.string().describe("The hash of the pod and config that it runs."),
  retire: z.boolean().default(false).describe("Take no new joins, and stop once empty."),
  hold: z.boolean().default(false).describe("Keep it through rolls and scale-downs."),
  worldClaim: z.string().optional().describe("The PersistentVolumeClaim that holds its world."),
  allocation: Claim.optional().describe("Set while it is allocated."),
});

export const ServerPhase = z.enum([
  "Pending",
  "Starting",
  "Ready",
  "Retiring",
  "Draining",
  "Terminating",
  "Failed",
  "Sleeping",
]);
export type ServerPhase = z.infer<typeof ServerPhase>;

export const Door = z.enum(["Open", "Closed"]);
export type Door = z.infer<typeof Door>;

/** Why a server or a proxy is on its way out. */
export const LeaveReason = z.enum([
  "Roll",
  "Rejected",
  "Rotation",
  "Surplus",
  "Idle",
  "Retired",
  "NodeDeparting",
  "Deleted",
  "Unresponsive",
  "Finished",
  "Unclaimed",
  "Maintenance",
  "Stopped",
  "Crashed",
]);
export type LeaveReason = z.infer<typeof LeaveReason>;

export const ServerStatus = z.object({
  observedGeneration: ObservedGeneration,
  phase: ServerPhase.optional().describe("Where it is in its life."),
  phaseTimes: z.partialRecord(ServerPhase, Time).optional().describe("When each phase last began."),
  leaveReason: LeaveReason.optional().describe("Why it is on its way out."),
  players: Count.optional().describe(
    "A copy for people to read, and absent when unknown. No decision reads it.",
  ),
  slots: Count.optional().describe("Its seats."),
  door: Door.optional().describe("Nobody joins through a closed door, or is forced out."),
  wayBack: z
    .boolean()
    .optional()
    .describe("It is Retiring, but takes the players whom a new release drops."),
  registered: z.boolean().optional().describe("Every serving proxy knows it."),
  allocated: z.boolean().optional().describe("An Allocation has claimed it."),
  allocationUid: z
    .string()
    .optional()
    .describe("Of that Allocation. When it is gone, the server ends."),
  joined: z.boolean().optional().describe("Someone has joined since it was allocated."),
  emptySince: Time.optional().describe("Since when they have all left, under emptyTimeoutSeconds."),
  address: z.string().optional().describe("Where proxies reach it."),
  world: WorldStatus.optional().describe("Of a server with storage."),
  conditions: Conditions,
});
export type ServerStatus = z.infer<typeof ServerStatus>;

export type Server = Resource<z.infer<typeof ServerSpec>, ServerStatus>;

export function phaseOf(server: Server): ServerPhase {
  return server.status?.phase ?? "Pending";
}

export function doorOf(server: Server): Door {
  return server.status?.door ?? "Open";
}

/** When the server last entered a phase. */
export function phaseBeganMs(server: Server, phase = phaseOf(server)): number {
  return Date.parse(server.status?.phaseTimes?.[phase] ?? server.metadata.creationTimestamp);
}

/** Whether proxies know a server in this phase, so that players can be on it. */
export function isRoutable(phase: ServerPhase): boolean {
  return phase === "Ready" || phase === "Retiring" || phase === "Draining";
}

/** A world's Server outlives its pods, and each start is timed by itself. */
export function startedAtMs(server: Server): number {
  return server.spec.worldClaim
    ? phaseBeganMs(server, "Pending")
    : Date.parse(server.metadata.creationTimestamp);
}
