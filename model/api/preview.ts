// What applying a manifest would do. `usher plan -o json` prints this.
import * as z from "zod";
import { PlayerCount } from "../link/observations.ts";
import { Ahead, Wait } from "./wait.ts";

export const FileChanges = z.object({
  added: z.array(z.string()),
  changed: z.array(z.string()),
  removed: z.array(z.string()),
});
export type FileChanges = z.infer<typeof FileChanges>;

export const FieldChange = z.object({
  resource: z.string(),
  field: z.string(),
  change: z.enum(["added", "removed", "changed"]),
  /** Both are absent for what a ConfigMap or a Secret holds. */
  from: z.unknown().optional(),
  to: z.unknown().optional(),
});
export type FieldChange = z.infer<typeof FieldChange>;

export const Fate = z.enum([
  "Transferred",
  "LastCall",
  "Bedrock",
  "TooOld",
  "AlreadyTried",
  "DoorClosed",
  "Allocated",
  "GroupNotForced",
  "ForcedTooLate",
  "TransfersOff",
  "TransfersNotYetOn",
  "TransfersPaused",
  "NeedsAddress",
  "KeepServer",
  "Moved",
  "Parked",
  "NoFallback",
]);
export type Fate = z.infer<typeof Fate>;

/** Counted from now for a pod that is leaving already, and else from when it begins to. */
export const Delay = z.object({ seconds: z.number(), from: z.enum(["now", "leaving"]) });
export type Delay = z.infer<typeof Delay>;

export const PlayerOutcome = z.object({
  fate: Fate,
  count: z.int(),
  /** At most 50. */
  names: z.array(z.string()),
  /** When they are transferred or moved. */
  moved: Delay.optional(),
  /** When those who are still there are disconnected. */
  disconnected: Delay.optional(),
  /** When those whose transfer has not had its turn are disconnected. */
  dueBy: Delay.optional(),
});
export type PlayerOutcome = z.infer<typeof PlayerOutcome>;

export const GroupPreview = z.object({
  name: z.string(),
  role: z.enum(["proxy", "server"]),
  stage: z.int(),
  /** Of a server group. */
  strategy: z.string().optional(),
  /** `continue`: a roll that the manifest does not cause. `adjust`: no pod is replaced. */
  action: z.enum(["create", "roll", "continue", "adjust", "refuse"]),
  /** The fields that change its pods. */
  causes: z.array(FieldChange),
  /** Of its templates and plugins, by their paths in the working directory. */
  files: FileChanges.optional(),
  refusal: z.object({ reason: z.string(), message: z.string() }).optional(),
  /** Its place in the order. Absent if it does not roll, or something holds it for good. */
  step: z.int().optional(),
  wait: Wait.optional(),
  /** Set if it waits for other groups. */
  ahead: Ahead.optional(),
  /** What its release goes through before the rest of the roll: a window, canary steps, probation. */
  checks: z.array(z.string()).optional(),
  /** How many pods it starts for its size, and not in place of others. */
  starts: z.int(),
  /** Pods by name: rolled, scaled away, on their way out already, brought back, and held. */
  replaces: z.array(z.string()),
  removes: z.array(z.string()),
  leaving: z.array(z.string()),
  restores: z.array(z.string()),
  holds: z.array(z.string()),
  /** Servers that keep the old spec until their allocations end. */
  allocated: z.array(z.string()).default([]),
  /** Set for an OnDemand group, which never rolls. */
  onDemand: z.boolean().optional(),
  /** Set for a group with storage. Its servers restart on their worlds, which no edit deletes. */
  worlds: z
    .object({ sleeping: z.array(z.string()).describe("Take the new spec when they wake.") })
    .optional(),
  outcomes: z.array(PlayerOutcome),
  /** Pods that go, and whose players cannot be counted. */
  uncounted: z.array(z.string()),
  /** When whoever is on those is disconnected, if they have not left. */
  uncountedDeadlineSeconds: z.number().optional(),
});
export type GroupPreview = z.infer<typeof GroupPreview>;

export const Preview = z.object({
  resources: z.array(
    z.object({
      resource: z.string(),
      result: z.enum(["created", "configured", "unchanged", "unknown"]),
    }),
  ),
  /** Those to which something happens, in the order in which they roll. */
  groups: z.array(GroupPreview),
  withoutRoll: z.array(FieldChange),
  /** Each player is counted once. */
  players: z.object({
    /** On pods that go. */
    touched: PlayerCount,
    /** Those whom nothing would move before a deadline disconnects them. */
    atRisk: PlayerCount,
    /** Others, who are safe only if their transfer has its turn before a deadline. */
    racing: z.int().default(0),
  }),
  /** Proxy groups that would have no fallback to send a new player to. */
  lockedOut: z.array(z.string()).default([]),
  /** What else to know, and what could not be known. */
  notes: z.array(z.string()),
});
export type Preview = z.infer<typeof Preview>;
