// The verbs that act on an allocated server.
import { UsherError } from "../../model/errors.ts";
import { MAX_GUESTS } from "../../model/resources/allocation.ts";
import { notReady } from "../../model/text/words.ts";
import { isStaying, type ServerMember } from "../decide/members.ts";
import { type Action, note, patchIfUnchanged } from "../decide/plan.ts";
import {
  type AllocatedServer,
  isAllocated,
  isEnding,
  releasePatch,
} from "../decide/servers/allocated.ts";
import { findServer, type Handler, refused, wrongPhase } from "./decision.ts";

export const release: Handler<"release"> = ({ name }, actor, snapshot) => {
  const member = findServer(name, snapshot);
  const { server } = member;
  if (!isAllocated(server)) return { confirmation: `${name} is not allocated` };
  const message = `${actor} released it from ${server.spec.allocation.name}`;
  const action = patchIfUnchanged(server, releasePatch(member), note(server, "Released", message));
  return { confirmation: `${name} is released`, notYet: unrecorded(member), action };
};

export const invite: Handler<"invite"> = ({ name, guests }, _actor, snapshot) => {
  const { server, phase } = findServer(name, snapshot);
  if (!isAllocated(server)) throw refused("not-allocated", "%s is not allocated", name);
  // The coordinator may not know yet. A world comes back with its guests.
  const isRetiring = !server.spec.worldClaim && (server.spec.retire || phase === "Retiring");
  if (isEnding(server) || isRetiring) {
    const leaving = isRetiring ? "Retiring" : "Draining";
    throw wrongPhase(notReady(name, isStaying(phase) ? leaving : phase));
  }
  return { confirmation: `they may join ${name}`, action: addGuests(server, guests) };
};

/** Undefined if they are all guests already. */
export function addGuests(server: AllocatedServer, uuids: string[]): Action | undefined {
  const before = server.spec.allocation.guests;
  const guests = [...new Set([...before, ...uuids.map((uuid) => uuid.toLowerCase())])];
  if (guests.length === before.length) return undefined;
  if (guests.length > MAX_GUESTS)
    throw new UsherError("BadRequest", `an allocation has at most ${MAX_GUESTS} players`);
  const patch = { spec: { allocation: { guests } } };
  return patchIfUnchanged(server, patch);
}

/**
 * Why a claim cannot be taken back yet. Until its Allocation says that it was served, the claim is
 * the only record of that, and without it the request would be served again.
 */
export function unrecorded({ name, server, allocation }: ServerMember): string | undefined {
  const isPending = (allocation?.status?.state ?? "Pending") === "Pending";
  return isAllocated(server) && !isEnding(server) && isPending
    ? `${name} is still being allocated; try again in a moment`
    : undefined;
}
