// The seats that would be left for players who lose their server.
import type { PlayerView } from "../../model/api/views.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import { isAllocatedOnly, type ServerGroup } from "../../model/resources/server-group.ts";
import { doorOf } from "../../model/resources/server.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import { isStarting, proxiesOf, type ServerMember } from "../decide/members.ts";
import { isAllocated } from "../decide/servers/allocated.ts";
import { isServerGroup, named, type Snapshot } from "../decide/snapshot.ts";
import type { Rehearsed } from "./rehearsal.ts";

/** The free seats of one group, once the manifest has had its effect. */
interface Pool {
  group: ServerGroup;
  total: number;
  /** The share of each server that is there already. */
  shares: Map<string, number>;
  /** Worlds that a deadline will close, with players on them. */
  closing: Set<string>;
  /** By group, the most that any one of its worlds has borrowed while it restarts. */
  lent: Map<string, number>;
}

export class FallbackSeats {
  private readonly pools = new Map<string, Pool>();
  private readonly ofProxy: Map<string, string[]>;

  constructor(rehearsed: Rehearsed[], snapshot: Snapshot) {
    for (const one of rehearsed) {
      const { group } = one;
      if (!isServerGroup(group) || isDeleted(group) || isAllocatedOnly(group)) continue;
      this.pools.set(group.metadata.name, poolOf(group, one));
    }
    const routeOf = (group: string) =>
      named(snapshot.proxyGroups, group)?.spec.routing.fallbackGroups ?? [];
    this.ofProxy = new Map(proxiesOf(snapshot).map(({ name, group }) => [name, routeOf(group)]));
  }

  /** Seats the players of a server as their agents would, and returns those who are left over. */
  seat(
    players: PlayerView[],
    from: ServerMember,
    { spec }: ServerGroup,
    comeBack: boolean,
  ): Set<PlayerView> {
    const own = spec.routing.fallbackGroups;
    const byRoute = MultiMap.of(players, ({ proxy }) =>
      own?.length ? own : (this.ofProxy.get(proxy) ?? []),
    );
    const taken = new Map<Pool, number>();
    const unseated = [...byRoute.keys()].flatMap((route) => {
      const waiting = [...byRoute.get(route)];
      for (const pool of route.flatMap((name) => this.pools.get(name) ?? [])) {
        const before = taken.get(pool) ?? 0;
        const seated = waiting.splice(0, Math.max(0, freeFor(from, pool) - before));
        taken.set(pool, before + seated.length);
      }
      return waiting;
    });
    for (const [pool, count] of taken) {
      // The worlds of a group restart one at a time, and each gives its seats back.
      if (comeBack) pool.lent.set(from.group, Math.max(count, pool.lent.get(from.group) ?? 0));
      else pool.total -= count;
    }
    return new Set(unseated);
  }
}

function freeFor(from: ServerMember, { group, total, shares, closing, lent }: Pool): number {
  const isOwn = group.metadata.name === from.group;
  // Only a proxy knows who has a permission.
  if (!isOwn && group.spec.routing.permission) return 0;
  // A world is not replaced, so its seats go with it. Another group's may be down at that moment.
  const down = isOwn ? [from.name] : [...closing];
  const lost = group.spec.storage ? Math.max(0, ...down.map((name) => shares.get(name) ?? 0)) : 0;
  const borrowed = [...lent].filter(([borrower]) => borrower !== from.group);
  return total - lost - sum(borrowed.map(([, count]) => count));
}

function poolOf(group: ServerGroup, one: Rehearsed): Pool {
  const { maxPlayers, scaling, storage, update } = group.spec;
  const template = one.course.templates.get(one.course.podHash);
  const canStart = template !== undefined && one.standing.excuse !== "Failing";
  const rolls = one.place.step !== undefined;
  const shares = new Map<string, number>();
  const closing = new Set<string>();
  for (const member of one.members) {
    if (!("server" in member) || one.removes.includes(member) || isAllocated(member.server))
      continue;
    const { name, server, phase, podHash } = member;
    if (canStart && isStarting(phase)) shares.set(name, maxPlayers);
    if (phase !== "Ready" && !one.restores.includes(member)) continue;

    const players = member.players === "unknown" ? Infinity : member.players;
    const goes = rolls && podHash !== template?.hash && !server.spec.hold;
    const isEmptied = goes && update.maxStaleSeconds > 0;
    if (storage && isEmptied && players > 0) closing.add(name);
    if (goes && !storage) shares.set(name, Math.max(0, maxPlayers - (isEmptied ? 0 : players)));
    else if (doorOf(server) === "Open")
      shares.set(name, Math.max(0, (server.status?.slots ?? 0) - players));
  }
  const grows = canStart && scaling?.spareSlots ? scaling.maxReplicas - one.members.length : 0;
  const total = sum([...shares.values()]) + Math.max(one.starts, grows) * maxPlayers;
  return { group, total, shares, closing, lent: new Map() };
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}
