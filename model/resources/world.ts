// A world is a server whose files outlive its pods. Its Server stays through restarts and sleep.
import * as z from "zod";
import type { PersistentVolumeClaim, Pod } from "./core.ts";
import { Count, type Stored, Time } from "./meta.ts";
import { Label } from "./pod.ts";
import type { ServerGroup } from "./server-group.ts";

/** How long ahead the players of a world are told that it stops. */
export const STOP_NOTICE_MS = 30_000;

export function worldClaimName(server: string): string {
  return `world-${server}`;
}

/** Undefined for a claim that is not Usher's. */
export function worldIn({ metadata }: Stored): string | undefined {
  return metadata.labels?.[Label.world];
}

/** Whether a group has this world, or gets it back when its key is asked for. */
export function isInUse(claim: PersistentVolumeClaim, groups: ServerGroup[]): boolean {
  const name = claim.metadata.labels?.[Label.group];
  const spec = groups.find(({ metadata }) => metadata.name === name)?.spec;
  if (!spec?.storage) return false;
  const ordinal = Number(worldIn(claim)?.slice(`${name}-`.length));
  return spec.type === "OnDemand" || ordinal < (spec.replicas ?? 0);
}

export function mountsWorld({ metadata, spec }: Pod): boolean {
  const claimName = worldClaimName(metadata.name);
  return (spec.volumes ?? []).some(
    (volume) => volume.persistentVolumeClaim?.claimName === claimName,
  );
}

export const StopReason = z.enum([
  "Roll",
  "Rotation",
  "Retired",
  "Surplus",
  "NodeDeparting",
  "Deleted",
  "Maintenance",
  "Stopped",
]);
export type StopReason = z.infer<typeof StopReason>;

export const WorldStatus = z.object({
  idleSince: Time.optional().describe("Since when nobody has been on it."),
  wake: z.boolean().optional().describe("A wake was granted, and it has not started yet."),
  wokenAt: Time.optional().describe("When the last wake was granted."),
  startSeconds: Count.optional().describe("How long its last start took."),
  stop: z
    .object({ at: Time.describe("When its players are moved off."), reason: StopReason })
    .optional()
    .describe("A stop that its players have been told of."),
  stopCalledOffAt: Time.optional().describe("When a wake last called a stop off."),
  waiting: z.array(z.string()).optional().describe("UUIDs of the players who wait for it."),
});
export type WorldStatus = z.infer<typeof WorldStatus>;
