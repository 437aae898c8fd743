// An allocation as callers ask for it and are answered, and as the two services agree on it.
import * as z from "zod";
import { AllocationSpec } from "../resources/allocation.ts";
import { ObjectName, Strings } from "../resources/meta.ts";

export const AllocationRequest = AllocationSpec.extend({
  name: ObjectName.optional().describe("A repeat with this name gets the same server."),
  idempotencyKey: z.string().min(1).max(255).optional().describe("The same, for any text."),
});
export type AllocationRequest = z.infer<typeof AllocationRequest>;

export const AllocationView = z.object({
  name: z.string(),
  state: z.enum(["Pending", "Allocated"]),
  group: z.string(),
  server: z.string(),
  /** As proxies reach it. Null until it has started. */
  address: z.string().nullable(),
  /** UUIDs. */
  players: z.array(z.string()),
  labels: Strings,
});
export type AllocationView = z.infer<typeof AllocationView>;

/** The coordinator's request that the operator store an allocation. */
export const AllocationOrder = z.object({
  namespace: z.string(),
  actor: z.string(),
  name: z.string(),
  /** Of its Allocation, if that exists already. */
  uid: z.string().optional(),
  request: AllocationSpec,
  guests: z.array(z.string()),
  /** Those of the guests whose proxies have authenticated them. */
  verified: z.array(z.string()).optional(),
  /** Of the forwarding secret that the guests' proxies have. Unset: the newest. */
  generation: z.int().optional(),
  /** A server that was closed, fenced and empty in this stay in Ready. Unset: start one. */
  warm: z.object({ server: z.string(), phaseBeganMs: z.number() }).optional(),
  /** The OnDemand members that have too few free seats for the guests. */
  crowded: z.array(z.string()).optional(),
});
export type AllocationOrder = z.infer<typeof AllocationOrder>;
