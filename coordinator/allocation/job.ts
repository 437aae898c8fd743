import { createHash } from "node:crypto";
import type { AllocationRequest, AllocationView } from "../../model/api/allocation.ts";
import { UsherError } from "../../model/errors.ts";
import type { AllocationSpec } from "../../model/resources/allocation.ts";
import { type Random, randomId } from "../../runtime/random.ts";
import type { Party } from "./check.ts";

/** One request for a server, from when it is asked until it is answered. */
export interface Job {
  name: string;
  /** Of its Allocation, once that is known. A job does not outlive it. */
  uid?: string;
  actor: string;
  request: AllocationSpec;
  askedAtMs: number;
  step:
    | { is: "looking"; notBeforeMs?: number; obstacle?: UsherError }
    /** The server is closed, and not every proxy has said yet that nobody is on the way there. */
    | { is: "fencing"; server: string; sinceMs: number; party: Party }
    | { is: "storing" }
    /** `isWaking`: it is a world that has run before. */
    | { is: "starting"; server: string; guests: string[]; isWaking?: boolean };
  /** Set once it has asked for an OnDemand member, whose seats others may want too. */
  giveBackSeats?: () => void;
  settle(result: AllocationView | UsherError): void;
}

export function nameOf(
  { name, idempotencyKey, groups }: AllocationRequest,
  random: Random,
): string {
  if (name !== undefined && idempotencyKey !== undefined)
    throw new UsherError("BadRequest", "give a name or an idempotency key, and not both");
  if (idempotencyKey === undefined) return name ?? `${groups[0]}-${randomId(random, 10)}`;
  return `key-${createHash("sha256").update(idempotencyKey).digest("hex").slice(0, 32)}`;
}
