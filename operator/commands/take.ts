import { UsherError } from "../../model/errors.ts";
import { type Claim, MAX_GUESTS } from "../../model/resources/allocation.ts";
import type { Server } from "../../model/resources/server.ts";
import { type Claimed, isClaimed, isEnding } from "../decide/claims.ts";
import type { ServerMember } from "../decide/members.ts";
import type { Action } from "../decide/plan.ts";

export interface Claiming {
  server: string;
  /** Undefined when the claim is stored already. */
  action?: Action;
  /** Decide again once the action is stored. */
  isFirstOfTwo?: boolean;
}

/** The one write of an allocation that its caller waits for. */
export function take(server: Server, claim: Claim): Claiming {
  const patch = { metadata: { labels: claim.request.labels }, spec: { allocation: claim } };
  return {
    server: server.metadata.name,
    action: { type: "patch", object: server, patch, options: { ifUnchanged: true } },
  };
}

/** Undefined if they are all guests already. */
export function addGuests(server: Claimed, uuids: string[]): Action | undefined {
  const before = server.spec.allocation.guests;
  const guests = [...new Set([...before, ...uuids.map((uuid) => uuid.toLowerCase())])];
  if (guests.length === before.length) return undefined;
  if (guests.length > MAX_GUESTS)
    throw new UsherError("BadRequest", `an allocation has at most ${MAX_GUESTS} players`);
  const patch = { spec: { allocation: { guests } } };
  return { type: "patch", object: server, patch, options: { ifUnchanged: true } };
}

/**
 * Why a claim cannot be taken back yet. Until its Allocation says that it was served, the claim is
 * the only record of that, and without it the request would be served again.
 */
export function unrecorded({ name, server, allocation }: ServerMember): string | undefined {
  const isPending = (allocation?.status?.state ?? "Pending") === "Pending";
  return isClaimed(server) && !isEnding(server) && isPending
    ? `${name} is still being allocated; try again in a moment`
    : undefined;
}
