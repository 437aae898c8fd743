// Chooses the warm server for an allocation.
import { canaryRank, trialName } from "../../agent-protocol/canary.ts";
import type { PlayerCount } from "../../model/link/observations.ts";
import { matches, type Selector } from "../../model/resources/labels.ts";
import type { ServerGroupTopology, ServerTopology } from "../../model/link/topology.ts";

export interface Wanted {
  groups: ServerGroupTopology[];
  selector: Selector | undefined;
  generation: number | undefined;
  /** A stale server can have fewer than its group's `maxPlayers`. */
  seats: number;
  /** Decides the side of a canary for the whole party: the first player's UUID, or any stable text. */
  leader?: string;
}

export interface Pool {
  servers: ServerTopology[];
  /** Held for another request, which may yet give it back. */
  isReserved(server: ServerTopology): boolean;
  playersOn(server: ServerTopology): PlayerCount;
}

/**
 * From the first group that has one: of the current spec if possible, and on the node with the most
 * allocated servers, so that the others can empty. "unsure": there may be one in a moment.
 */
export function pickWarm(
  { groups, selector, generation, seats, leader = "" }: Wanted,
  pool: Pool,
): ServerTopology | "unsure" | "none" {
  const busy = new Map<string | undefined, number>();
  for (const server of pool.servers) {
    if (server.allocation ?? pool.isReserved(server))
      busy.set(server.node, (busy.get(server.node) ?? 0) + 1);
  }
  let isUnsure = false;
  for (const group of groups) {
    const { release } = group;
    // Nobody can tell whether a whole party holds a permission.
    const { permission, percent = 0 } = release?.canary ?? {};
    const wantsOld =
      release?.canary !== undefined && canaryRank(leader, trialName(release)) >= percent;
    let best: { server: ServerTopology; rank: number } | undefined;
    for (const server of pool.servers) {
      if (server.group !== group.name || server.generation !== (generation ?? server.generation))
        continue;
      // It is Ready, and claimable as soon as the proxies know it.
      isUnsure ||= server.phase === "Ready" && server.registered === false && !server.allocation;
      if (
        !server.claimable ||
        server.door !== "Open" ||
        server.slots < seats ||
        !matches(selector, server.claimable.labels)
      )
        continue;
      const isCurrent = server.podHash === group.podHash;
      if (isCurrent && permission) continue;
      const rank =
        (isCurrent !== wantsOld ? pool.servers.length : 0) + (busy.get(server.node) ?? 0);
      if (rank <= (best?.rank ?? -1)) continue;
      const players = pool.isReserved(server) ? "unknown" : pool.playersOn(server);
      if (players === 0) best = { server, rank };
      isUnsure ||= players === "unknown";
    }
    if (best) return best.server;
  }
  return isUnsure ? "unsure" : "none";
}
