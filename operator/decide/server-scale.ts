// Decides how many servers a group wants, and which to give up when it has too many.
import { compareCounts, type PlayerCount } from "../../model/observations.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import type { Moment } from "../../runtime/moment.ts";

type Spec = ServerGroup["spec"];

/** A server that is not leaving. */
export interface Staying {
  ready: boolean;
  /** Every serving proxy knows it. */
  registered: boolean;
  doorOpen: boolean;
  stale: boolean;
  held: boolean;
  slots: number;
  players: PlayerCount;
  /** The count when it was last known. */
  lastPlayers: number | undefined;
  idleSinceMs: number | undefined;
  /** Set while its node departs: it waits for a replacement, finishes a round, or is out of time. */
  departing: "Waiting" | "InRound" | "Overdue" | undefined;
  /** It has an old forwarding secret, and serves only the proxies that have it too. */
  superseded: boolean;
}

/** Only such a server stands in for another. */
export function isUp({ ready, registered }: Staying): boolean {
  return ready && registered;
}

export function isJoinable(server: Staying): boolean {
  return isUp(server) && server.doorOpen;
}

export function emptiestFirst(a: Staying, b: Staying): number {
  return compareCounts(a.players, b.players);
}

/** The size that demand asks for, before the group's ceiling. */
export function demandedSize(
  { replicas = 0, scaling, maxPlayers }: Spec,
  servers: Staying[],
): number {
  if (!scaling) return replicas;
  let busy = 0;
  let freeSeats = 0;
  for (const { ready, doorOpen, slots, players, lastPlayers } of servers) {
    // A server that was never counted is taken as idle here, so an outage starts no new ones.
    const taken = players === "unknown" ? (lastPlayers ?? 0) : players;
    if (!ready || (doorOpen && taken === 0)) continue;
    busy++;
    if (doorOpen) freeSeats += Math.max(0, slots - taken);
  }
  const idle = Math.max(
    0,
    scaling.spareServers,
    Math.ceil((scaling.spareSlots - freeSeats) / maxPlayers),
  );
  return Math.max(scaling.minReplicas, busy + idle);
}

/** What a lowered `replicas` or `maxReplicas` takes. */
export function surplus<T extends Staying>(spec: Spec, servers: T[], maxSurge: number): T[] {
  const rolling = servers.some(({ stale }) => stale);
  const replacements = rolling
    ? servers
        .filter(({ stale }) => !stale)
        .toSorted((a, b) => Number(b.ready) - Number(a.ready))
        .slice(0, maxSurge)
    : [];
  const limit = spec.scaling?.maxReplicas ?? (spec.replicas ?? 0) + replacements.length;
  return servers
    .filter((server) => !server.held && !replacements.includes(server))
    .toSorted(
      (a, b) =>
        Number(a.ready) - Number(b.ready) ||
        Number(b.stale) - Number(a.stale) ||
        emptiestFirst(a, b),
    )
    .slice(0, Math.max(0, servers.length - limit));
}

/** What a scale-down takes: servers that demand does not need, and that have long been idle. */
export function longIdle<T extends Staying>(
  { scaling }: Spec,
  servers: T[],
  wanted: number,
  moment: Moment,
): T[] {
  const ready = servers.filter(isUp);
  if (!scaling || ready.length <= wanted || ready.some(({ players }) => players === "unknown"))
    return [];
  const rolling = servers.some(({ stale, held }) => stale && !held);
  return ready
    .filter(({ held, doorOpen, stale }) => !held && doorOpen && (stale || !rolling))
    .filter(({ idleSinceMs = Infinity }) =>
      moment.reached(idleSinceMs + scaling.scaleDownStabilizationSeconds * 1000),
    )
    .slice(0, ready.length - wanted);
}
