// Lists who on a group's leaving proxies is to be forced, and from when.
import { Access, type Player } from "../../agent-protocol/messages.ts";
import type { StayReason } from "../../model/observations.ts";
import type { TransferPolicy } from "../../model/resources/proxy-group.ts";
import type { ServerTopology } from "../../model/topology.ts";
import { accessOf } from "../roster/tables.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { NetworkState } from "../state.ts";
import { whyNotForced } from "./eligibility.ts";
import type { Landing } from "./landing.ts";
import type { Waiting } from "./schedule.ts";

const YIELD_TO_LAST_CALL: StayReason[] = ["DoorClosed", "Allocated", "GroupNotForced"];

export interface Candidate extends Waiting {
  proxy: Proxy;
  player: Player;
}

export interface Pass {
  state: NetworkState;
  policy: TransferPolicy;
  landing: Landing;
  paused: boolean;
  nowMs: number;
}

/** Taking turns by server, so that no one server gets all the logins at once. */
export function queueOf(
  leaving: Proxy[],
  pass: Pass,
  sentTo: (server: string) => number,
): Candidate[] {
  const turns = new Map<string, number>();
  const hasSeat = seatsAcrossRotation(pass);
  return leaving
    .flatMap((proxy) => candidatesOn(proxy, pass))
    .filter(({ player }) => hasSeat(player.server))
    .map((candidate) => {
      const { server } = candidate.player;
      const turn = turns.get(server) ?? sentTo(server);
      turns.set(server, turn + 1);
      return { candidate, turn };
    })
    .toSorted((a, b) => a.turn - b.turn)
    .map(({ candidate }) => candidate);
}

function candidatesOn(proxy: Proxy, { state, policy, landing, paused }: Pass): Candidate[] {
  const { roster, servers, ledger, tables } = state;
  const { startedAtMs = Infinity, deadlineMs = Infinity } = proxy.topology?.drain ?? {};
  // A deleted pod has only its grace period left.
  const patienceMs = proxy.topology?.phase === "Terminating" ? 0 : policy.forceAfterSeconds * 1000;
  const forcedAtMs = paused ? Infinity : startedAtMs + patienceMs;
  const lastCallAtMs =
    policy.lastCallSeconds > 0 ? deadlineMs - policy.lastCallSeconds * 1000 : Infinity;

  return Array.from(roster.onProxy(proxy.name).values()).flatMap(({ player }) => {
    const server = servers.get(player.server);
    const obstacle = whyNotForced(player, server, policy);
    if (obstacle && !YIELD_TO_LAST_CALL.includes(obstacle)) return [];
    const dueAtMs = Math.max(
      landing.opensAtMs,
      Math.min(obstacle ? Infinity : forcedAtMs, lastCallAtMs),
    );
    const isKnown =
      !server || (tables.standingOf(server.name).listedSince ?? Infinity) <= landing.tableVersion;
    if (dueAtMs === Infinity || !isKnown || ledger.isMoving(player.uuid)) return [];
    const warned = player.warned || proxy.warned.has(player.uuid);
    return [{ proxy, player, address: player.address, dueAtMs, lastCallAtMs, warned }];
  });
}

/**
 * Across a secret rotation a player cannot keep their own seat. This hands out the free ones of
 * their group's new servers, one for each call.
 */
export function seatsAcrossRotation({
  state,
  landing,
  nowMs,
}: Omit<Pass, "policy" | "paused">): (server: string) => boolean {
  const free = new Map<string, number>();
  // A world restarts last, so its players wait in a fallback.
  const groupsFor = (server: ServerTopology) =>
    server.world && server.generation !== landing.generation
      ? fallbacksOf(server.group, state)
      : [server.group];
  const freeIn = (group: string) => {
    let seats = 0;
    for (const server of state.servers.values()) {
      if (!groupsFor(server).includes(group)) continue;
      const { taken, heldByTransfers } = state.seats.of(server.name, nowMs);
      const isKnown =
        (state.tables.standingOf(server.name).listedSince ?? Infinity) <= landing.tableVersion;
      if (server.generation !== landing.generation) seats -= heldByTransfers;
      else if (isKnown && accessOf(server) === Access.ACCESS_OPEN)
        seats += Math.max(0, server.slots - taken);
    }
    return seats;
  };
  return (name) => {
    const server = state.servers.get(name);
    if (!server || server.generation === landing.generation) return true;
    for (const group of groupsFor(server)) {
      const seats = free.get(group) ?? freeIn(group);
      free.set(group, seats - 1);
      if (seats > 0) return true;
    }
    return false;
  };
}

function fallbacksOf(group: string, { topology }: NetworkState): string[] {
  const own = topology?.serverGroups.find(({ name }) => name === group)?.fallbackGroups ?? [];
  return own.length > 0
    ? own
    : (topology?.proxyGroups.flatMap(({ fallbackGroups }) => fallbackGroups) ?? []);
}
