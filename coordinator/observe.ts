// Reads a network's state into what the operator is told.
import {
  MAX_NAMED_PLAYERS,
  type ProxyObservation,
  type ServerObservation,
} from "../model/observations.ts";
import type { Role } from "../model/resources/pod.ts";
import { TransferPolicy } from "../model/resources/proxy-group.ts";
import { isRoutable } from "../model/resources/server.ts";
import type { ServerTopology } from "../model/topology.ts";
import type { Moment } from "../runtime/moment.ts";
import type { MultiMap } from "../runtime/multimap.ts";
import { type Reading, readServer, type Routers } from "./roster/fence.ts";
import type { Proxy } from "./sessions/proxy.ts";
import type { NetworkState } from "./state.ts";
import { whyNotForced } from "./transfers/eligibility.ts";

const DEFAULT_SETTLE_SECONDS = TransferPolicy.parse({}).settleSeconds;

export function observeProxies(state: NetworkState, moment: Moment): ProxyObservation[] {
  const counts = new Map<string, number>();
  const count = (proxy: string) => counts.set(proxy, (counts.get(proxy) ?? 0) + 1);
  for (const { proxy } of state.roster.players()) count(proxy);
  for (const { from } of state.inTransit()) count(from);

  return [...state.proxies.values()]
    .filter((proxy) => proxy.topology)
    .map((proxy) => ({
      name: proxy.name,
      podUid: proxy.podUid,
      players: proxy.heard ? (counts.get(proxy.name) ?? 0) : "unknown",
      silentSinceMs: proxy.silentSinceMs,
      tableApplied: proxy.tableAppliedAtMs !== undefined,
      empty: isEmpty(state, proxy, moment),
      staying: proxy.isLeaving ? stayingOn(state, proxy) : [],
    }));
}

/** Whether a pod has nobody left to wait for, or no time left to wait. */
export function hasDrained(
  state: NetworkState,
  { kind, name }: { kind: Role; name: string },
  moment: Moment,
): boolean {
  if (kind === "server") return !isRoutable(state.servers.get(name)?.phase ?? "Terminating");
  const proxy = state.proxies.get(name);
  if (!proxy?.topology) return true;
  // Until the operator has seen the deletion, what it last said of the pod may be out of date.
  if (!proxy.topology.drain) return false;
  return !proxy.topology.hasServed || proxy.topology.drain.givenUp || isEmpty(state, proxy, moment);
}

function isEmpty(state: NetworkState, proxy: Proxy, moment: Moment): boolean {
  if (!proxy.heard || !proxy.isLeaving || proxy.topology?.inService) return false;
  if (state.roster.onProxy(proxy.name).size > 0) return false;
  if (state.ledger.open().some(({ from }) => from === proxy.name)) return false;
  const settleSeconds = state.groupOf(proxy)?.transfer?.settleSeconds ?? DEFAULT_SETTLE_SECONDS;
  return moment.reached(proxy.settledAtMs(settleSeconds * 1000));
}

function stayingOn(state: NetworkState, proxy: Proxy): ProxyObservation["staying"] {
  const policy = state.transferPolicyOf(proxy);
  const held: ProxyObservation["staying"] = [];
  const queued: ProxyObservation["staying"] = [];
  for (const { player } of state.roster.onProxy(proxy.name).values()) {
    if (held.length === MAX_NAMED_PLAYERS) break;
    const { name, server, uuid } = player;
    if (!uuid) continue;
    const reason = state.ledger.isMoving(uuid)
      ? undefined
      : whyNotForced(player, state.servers.get(server), policy);
    if (reason) held.push({ name, server, reason });
    else if (queued.length < MAX_NAMED_PLAYERS) queued.push({ name, server, reason: "Queued" });
  }
  // Those who only wait their turn must not crowd out the one who will never go.
  return [...held, ...queued].slice(0, MAX_NAMED_PLAYERS);
}

/** The proxies that could route to a server. */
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

export function observeServers(
  state: NetworkState,
  waiting: MultiMap<string, string>,
  nowMs: number,
): ServerObservation[] {
  const routers = routersOf(state);
  const oldestInService = oldestTable(
    [...state.proxies.values()].filter(({ topology }) => topology?.inService),
  );

  return Array.from(state.servers.values(), (server) => {
    const { name, podUid, phaseBeganMs } = server;
    const { listedSince } = state.tables.standingOf(name);
    const occupancy = state.seats.of(name, nowMs);
    const ping = state.pings.of(name);
    const { players, empty } = readingOf(state, server, routers, nowMs);
    return {
      name,
      podUid,
      players,
      idleSinceMs: players === 0 ? occupancy.sinceMs : undefined,
      answersPings: ping.online !== undefined,
      unansweredSinceMs: ping.unansweredSinceMs,
      registered: listedSince !== undefined && oldestInService >= listedSince,
      emptyInPhaseOfMs: empty ? phaseBeganMs : undefined,
      staying: stayingAt(state, server),
      waiting: server.world && [...waiting.get(name)],
    };
  });
}

function oldestTable(proxies: Proxy[]): number {
  return Math.min(...proxies.map(({ heard }) => heard?.applied.tableVersion ?? Infinity));
}

function stayingAt(state: NetworkState, { name, phase }: ServerTopology): string[] {
  if (phase !== "Draining") return [];
  return [...state.roster.atServer(name)]
    .slice(0, MAX_NAMED_PLAYERS)
    .map(({ player }) => player.name);
}
