import * as z from "zod";
import { Labels, Selector } from "./labels.ts";
import { GroupName, ObjectName, type Resource, Seconds, Time } from "./meta.ts";

export const MAX_GUESTS = 1_000;

export const AllocationSpec = z.strictObject({
  groups: z.array(GroupName).min(1).max(16).describe("ServerGroups, in order of preference."),
  selector: Selector.optional().describe("Takes only a server whose labels match."),
  players: z
    .array(z.string().min(1).max(64))
    .max(MAX_GUESTS)
    .optional()
    .describe("Names or UUIDs of online players. They are sent there, and may rejoin."),
  labels: Labels.optional().describe("Put on the Server while it is allocated. It can read them."),
  key: z
    .string()
    .max(40)
    .regex(/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/, "must be lower-case letters, digits and '-'")
    .optional()
    .describe("For an OnDemand group, whose member is named <group>-<key>."),
  claimTimeoutSeconds: Seconds.default(60).describe(
    "Ends the allocation and its server if nobody joins for this long. 0: never.",
  ),
  emptyTimeoutSeconds: Seconds.optional().describe(
    "Ends the allocation and its server this long after everyone has left. Unset or 0: never.",
  ),
});
export type AllocationSpec = z.infer<typeof AllocationSpec>;

export const AllocationState = z.enum(["Pending", "Allocated", "Unavailable", "Ended"]);
export type AllocationState = z.infer<typeof AllocationState>;

export const AllocationStatus = z.object({
  state: AllocationState.optional().describe("Unavailable and Ended are final."),
  server: z.string().optional().describe("The Server that it has claimed."),
  address: z.string().optional().describe("Where proxies reach that server."),
  reason: z.string().optional().describe("Why it is Unavailable or Ended, as a word."),
  message: z.string().optional().describe("The same, as a sentence."),
  endedAt: Time.optional().describe("When it became final. It is deleted five minutes later."),
});
export type AllocationStatus = z.infer<typeof AllocationStatus>;

export type Allocation = Resource<AllocationSpec, AllocationStatus>;

export function isFinal({ status }: Allocation): boolean {
  return status?.state === "Unavailable" || status?.state === "Ended";
}

/**
 * An allocation as its Server holds it. This is the record that counts: one conditional write both
 * takes the server and says for whom, so no crash can give it out twice.
 */
export const Claim = z.strictObject({
  name: ObjectName.describe("Of the Allocation."),
  uid: z.string().optional().describe("Of the Allocation, if that came first."),
  request: z.looseObject({}).pipe(AllocationSpec).describe("The Allocation's spec."),
  guests: z.array(z.string()).describe("The UUIDs of the players who may join."),
  claimedAt: Time.describe("When it was made."),
  by: z.string().describe("Who asked for it."),
});
export type Claim = z.infer<typeof Claim>;
