// Decides how many players a server has, and whether it is certain that none can still arrive.
import type { PlayerCount } from "../../model/link/observations.ts";
import type { PingResult } from "../roster/pings.ts";
import type { Occupancy } from "../roster/seats.ts";

/** The proxies that could route to a server. */
export interface Routers {
  /** The oldest table that a heard proxy has applied. */
  oldestTableVersion: number;
  silent: { name: string; inService: boolean; leftAtMs?: number }[];
}

export interface Reading {
  players: PlayerCount;
  empty: boolean;
}

/** Whether no server can be counted, since a proxy that takes new players is silent. */
export function isBlind({ silent }: Routers): boolean {
  return silent.some(({ inService }) => inService);
}

export function readServer(
  occupancy: Occupancy,
  /** Since which table, and since when, it has been closed. */
  closed: { version: number; atMs: number } | undefined,
  routers: Routers,
  ping: PingResult,
): Reading {
  const fenced = closed !== undefined && routers.oldestTableVersion >= closed.version;
  if (routers.silent.length === 0) {
    return { players: occupancy.taken, empty: fenced && occupancy.taken === 0 };
  }
  if (ping.online === undefined || isBlind(routers)) {
    return { players: "unknown", empty: false };
  }
  // The silent proxies take no new players, so the server's own word can stand in for theirs.
  const { room } = occupancy;
  let heard = room.connections;
  for (const { name } of routers.silent) heard -= room.through(name);
  const players = Math.max(ping.online, heard, occupancy.heldByTransfers);
  const sealedAtMs = Math.max(
    closed?.atMs ?? Infinity,
    ...routers.silent.map(({ leftAtMs = 0 }) => leftAtMs),
  );
  return { players, empty: fenced && players === 0 && (ping.emptySinceMs ?? 0) >= sealedAtMs };
}
