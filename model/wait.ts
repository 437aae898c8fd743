import * as z from "zod";

export const WaitReason = z.enum([
  "GatheringChanges",
  "WaitingForChangeoverBudget",
  "WaitingForEarlierStage",
  "WaitingForMinAvailable",
  "WaitingForReplacement",
  "WaitingForPlayers",
  "PodUnschedulable",
  "FailedCreate",
  "ScalingLimited",
  "BackingOff",
  "Paused",
  "NoTarget",
  "FrontEndStillRouting",
  "NeedsAddress",
  "SharedAddress",
]);
export type WaitReason = z.infer<typeof WaitReason>;

/**
 * Why something is not moving. The message goes into a condition, so it holds nothing that changes
 * on every pass.
 */
export const Wait = z.object({ reason: WaitReason, message: z.string() });
export type Wait = z.infer<typeof Wait>;

export function blocked(reason: WaitReason, message: string): Wait {
  return { reason, message };
}

export const TRANSFERS_PAUSED = blocked(
  "Paused",
  "three transfers in a row did not come back; check the front end, then run usher rollout resume",
);
