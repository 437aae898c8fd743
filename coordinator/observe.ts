// Reads a network's state into what the operator is told.
import { sameJson } from "../model/merge.ts";
import {
  MAX_NAMED_PLAYERS,
  type ProxyObservation,
  type ServerObservation,
} from "../model/link/observations.ts";
import type { Role } from "../model/resources/pod.ts";
import { TransferPolicy } from "../model/resources/proxy-group.ts";
import { isRoutable } from "../model/resources/server.ts";
import type { ServerTopology } from "../model/link/topology.ts";
import type { Moment } from "../runtime/moment.ts";
import { MultiMap } from "../runtime/multimap.ts";
import { oldestTable, readingOf, routersOf } from "./routing/readings.ts";
import type { PingResult } from "./roster/pings.ts";
import type { ProxyPings } from "./roster/proxy-pings.ts";
import type { Occupancy } from "./roster/seats.ts";
import type { Proxy } from "./sessions/proxy.ts";
import type { NetworkState } from "./roster/state.ts";
import type { StayingLists } from "./staying.ts";

const DEFAULT_SETTLE_SECONDS = TransferPolicy.parse({}).settleSeconds;

export function observeProxies(
  state: NetworkState,
  staying: StayingLists,
  pings: ProxyPings,
  moment: Moment,
): ProxyObservation[] {
  const inTransit = MultiMap.of(state.inTransit(), ({ from }) => from);
  const playersOn = ({ name }: Proxy) => state.roster.countOn(name) + inTransit.get(name).size;
  staying.refresh(moment);

  return [...state.proxies.values()]
    .filter((proxy) => proxy.topology)
    .map((proxy) => ({
      name: proxy.name,
      podUid: proxy.podUid,
      players: proxy.heard ? playersOn(proxy) : "unknown",
      connected: proxy.isLeaving ? state.roster.countOn(proxy.name) : undefined,
      silentSinceMs: proxy.silentSinceMs,
      ...pings.of(proxy),
      tableApplied: proxy.tableAppliedAtMs !== undefined,
      empty: isEmpty(state, proxy, moment),
      staying: staying.of(proxy),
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

interface Known {
  occupancy: Occupancy;
  ping: PingResult;
  observation: ServerObservation;
}

/** Observes every server, and reads again only those of which something has changed. */
export class ServerObserver {
  private known = new WeakMap<ServerTopology, Known>();
  /** What every reading depends on. */
  private basis: unknown;

  constructor(private readonly state: NetworkState) {}

  observe(waiting: MultiMap<string, string>, nowMs: number): ServerObservation[] {
    const { state } = this;
    const routers = routersOf(state);
    const oldestInService = oldestTable(
      [...state.proxies.values()].filter(({ topology }) => topology?.inService),
    );
    const basis = [routers, oldestInService, state.tables.version];
    if (!sameJson(basis, this.basis)) this.known = new WeakMap();
    this.basis = basis;

    return Array.from(state.servers.values(), (server) => {
      const { name, podUid, phaseBeganMs, world } = server;
      const occupancy = state.seats.of(name, nowMs);
      const ping = state.pings.of(name);
      const known = this.known.get(server);
      if (known?.occupancy === occupancy && known.ping === ping && !world) return known.observation;

      const { listedSince } = state.tables.standingOf(name);
      const { players, empty } = readingOf(state, server, routers, nowMs);
      // The roster of a silent proxy is older than the server's own word.
      const isByPing = routers.silent.length > 0 && players !== "unknown";
      const connected = isByPing ? players : occupancy.room.players;
      const observation = {
        name,
        podUid,
        players,
        connected: server.phase === "Draining" ? connected : undefined,
        idleSinceMs: players === 0 ? occupancy.sinceMs : undefined,
        answersPings: ping.online !== undefined,
        unansweredSinceMs: ping.unansweredSinceMs,
        registered: listedSince !== undefined && oldestInService >= listedSince,
        emptyInPhaseOfMs: empty ? phaseBeganMs : undefined,
        staying: stayingAt(state, server),
        waiting: world && [...waiting.get(name)],
      };
      this.known.set(server, { occupancy, ping, observation });
      return observation;
    });
  }
}

function stayingAt(state: NetworkState, { name, phase }: ServerTopology): string[] {
  if (phase !== "Draining") return [];
  return [...state.roster.atServer(name)]
    .slice(0, MAX_NAMED_PLAYERS)
    .map(({ player }) => player.name);
}
