// With no server warm, a claim goes to one that is starting, or to a new one.
import type { ClaimOrder } from "../../model/allocation.ts";
import { UsherError } from "../../model/errors.ts";
import type { Claim } from "../../model/resources/allocation.ts";
import { matches } from "../../model/resources/labels.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { isRoutable, phaseBeganMs } from "../../model/resources/server.ts";
import { acceptServerGroup } from "../decide/accept.ts";
import { isClaimed, isEnding, isFree, wasReady } from "../decide/claims.ts";
import { type ServerMember, serverMember } from "../decide/members.ts";
import { storedGenerations } from "../decide/secrets.ts";
import type { Snapshot } from "../decide/snapshot.ts";
import { mayStart } from "../decide/start-failures.ts";
import { namedServerFor } from "../render/objects.ts";
import { Moment } from "../../runtime/moment.ts";
import { addGuests, type Claiming, take } from "./take.ts";
import { checkMaintenance, checkRoom, rouse } from "./wake.ts";

/** The longest that a pod's name can be and still be its hostname. */
const LONGEST_NAME = 63;
const REGISTERING_MS = 5_000;

export function claimCold(
  claim: Claim,
  order: Pick<ClaimOrder, "generation" | "crowded">,
  snapshot: Snapshot,
  nowMs: number,
  /** Of a new server's name. It stays the same through retries, so that they cannot make two. */
  suffix: string,
): Claiming {
  const generation = order.generation ?? storedGenerations(snapshot).at(-1) ?? 1;
  const { groups, key } = claim.request;
  const reasons: string[] = [];
  for (const name of groups) {
    const group = snapshot.serverGroups.find(({ metadata }) => metadata.name === name);
    const wish = {
      claim,
      generation,
      crowded: order.crowded,
      name: `${name}-${group?.spec.type === "OnDemand" ? key : suffix}`,
    };
    const result = group && !isDeleted(group) ? claimIn(group, wish, snapshot, nowMs) : "is gone";
    if (typeof result !== "string") return result;
    reasons.push(`${name} ${result}`);
  }
  throw new UsherError("Unavailable", `no server is free: ${reasons.join("; ")}`);
}

interface Wish {
  claim: Claim;
  generation: number;
  crowded: string[] | undefined;
  name: string;
}

/** Or why the group has none to give. */
function claimIn(
  group: ServerGroup,
  wish: Wish,
  snapshot: Snapshot,
  nowMs: number,
): Claiming | string {
  const { claim, generation, name } = wish;
  const { type, scaling, replicas, maxInstances } = group.spec;
  const all = snapshot.servers
    .filter(({ spec }) => spec.groupRef.name === group.metadata.name)
    .map((server) => serverMember(server, snapshot));
  const namesake = type === "OnDemand" ? all.find((member) => member.name === name) : undefined;
  if (namesake && !(namesake.phase === "Failed" && isEnding(namesake.server)))
    return joinMember(namesake, group, wish, snapshot, nowMs);
  if (name.length > LONGEST_NAME)
    throw new UsherError(
      "BadRequest",
      `the name ${name} is longer than ${LONGEST_NAME} characters; shorten the key`,
    );

  const { template, refusal } = acceptServerGroup(group, snapshot);
  if (refusal) return `cannot start servers: ${refusal.message}`;
  const draft = namedServerFor(group, template, generation, name);
  if (!matches(claim.request.selector, draft.metadata.labels))
    return "has no free server that matches the selector";

  const staying = all.filter(
    (member) =>
      member.generation === generation && ["Pending", "Starting", "Ready"].includes(member.phase),
  );
  const [starting] = staying
    .filter(
      (member) => member.phase !== "Ready" && member.podHash === template.hash && isFree(member),
    )
    .toSorted((a, b) => Number(b.phase === "Starting") - Number(a.phase === "Starting"));
  if (starting) return take(starting.server, claim);
  // The coordinator, which is a step behind, took it for one that is starting.
  const fresh = staying.find(
    (member) => member.phase === "Ready" && !member.server.status?.registered && isFree(member),
  );
  if (fresh && nowMs < phaseBeganMs(fresh.server) + REGISTERING_MS)
    throw new UsherError("WrongPhase", `not every proxy knows ${fresh.name} yet`);

  const [field, ceiling] =
    type === "OnDemand"
      ? ["maxInstances", maxInstances]
      : scaling
        ? ["scaling.maxReplicas", scaling.maxReplicas]
        : ["replicas", replicas];
  // A pool replaces a server that is leaving, but maxInstances bounds all that run.
  const counted =
    type === "OnDemand"
      ? all.filter(({ phase }) => isRoutable(phase) || phase === "Pending" || phase === "Starting")
      : staying;
  if (counted.length >= (ceiling ?? 0)) return `is at its ${field} of ${ceiling}`;
  const failures = group.status?.startFailures;
  if (failures && !mayStart(failures, new Moment(nowMs)))
    return `is backing off, because a start failed: ${failures.message}`;
  if (group.spec.storage) {
    checkMaintenance(name, undefined, snapshot, nowMs);
    checkRoom(name, group, snapshot);
  }
  // It was kept for its log, and now its name is needed.
  if (namesake) return { server: name, action: { type: "delete", object: namesake.server } };

  const metadata = {
    ...draft.metadata,
    labels: { ...draft.metadata.labels, ...claim.request.labels },
  };
  const server = { ...draft, metadata, spec: { ...draft.spec, allocation: claim } };
  return { server: name, action: { type: "create", draft: server, owner: group } };
}

/** A key names one member, so a request for one that runs joins the allocation that it has. */
function joinMember(
  member: ServerMember,
  group: ServerGroup,
  { claim, generation, crowded, name }: Wish,
  snapshot: Snapshot,
  nowMs: number,
): Claiming {
  const { server, phase } = member;
  if (server.spec.worldClaim) checkMaintenance(name, server, snapshot, nowMs);
  if (!isClaimed(server) || isEnding(server) || phase === "Retiring")
    throw new UsherError("WrongPhase", `${name} is still stopping`);
  if (claim.uid !== undefined)
    throw new UsherError(
      "AllocationConflict",
      `${name} is allocated to ${server.spec.allocation.name}`,
    );
  if (claim.guests.length > 0 && member.generation !== generation)
    throw new UsherError(
      "Unavailable",
      `the forwarding secret is being rotated, and these players' proxies cannot reach ${name}`,
    );
  // Until it has started, every guest is on the way there.
  const expected = wasReady(server) ? [] : [...server.spec.allocation.guests, ...claim.guests];
  const seats = server.status?.slots ?? group.spec.maxPlayers;
  if (claim.guests.length > 0 && (crowded?.includes(name) || new Set(expected).size > seats))
    throw new UsherError("Unavailable", `${name} has too few free seats for these players`);
  const wake =
    server.spec.worldClaim && rouse({ verb: "rouse", name }, claim.by, snapshot, nowMs).action;
  return wake
    ? { server: name, action: wake, isFirstOfTwo: true }
    : { server: name, action: addGuests(server, claim.guests) };
}
