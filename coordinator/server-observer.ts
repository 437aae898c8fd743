import type { MemberChanges } from "../model/link/member-changes.ts";
import { MAX_NAMED_PLAYERS, type ServerObservation } from "../model/link/observations.ts";
import type { ServerTopology } from "../model/link/topology.ts";
import { sameJson } from "../model/merge.ts";
import type { MultiMap } from "../runtime/multimap.ts";
import type { Seats } from "./roster/seats.ts";
import type { NetworkState } from "./roster/state.ts";
import { isBlind, type Routers } from "./routing/fence.ts";
import { oldestTable, readingOf, routersOf } from "./routing/readings.ts";

/** What every reading depends on. */
interface Basis {
  routers: Routers;
  oldestInService: number;
  /** By world. */
  waiting: MultiMap<string, string>;
}

/** Observes every server, and reads again only those of which something may have changed. */
export class ServerObserver {
  private readonly known = new Map<string, ServerObservation>();
  private touched = new Set<string>();
  /** Those that a proxy has yet to learn are listed, or are closed. */
  private readonly awaitingTable = new Set<string>();
  private unreported = new Set<string>();
  private hasNew = false;
  private basis: Basis | undefined;

  constructor(
    private readonly state: NetworkState,
    private readonly seats: Seats,
    private readonly waitingByWorld: () => MultiMap<string, string>,
  ) {}

  /** Its topology or its ping has changed. */
  touch(server: string): void {
    this.touched.add(server);
  }

  /** By name. */
  observe(nowMs: number): ReadonlyMap<string, ServerObservation> {
    const { state, touched } = this;
    const basis = {
      routers: routersOf(state),
      oldestInService: oldestTable(
        [...state.proxies.values()].filter(({ topology }) => topology?.inService),
      ),
      waiting: this.waitingByWorld(),
    };
    for (const name of this.concernedBy(basis)) touched.add(name);
    // While none can be counted, as after a restart, seats bear only on who stays on a draining one.
    const isCounted = !isBlind(basis.routers);
    for (const name of this.seats.takeUnobserved())
      if (isCounted || state.servers.get(name)?.phase === "Draining") touched.add(name);
    this.basis = basis;
    for (const name of touched) {
      const [server, before] = [state.servers.get(name), this.known.get(name)];
      this.awaitingTable.delete(name);
      const observation = server && this.read(server, basis, nowMs);
      if (sameJson(observation, before)) continue;
      if (observation) this.known.set(name, observation);
      else this.known.delete(name);
      this.unreported.add(name);
      this.hasNew ||= !before;
    }
    // A Set that is cleared stays in the old generation, and so would all that it grows.
    this.touched = new Set();
    return this.known;
  }

  /** Since the last call. */
  takeChanges(nowMs: number): MemberChanges<ServerObservation> & { hasNew: boolean } {
    const known = this.observe(nowMs);
    const names = [...this.unreported];
    const { hasNew } = this;
    this.unreported = new Set();
    this.hasNew = false;
    const changed = names.map((name) => known.get(name)).filter((one) => one !== undefined);
    return { changed, gone: names.filter((name) => !known.has(name)), hasNew };
  }

  private concernedBy({ routers, oldestInService, waiting }: Basis): Iterable<string> {
    const before = this.basis;
    // A proxy that has applied nothing, or one that is silent, puts every verdict in doubt.
    const isOnlyAhead =
      before &&
      routers.oldestTableVersion >= before.routers.oldestTableVersion &&
      oldestInService >= before.oldestInService &&
      (sameJson(routers.silent, before.routers.silent) ||
        (isBlind(routers) && isBlind(before.routers)));
    if (!isOnlyAhead) return this.state.servers.keys();
    return [...this.awaitingTable, ...before.waiting.keys(), ...waiting.keys()];
  }

  private read(server: ServerTopology, basis: Basis, nowMs: number): ServerObservation {
    const { state } = this;
    const { routers, oldestInService, waiting } = basis;
    const { name, podUid, phase, phaseBeganMs, world } = server;
    const occupancy = state.seats.of(name, nowMs);
    const ping = state.pings.of(name);
    const { listedSince, closedSince = 0 } = state.tables.standingOf(name);
    if (oldestInService < (listedSince ?? 0) || routers.oldestTableVersion < closedSince)
      this.awaitingTable.add(name);
    const { players, empty } = readingOf(state, server, routers, nowMs);
    // The roster of a silent proxy is older than the server's own word.
    const isByPing = routers.silent.length > 0 && players !== "unknown";
    const connected = isByPing ? players : occupancy.room.players;
    return {
      name,
      podUid,
      players,
      connected: phase === "Draining" ? connected : undefined,
      idleSinceMs: players === 0 ? occupancy.sinceMs : undefined,
      answersPings: ping.online !== undefined,
      unansweredSinceMs: ping.unansweredSinceMs,
      registered: listedSince !== undefined && oldestInService >= listedSince,
      emptyInPhaseOfMs: empty ? phaseBeganMs : undefined,
      staying: phase === "Draining" ? namesAt(name, state) : [],
      waiting: world && [...waiting.get(name)],
    };
  }
}

function namesAt(server: string, { roster }: NetworkState): string[] {
  return [...roster.atServer(server)].slice(0, MAX_NAMED_PLAYERS).map(({ player }) => player.name);
}
