// What proxy groups and server groups share.
import * as z from "zod";
import { Condition, Count, GroupName, NameRef, Seconds, Time } from "./meta.ts";
import { podFields } from "./pod-fields.ts";

export const groupFields = {
  networkRef: NameRef.describe("The Network of this namespace."),
  ...podFields,
  changeoverStage: z
    .int32()
    .optional()
    .describe("Groups of a lower stage change over first. Unset: 0."),
  startup: z
    .strictObject({
      timeoutSeconds: Seconds.min(1).default(300).describe("A start that takes longer has failed."),
      minReadySeconds: Seconds.default(0).describe(
        "How long a pod is Ready before it takes players.",
      ),
    })
    .prefault({}),
};

export const paused = z.boolean().default(false).describe("Holds the roll where it is.");

export const GroupNames = z.array(GroupName).max(100);

export const Changeover = z.enum(["Waiting", "Begun", "Deferred"]);
export type Changeover = z.infer<typeof Changeover>;

/** Failed starts in a row. Pods that were started together and fail together count once. */
export const StartFailures = z.object({
  count: Count,
  /** The last failure, or the last reset. Pods from before it are not counted again. */
  at: Time,
  message: z.string().optional(),
});
export type StartFailures = z.infer<typeof StartFailures>;

export const GroupStatus = z.object({
  // Flux reads a missing value as healthy.
  observedGeneration: z.int().default(-1),
  podHash: z.string().optional(),
  podHashChangedAt: Time.optional(),
  changeover: Changeover.optional(),
  replicas: Count.optional(),
  readyReplicas: Count.optional(),
  updatedReplicas: Count.optional(),
  players: Count.optional(),
  selector: z.string().optional(),
  startFailures: StartFailures.optional(),
  conditions: z.array(Condition).optional(),
});
export type GroupStatus = z.infer<typeof GroupStatus>;
