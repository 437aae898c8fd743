// A release is what a group's pods are made from, and how it has fared with the players.
import * as z from "zod";
import { Count, Seconds, Time } from "./meta.ts";
import { exactlyOneOf, withRules } from "./rules.ts";

export const KEPT_RELEASES = 10;

export const Probation = z.strictObject({
  players: Count.default(3).describe("How many players try a new release first. 0: no probation."),
  seconds: Seconds.min(1).default(10).describe("How long they are watched."),
});
export type Probation = z.infer<typeof Probation>;

const percent = z.int32().min(1).max(100).describe("This share of the joins goes to it.");
const seconds = Seconds.min(1)
  .optional()
  .describe("How long the step lasts. Unset: until usher rollout promote.");

export const ProxyStep = z.strictObject({ percent, seconds });
export const ServerStep = withRules(
  z.strictObject({
    permission: z.string().min(1).max(200).optional().describe("Only its holders may join it."),
    percent: percent.optional(),
    seconds,
  }),
  [exactlyOneOf("permission", "percent")],
);
export type CanaryStep = z.infer<typeof ServerStep>;

export function canaryOf<Step extends z.ZodType>(step: Step) {
  return z
    .strictObject({ steps: z.array(step).max(20).describe("In order, before the roll.") })
    .optional()
    .describe("Runs a new release beside the old one, for some of the players.");
}

export const Drop = z.object({ player: z.string(), at: Time, pod: z.string(), words: z.string() });
export type Drop = z.infer<typeof Drop>;

/** Each count is a floor, since nobody counts while the coordinator is away. */
export const Evidence = z.object({
  reached: Count.describe("Players who came to it while it was watched."),
  dropped: Count.describe("Of those, the ones whom it kicked, refused or lost."),
  banned: Count.describe("Of those, the ones whom it put out in the words of a ban or an admin."),
  disconnected: Count.describe("Players who were put off the network by it or by its roll."),
  drops: z.array(Drop).describe("The latest few."),
});
export type Evidence = z.infer<typeof Evidence>;

export const NO_EVIDENCE: Evidence = {
  reached: 0,
  dropped: 0,
  banned: 0,
  disconnected: 0,
  drops: [],
};

/** Replaced: another edit came before its roll was through. */
export const ReleaseStage = z.enum([
  "Waiting",
  "Canary",
  "Probation",
  "Watched",
  "Good",
  "Rejected",
  "Replaced",
]);
export type ReleaseStage = z.infer<typeof ReleaseStage>;

export const Release = z.object({
  number: z.int32(),
  podHash: z.string(),
  content: z.string().describe("The ConfigMap that keeps its spec."),
  restarts: z.string().optional().describe("The usher.cloud/restarts annotation that it had."),
  at: Time,
  by: z.string().optional(),
  changes: z.array(z.string()),
  stage: ReleaseStage,
  step: z
    .object({ index: Count, beganAt: Time.optional() })
    .optional()
    .describe("Of its canary. A step begins once its pods are Ready."),
  passedAt: Time.optional().describe("When its probation ended."),
  watchEndsAt: Time.optional(),
  evidence: Evidence.optional(),
  rejection: z
    .object({
      at: Time,
      reason: z.string(),
      log: z.string().optional().describe("The last lines of one of its pods."),
    })
    .optional(),
});
export type Release = z.infer<typeof Release>;

/** Whether it may yet be rejected. */
export function isOnTrial({ stage }: Pick<Release, "stage">): boolean {
  return stage !== "Good" && stage !== "Rejected" && stage !== "Replaced";
}

/** What the newest release would be taken back to. */
export function lastGoodOf(releases: Release[]): Release | undefined {
  return releases.slice(1).find(({ stage }) => stage === "Good");
}

/** Whether it has dropped at least half of its players, though they may be too few to reject it. */
export function isDoubted({ reached, dropped, banned }: Evidence = NO_EVIDENCE): boolean {
  return dropped > banned && (dropped - banned) * 2 >= reached - banned;
}

/** The pod hashes of releases that were rejected, or were replaced before they had shown themselves good. */
export function distrustedOf(releases: Release[]): string[] {
  if (releases[0]?.stage === "Good") return [];
  const isDistrusted = ({ stage, passedAt, evidence }: Release) =>
    stage === "Rejected" || (stage === "Replaced" && (!passedAt || isDoubted(evidence)));
  const good = lastGoodOf(releases)?.podHash;
  return releases
    .filter((release) => releases.find(({ podHash }) => podHash === release.podHash) === release)
    .filter((release) => isDistrusted(release) && release.podHash !== good)
    .map(({ podHash }) => podHash);
}

/** Whether the spec itself was rejected, and not only a restart of a good one. */
export function isSpecRejected(releases: Release[]): boolean {
  const [newest] = releases;
  return newest?.stage === "Rejected" && newest.content !== lastGoodOf(releases)?.content;
}
