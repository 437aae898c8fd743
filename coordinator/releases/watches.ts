import { type Dropped, EndCause, type Ending, type Player } from "../../agent-protocol/messages.ts";
import { isPersonal } from "../../agent-protocol/deliberate.ts";
import { BLAME, type Disconnect } from "../../model/api/disconnects.ts";
import type { ReleaseObservation } from "../../model/link/observations.ts";
import type { ProxyTopology, ServerTopology } from "../../model/link/topology.ts";
import { sameJson } from "../../model/merge.ts";
import type { Moment } from "../../runtime/moment.ts";
import type { Moves } from "../moves/moves.ts";
import type { Transfer, TransferEnd } from "../roster/ledger.ts";
import type { Presence } from "../roster/roster.ts";
import type { NetworkState } from "../roster/state.ts";
import { verdictOn } from "../routing/verdict.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { Person } from "./crowd.ts";
import { type Fleet, hasPlayedRound, REMEMBERED_MS, RIPE_MS } from "./evidence.ts";
import { bringFirstPlayers } from "./first-players.ts";
import { Watch } from "./watch.ts";

const SECOND_TRY_MS = 1_000;
const RECOUNT_MS = 60_000;
const RECOUNTED_IN_A_PASS = 1_000;
/** A ping then has a second in which to be refused. */
const PING_AFTER_MS = RIPE_MS - 1_000;

type Pod = ProxyTopology | ServerTopology;

export interface WatchesHost {
  state: NetworkState;
  moves: Moves;
  ping(server: string, inMs: number): void;
  /** What the agents are told of some trial has changed. */
  rerouted(): void;
}

/** Hands what befalls players to the watch of the release that it bears on. */
export class Watches {
  private readonly ofProxies = new Map<string, Watch>();
  private readonly ofServers = new Map<string, Watch>();
  /** Those that have had a player or a crash, or are on probation. A pass looks at no other. */
  private readonly active = new Set<Watch>();
  /** The watches of proxies through whose new release someone has reached a server. */
  private readonly leadSomewhere = new WeakSet<Watch>();
  private recountAtMs = Infinity;
  /** The pods that a recount has yet to look at, the next one last. */
  private uncounted: Pod[] = [];

  constructor(private readonly host: WatchesHost) {}

  ofProxyGroup(name: string): Watch | undefined {
    return this.ofProxies.get(name);
  }

  ofServerGroup(name: string): Watch | undefined {
    return this.ofServers.get(name);
  }

  onGroups(): void {
    const { proxyGroups = [], serverGroups = [] } = this.host.state.topology ?? {};
    const kinds = [
      [this.ofProxies, proxyGroups],
      [this.ofServers, serverGroups],
    ] as const;
    const gone = new Set(this.active);
    for (const [watches, groups] of kinds) {
      const before = new Map(watches);
      watches.clear();
      for (const { name, release } of groups) {
        if (!release) continue;
        const known = before.get(name);
        const watch = known?.release.number === release.number ? known : new Watch(name, release);
        if (watch !== known) this.recountAtMs = -Infinity;
        watch.onRelease(release);
        watches.set(name, watch);
        gone.delete(watch);
        if (release.stage === "Probation" || release.crashes.length > 0) this.active.add(watch);
      }
    }
    for (const watch of gone) this.active.delete(watch);
  }

  onRoster(): void {
    this.recountAtMs = -Infinity;
  }

  onPlayer({ topology }: Proxy, before: Player | undefined, player: Player, nowMs: number): void {
    if (!player.uuid) return;
    const ofProxy = this.watchOf(topology);
    if (ofProxy && !before?.uuid)
      ofProxy.watch.onArrival(player, ofProxy.pod, ofProxy.isNew, nowMs);
    if (ofProxy?.isNew && player.server) this.leadSomewhere.add(ofProxy.watch);
    if (this.ofServers.size === 0 || player.server === before?.server) return;
    const ofServer = this.watchOf(this.host.state.servers.get(player.server));
    ofServer?.watch.onArrival(player, ofServer.pod, ofServer.isNew, nowMs);
  }

  onDropped(
    proxy: Proxy,
    { connection, server: name, reason, stayedMs }: Dropped,
    nowMs: number,
  ): void {
    const { roster, servers } = this.host.state;
    const player = roster.onProxy(proxy.name).get(connection)?.player;
    const server = servers.get(name);
    if (!player?.uuid || !server) return;
    const isRoundsEnd =
      server.door === "Closed" || (server.allocation !== undefined && hasPlayedRound({ stayedMs }));
    if (this.strike(server, player, { atMs: nowMs, words: reason, stayedMs }, isRoundsEnd))
      this.host.ping(name, PING_AFTER_MS);
  }

