// Decides how to store one claim: on the server that holds it already, a warm one, or a cold one.
import type { ClaimOrder } from "../../model/allocation.ts";
import { UsherError } from "../../model/errors.ts";
import { sameJson } from "../../model/merge.ts";
import { type Claim, isFinal } from "../../model/resources/allocation.ts";
import { isDeleted, timeOf } from "../../model/resources/meta.ts";
import { phaseBeganMs, phaseOf, type Server } from "../../model/resources/server.ts";
import { belongsTo } from "../decide/allocations.ts";
import { type Claimed, claimants, isEnding, isFree, wasReady } from "../decide/claims.ts";
import { serverMember } from "../decide/members.ts";
import type { Snapshot } from "../decide/snapshot.ts";
import { claimCold } from "./cold-start.ts";
import { type Claiming, take } from "./take.ts";
import { rouse } from "./wake.ts";

export function decideClaim(
  order: ClaimOrder,
  snapshot: Snapshot,
  nowMs: number,
  suffix: string,
): Claiming {
  const { name, uid, request, guests, actor, warm } = order;
  const held = earlierClaim(order, snapshot);
  if (held) return repeat(held, actor, snapshot, nowMs);
  // The coordinator, a step behind, took it for a repeat, and so did not look its players up.
  if (request.players?.length && guests.length === 0)
    throw new UsherError("WrongPhase", `the server of allocation ${name} was stopped`);
  const claim: Claim = { name, uid, request, guests, claimedAt: timeOf(nowMs), by: actor };
  if (!warm) return claimCold(claim, order, snapshot, nowMs, suffix);

  const server = snapshot.servers.find(({ metadata }) => metadata.name === warm.server);
  if (!server || !isStillWarm(server, warm.phaseBeganMs, snapshot))
    throw new UsherError("WrongPhase", `${warm.server} is no longer free`);
  return take(server, claim);
}

/** The server that a repeat gets. */
function earlierClaim({ name, uid, request }: ClaimOrder, snapshot: Snapshot): Claimed | undefined {
  const allocation = snapshot.allocations.get(name);
  if (uid !== undefined && allocation?.metadata.uid !== uid) throw ended(name, "it was deleted");
  const claimant = claimants(snapshot.servers).get(name);
  const server = claimant && belongsTo(claimant, allocation) ? claimant : undefined;
  const earlier = allocation?.spec ?? server?.spec.allocation.request;
  if (earlier && !sameJson(earlier, request))
    throw new UsherError(
      "AllocationConflict",
      `allocation ${name} exists, and asks for something else`,
    );

  if (allocation?.status?.state === "Unavailable")
    throw new UsherError(
      "Unavailable",
      allocation.status.message ?? `allocation ${name} found no server`,
    );
  if (allocation && (isFinal(allocation) || isDeleted(allocation)))
    throw ended(name, allocation.status?.message);
  const isOver = server
    ? isEnding(server) && wasReady(server)
    : allocation?.status?.state === "Allocated";
  if (isOver) throw ended(name, undefined);
  if (claimant && !server && !isEnding(claimant))
    throw new UsherError("WrongPhase", `an earlier allocation ${name} is ending`);
  return server;
}

/** A world keeps its allocation while it sleeps, so a repeat has to wake it. */
function repeat(held: Claimed, actor: string, snapshot: Snapshot, nowMs: number): Claiming {
  const { name } = held.metadata;
  const { phase, leaveReason, world } = held.status ?? {};
  // A repeat calls off no stop, and a world that is up needs nothing.
  const staysUp = phase === "Ready" || (phase === "Retiring" && leaveReason !== "Idle");
  if (!held.spec.worldClaim || isEnding(held) || staysUp || world?.stop) return { server: name };
  const { action } = rouse({ verb: "rouse", name }, actor, snapshot, nowMs);
  return { server: name, action, isFirstOfTwo: action !== undefined };
}

function isStillWarm(server: Server, fencedInPhaseOfMs: number, snapshot: Snapshot): boolean {
  return (
    phaseOf(server) === "Ready" &&
    phaseBeganMs(server) === fencedInPhaseOfMs &&
    isFree(serverMember(server, snapshot))
  );
}

function ended(name: string, why: string | undefined): UsherError {
  return new UsherError("AllocationEnded", `allocation ${name} has ended${why ? `: ${why}` : ""}`);
}
