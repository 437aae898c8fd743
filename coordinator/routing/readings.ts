// Gathers from a network's state what the fence decides by.
import type { ServerTopology } from "../../model/link/topology.ts";
import type { NetworkState } from "../roster/state.ts";
import type { Proxy } from "../sessions/proxy.ts";
import { type Reading, readServer, type Routers } from "./fence.ts";

export function routersOf({ proxies }: NetworkState): Routers {
  const routing = [...proxies.values()].filter((proxy) => proxy.couldRoute);
  return {
    oldestTableVersion: oldestTable(routing),
    silent: routing
      .filter((proxy) => !proxy.heard)
      .map(({ name, topology }) => ({
        name,
        inService: topology?.inService === true,
        leftAtMs: topology?.drain?.startedAtMs,
      })),
  };
}

export function readingOf(
  state: NetworkState,
  { name, phaseBeganMs }: ServerTopology,
  routers: Routers,
  nowMs: number,
  closedAtMs = phaseBeganMs,
): Reading {
  const { closedSince } = state.tables.standingOf(name);
  const closed = closedSince === undefined ? undefined : { version: closedSince, atMs: closedAtMs };
  return readServer(state.seats.of(name, nowMs), closed, routers, state.pings.of(name));
}

export function oldestTable(proxies: Proxy[]): number {
  return Math.min(...proxies.map(({ heard }) => heard?.applied.tableVersion ?? Infinity));
}