  onEnding(proxy: Proxy, ending: Ending, nowMs: number): void {
    const { player, cause, reason, ageMs } = ending;
    const found = this.watchOf(proxy.topology);
    if (!found || !player?.uuid) return;
    if (cause === EndCause.END_CAUSE_LEFT || isPersonal(cause)) return;
    if (found.isNew && !this.isProxysDoing(proxy, ending, found.watch)) return;
    const stayedMs = player.firstServer ? Infinity : 0;
    this.strike(proxy.topology, player, { atMs: nowMs - ageMs, words: reason, stayedMs });
  }

  onProxyGone({ name, topology }: Proxy, nowMs: number): void {
    if (!this.watchOf(topology) || topology?.drain?.givenUp) return;
    for (const { player } of this.host.state.roster.onProxy(name).values())
      if (player.uuid)
        this.strike(topology, player, { atMs: nowMs, words: "", stayedMs: Infinity });
  }

  /** Anyone can claim a name, so a login that ends before its account is known counts only by its transfer. */
  onTransferEnded(
    transfer: Transfer,
    { fault, isUnverified, to = "", reason = "" }: TransferEnd,
    nowMs: number,
  ): void {
    const { proxies } = this.host.state;
    const { topology } = proxies.get(to) ?? {};
    // An outage at Mojang would hit the old proxies too, if they still took logins.
    if (isUnverified && proxies.get(transfer.from)?.hello?.onlineMode) return;
    if (fault === "Login")
      this.strike(topology, transfer, { atMs: nowMs, words: reason, stayedMs: 0 });
  }

  /** For what a release has cost. */
  onDisconnect(
    { cause, proxy, server }: Disconnect,
    groups: { proxy: string; stopped?: string },
  ): void {
    const { proxies, servers } = this.host.state;
    if (cause === "SecondLogin") return;
    let watch: Watch | undefined;
    if (BLAME[cause] === "usher") {
      watch = groups.stopped
        ? this.ofServers.get(groups.stopped)
        : this.ofProxies.get(groups.proxy);
    } else {
      const isServers = cause === "ServerLost" || cause === "KickedByServer";
      const found = this.watchOf(
        isServers ? servers.get(server ?? "") : proxies.get(proxy)?.topology,
      );
      watch = found?.isNew ? found.watch : undefined;
    }
    if (!watch) return;
    watch.onDisconnect();
    this.active.add(watch);
  }

  run(moment: Moment): void {
    // Until then a few drops could pass for all of a release's players.
    if (!moment.reached(this.host.state.intake.untilMs)) return;
    this.recount(moment);
    for (const watch of this.active) {
      const { trial } = watch;
      const fleet = this.fleetOf(watch);
      watch.run(fleet, moment);
      if (!fleet.isOfServers) continue;
      bringFirstPlayers(watch, this.host.state, this.host.moves);
      if (!sameJson(trial, watch.trial)) this.host.rerouted();
    }
  }

  observe(): ReleaseObservation[] {
    return [...this.active].flatMap((watch) => watch.observe() ?? []);
  }

  private watchOf(pod: Pod | undefined) {
    const watch = pod && ("slots" in pod ? this.ofServers : this.ofProxies).get(pod.group);
    if (!watch || watch.release.distrusted.includes(pod.podHash)) return undefined;
    this.active.add(watch);
    return { watch, pod: pod.name, isNew: pod.podHash === watch.release.podHash };
  }

  /** Returns whether it is held against a new release. */
  private strike(
    where: Pod | undefined,
    { uuid, name, address }: Person,
    how: { atMs: number; words: string; stayedMs: number },
    isRoundsEnd = false,
  ): boolean {
    const { watch, pod = "", isNew = false } = this.watchOf(where) ?? {};
    // They are on the old release now, which may yet do the same to them, as soon after the join.
    const isRetried =
      where && "slots" in where && watch?.release.stage === "Probation" && !hasPlayedRound(how);
    const ripeAtMs = how.atMs + Math.max(RIPE_MS, isRetried ? how.stayedMs + SECOND_TRY_MS : 0);
    watch?.onStrike({ uuid, name, address, pod, isNew, ripeAtMs, ...how }, isRoundsEnd);
    return isNew;
  }

  /** A server's refusal is the proxy's doing only if no server has taken anyone from its release. */
  private isProxysDoing(proxy: Proxy, { player, cause, server }: Ending, watch: Watch): boolean {
    const { state } = this.host;
    if (cause === EndCause.END_CAUSE_PROXY_LOST) return !proxy.isLeaving;
    if (cause === EndCause.END_CAUSE_KICKED_BY_SERVER)
      return !this.leadSomewhere.has(watch) && !this.watchOf(state.servers.get(server))?.isNew;
    if (cause !== EndCause.END_CAUSE_KICKED_BY_PROXY) return false;
    return Boolean(player?.firstServer) || this.hasRoom(proxy);
  }

