import * as z from "zod";
import { Condition, Count, NameRef, type Resource, Time } from "./meta.ts";

export const ServerSpec = z.strictObject({
  groupRef: NameRef.describe("The ServerGroup that made it."),
  podHash: z.string().describe("The hash of the pod and config that it runs."),
  retire: z.boolean().default(false).describe("Take no new joins, and stop once empty."),
  hold: z.boolean().default(false).describe("Keep it through rolls and scale-downs."),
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
  "Surplus",
  "Idle",
  "Retired",
  "NodeDeparting",
  "Deleted",
  "Unresponsive",
  "Finished",
]);
export type LeaveReason = z.infer<typeof LeaveReason>;

export const ServerStatus = z.object({
  observedGeneration: z.int().default(-1),
  phase: ServerPhase.optional(),
  /** When each phase last began. */
  phaseTimes: z.partialRecord(ServerPhase, Time).optional(),
  leaveReason: LeaveReason.optional(),
  /** A copy for people to read, and absent when unknown. No decision reads it. */
  players: Count.optional(),
  slots: Count.optional(),
  door: Door.optional(),
  registered: z.boolean().optional(),
  allocated: z.boolean().optional(),
  address: z.string().optional(),
  conditions: z.array(Condition).optional(),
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
