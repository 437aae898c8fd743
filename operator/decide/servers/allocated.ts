// Reads the allocations that Servers hold.
import type { Claim } from "../../../model/resources/allocation.ts";
import { isDeleted } from "../../../model/resources/meta.ts";
import { doorOf, phaseOf, type Server } from "../../../model/resources/server.ts";
import { isStaying, type ServerMember } from "../members.ts";

export type AllocatedServer = Server & { spec: { allocation: Claim } };

export function isAllocated(server: Server): server is AllocatedServer {
  return server.spec.allocation !== undefined;
}

export function wasReady({ status }: Server): boolean {
  return status?.phaseTimes?.Ready !== undefined || status?.world?.startSeconds !== undefined;
}

export function isEnding(server: Server): boolean {
  if (isDeleted(server)) return true;
  // A world keeps its allocation through restarts and sleep.
  if (server.spec.worldClaim) return phaseOf(server) === "Failed" && !wasReady(server);
  return ["Draining", "Terminating", "Failed"].includes(phaseOf(server));
}

/** It was stopped before it ever served, through no fault of its own, so its claim is asked anew. */
function isAbandoned(server: Server): boolean {
  return isEnding(server) && !wasReady(server) && phaseOf(server) !== "Failed";
}

/**
 * The server of each allocation, by the allocation's name. A write whose reply was lost can land
 * after its retry has taken another server; the caller was told of the later one.
 */
export function allocatedServers(servers: Server[]): Map<string, AllocatedServer> {
  const byName = new Map<string, AllocatedServer>();
  for (const server of servers) {
    if (!isAllocated(server) || isAbandoned(server)) continue;
    const { name, claimedAt } = server.spec.allocation;
    if (claimedAt > (byName.get(name)?.spec.allocation.claimedAt ?? "")) byName.set(name, server);
  }
  return byName;
}

/** Whether nothing that is stored stands against allocating it, now or once it has started. */
export function isFree({ server, phase, pod, departingSinceMs }: ServerMember): boolean {
  // A released server is free only once its status has been reset.
  if (isAllocated(server) || server.status?.allocated || server.spec.retire) return false;
  if (isDeleted(server) || (pod && isDeleted(pod)) || departingSinceMs !== undefined) return false;
  return doorOf(server) === "Open" && isStaying(phase);
}

/** A patch that takes a claim off its server, with the labels that came with it. */
export function releasePatch({ server, pod }: ServerMember): object {
  const brought = Object.keys(server.spec.allocation?.request.labels ?? {});
  const labels = Object.fromEntries(
    brought.map((key) => [key, pod?.metadata.labels?.[key] ?? null]),
  );
  return { metadata: { labels }, spec: { allocation: null } };
}