  /** Without a seat, it is Usher itself that turns a newcomer away. */
  private hasRoom(proxy: Proxy): boolean {
    const { state } = this.host;
    const hasSeat = (server: ServerTopology) =>
      verdictOn(server, {
        freeSeats: server.slots - state.roster.roomOf(server.name).connections,
      }) === "open";
    return (state.groupOf(proxy)?.fallbackGroups ?? []).some((group) =>
      state.serversAt(group).some(hasSeat),
    );
  }

  /** In a large network it takes many passes. */
  private recount(moment: Moment): void {
    const { nowMs } = moment;
    const watches = () => [...this.ofProxies.values(), ...this.ofServers.values()];
    if (this.uncounted.length === 0) {
      if (!moment.reached(this.recountAtMs)) return;
      // The new release first, or a few of its drops could pass for all of its players.
      const podsThat = (areNew: boolean) =>
        watches().flatMap((watch) =>
          this.podsOf(watch).filter(
            ({ podHash }) => (podHash === watch.release.podHash) === areNew,
          ),
        );
      this.uncounted = [...podsThat(true), ...podsThat(false)].reverse();
      this.recountAtMs = watches().length > 0 ? nowMs + RECOUNT_MS : Infinity;
    }
    let counted = 0;
    for (let pod = this.uncounted.pop(); pod; pod = this.uncounted.pop()) {
      counted += this.notePresent(pod, nowMs);
      if (counted >= RECOUNTED_IN_A_PASS && this.uncounted.length > 0)
        return moment.wakeAt(nowMs + 1);
    }
    for (const { evidence } of watches()) evidence.forget(nowMs - REMEMBERED_MS);
    moment.wakeAt(Math.max(this.recountAtMs, nowMs + 1));
  }

  /** Returns how many players it has. */
  private notePresent(pod: Pod, nowMs: number): number {
    const players = Array.from(this.playersOn(pod), ({ player }) => player).filter(
      ({ uuid }) => uuid,
    );
    const found = players.length > 0 ? this.watchOf(pod) : undefined;
    for (const player of players) found?.watch.onPresent(player, found.isNew, nowMs);
    return players.length;
  }

  private podsOf(watch: Watch): Pod[] {
    const { state } = this.host;
    const { group, release } = watch;
    const pods =
      this.ofServers.get(group) === watch
        ? [...state.serversIn(group)]
        : (state.topology?.proxies ?? []).filter((proxy) => proxy.group === group);
    return pods.filter(({ podHash }) => !release.distrusted.includes(podHash));
  }

  private playersOn(pod: Pod): Iterable<Presence> {
    const { roster } = this.host.state;
    return "slots" in pod ? roster.onServer(pod.name) : roster.onProxy(pod.name).values();
  }

  private fleetOf(watch: Watch): Fleet {
    const { servers, proxies, pings, roster } = this.host.state;
    const isOfServers = this.ofServers.get(watch.group) === watch;
    const isFresh = ({ podHash }: Pod) => podHash === watch.release.podHash;
    const pods = this.podsOf(watch);
    const fresh = pods.filter(
      (pod) =>
        isFresh(pod) && ("slots" in pod ? pod.phase === "Ready" && pod.registered : pod.inService),
    );
    const { proxyGroups = [], serverGroups = [] } = this.host.state.topology ?? {};
    const isServerUp = (name: string) =>
      ["Ready", "Retiring", "Draining"].includes(servers.get(name)?.phase ?? "") &&
      pings.of(name).unansweredSinceMs === undefined;
    return {
      freshPods: fresh.length,
      isOfServers,
      hasRounds() {
        const isFallback = ({ fallbackGroups }: { fallbackGroups: string[] }) =>
          fallbackGroups.includes(watch.group);
        return isOfServers && !proxyGroups.some(isFallback) && !serverGroups.some(isFallback);
      },
      // The front end picks among every proxy in the Service.
      isOpen:
        fresh.length > 0 &&
        (isOfServers
          ? fresh.every(({ name }) => isServerUp(name))
          : this.host.state
              .proxiesOf(watch.group)
              .every(({ topology }) => !topology?.inService || isFresh(topology))),
      oldPlayers: () =>
        pods
          .filter((pod) => !isFresh(pod))
          .reduce(
            (sum, { name }) =>
              sum + (isOfServers ? roster.roomOf(name).connections : roster.countOn(name)),
            0,
          ),
      isUp: (pod) => (isOfServers ? isServerUp(pod) : proxies.has(pod)),
    };
  }
}
