import type { CookieSigner } from "../agent-protocol/cookie.ts";
import type {
  AgentMessage,
  Change,
  CoordinatorMessage,
  Reply,
  Request,
  Roster,
  SwitchRequest,
} from "../agent-protocol/messages.ts";
import type { ClaimOrder } from "../model/allocation.ts";
import type { PodIdentity } from "../model/caller.ts";
import type { StoredCommand } from "../model/command.ts";
import type { Incident, Inlet, Outlet } from "../model/link.ts";
import type { NetworkObservations } from "../model/observations.ts";
import type { NetworkTopology, ServerTopology } from "../model/topology.ts";
import { oneLine } from "../model/words.ts";
import { Alarm } from "../runtime/alarm.ts";
import type { Runtime } from "../runtime/index.ts";
import { Moment } from "../runtime/moment.ts";
import { Allocator } from "./allocation/allocator.ts";
import { Parties } from "./allocation/parties.ts";
import { Sends } from "./commands/sends.ts";
import type { CoordinatorMetrics } from "./metrics.ts";
import { observeProxies, ServerObserver } from "./observe.ts";
import { Loads } from "./roster/loads.ts";
import { Moves } from "./roster/moves.ts";
import { type Ping, Pings } from "./roster/pings.ts";
import { Publisher } from "./roster/publisher.ts";
import { Tables } from "./roster/tables.ts";
import { AgentSession } from "./sessions/agent-session.ts";
import { Proxy } from "./sessions/proxy.ts";
import { NetworkState } from "./state.ts";
import { StayingLists } from "./staying.ts";
import { Courier } from "./transfers/courier.ts";
import { Dispatcher } from "./transfers/dispatcher.ts";
import { type Ending, OVERDUE_MS, type Transfer } from "./transfers/ledger.ts";
import { Outcomes } from "./transfers/outcomes.ts";
import { Worlds } from "./worlds/worlds.ts";

// Changes that come in a burst are handled together, so their cost does not grow with the burst.
const PASS_SPACING_MS = 5;
// A long queue of transfers makes a pass costly, and agents must still be answered in between.
const PASS_REST = { timesCost: 10, longestMs: 50 };

export interface NetworkHost {
  runtime: Runtime;
  epoch: number;
  signer: CookieSigner;
  ping: Ping;
  metrics: CoordinatorMetrics;
  /** The observations may have changed. */
  changed(): void;
  report(incident: Incident): void;
  answer(request: Request, pod: PodIdentity): Promise<Reply>;
  store(order: ClaimOrder): Promise<ServerTopology>;
  forward(command: StoredCommand): Promise<string>;
}

/** Coordinates one network: it feeds the state from the agents, and acts on what that shows. */
export class NetworkCoordinator {
  readonly state: NetworkState;
  readonly sends: Sends;
  readonly allocator: Allocator;
  readonly worlds: Worlds;
  private readonly parties: Parties;
  private readonly observer: ServerObserver;
  private readonly staying: StayingLists;
  private readonly loads: Loads;
  private readonly publisher: Publisher;
  private readonly moves: Moves;
  private readonly courier: Courier;
  private readonly outcomes: Outcomes;
  private readonly dispatchers = new Map<string, Dispatcher>();
  private readonly passAlarm: Alarm;
  private readonly overlayAlarm: Alarm;
  /** As the operator last sent it. */
  private stored: NetworkTopology | undefined;

  constructor(
    namespace: string,
    private readonly host: NetworkHost,
  ) {
    const { runtime, epoch, signer, ping } = host;
    const pings = new Pings(
      ping,
      () => {
        this.allocator.wake();
        host.changed();
      },
      runtime,
    );
    this.state = new NetworkState(namespace, new Tables(epoch, signer.key), pings);
    this.observer = new ServerObserver(this.state);
    this.staying = new StayingLists(this.state);
    this.loads = new Loads(this.state, runtime.clock);
    this.publisher = new Publisher(this.state, this.loads);
    this.moves = new Moves(this.state);
    this.sends = new Sends(this.state, runtime.clock, () => this.passAlarm.set());
    this.parties = new Parties(this.state, this.sends, runtime);
    this.overlayAlarm = new Alarm(runtime.clock, () => this.applyOverlay(), PASS_SPACING_MS);
    this.allocator = new Allocator({
      state: this.state,
      runtime,
      store: (order) => host.store(order),
      bring: (guests, server, allocation) => {
        this.applyOverlay();
        this.parties.bring(guests, server, allocation);
      },
      overlaid: () => this.overlayAlarm.set(),
      changed: () => host.changed(),
      answered: (job, answer) => host.metrics.allocationAnswered(this.state, job, answer),
    });
    this.worlds = new Worlds({
      state: this.state,
      sends: this.sends,
      runtime,
      store: (actor, action) => {
        const answer = host.forward({ namespace, actor, action });
        return action.verb === "rouse"
          ? host.metrics.wakeAnswered(this.state, action.name, answer)
          : answer;
      },
      changed: () => this.changed(),
    });
    this.courier = new Courier(this.state, signer, runtime);
    this.outcomes = new Outcomes(this.state, runtime.log, (transfer, ending) =>
      this.record(transfer, ending),
    );
    this.passAlarm = new Alarm(runtime.clock, () => this.pass(), PASS_SPACING_MS, PASS_REST);
  }

  setTopology(topology: NetworkTopology): void {
    this.stored = topology;
    this.state.toll.follow(topology, this.nowMs);
    this.state.overlay.claimed.clear();
    this.applyOverlay();
    this.allocator.follow();
    this.host.metrics.catchUp(this.state);
  }

  applyOverlay(): void {
    const { state, stored } = this;
    if (!stored) return;
    const topology = state.overlay.over(stored);
    state.setTopology(topology);
    const listed = new Set(topology.proxies.map(({ podUid }) => podUid));
    for (const proxy of state.proxies.values()) {
      if (proxy.topology && !listed.has(proxy.podUid)) this.forget(proxy);
    }
    for (const described of topology.proxies) {
      const proxy = this.proxyFor(described);
      proxy.topology = described;
      if (described.inService)
        proxy.inServiceSinceMs = Math.min(proxy.inServiceSinceMs, this.nowMs);
    }
    for (const proxy of state.proxies.values()) this.publisher.publish(proxy);
    for (const group of this.dispatchers.keys()) {
      if (!topology.proxyGroups.some(({ name }) => name === group)) this.dispatchers.delete(group);
    }
    this.parties.follow();
    this.worlds.follow();
    this.changed();
  }

  acceptAgent(pod: PodIdentity, outlet: Outlet<CoordinatorMessage>): Inlet<AgentMessage> {
    this.state.proxies.get(pod.name)?.session?.close("replaced by a newer session");
    const proxy = this.proxyFor(pod);
    proxy.session = new AgentSession(
      outlet,
      {
        synced: (roster, isFirst) => this.sync(proxy, roster, isFirst),
        changed: (change) => this.follow(proxy, change),
        switchRequested: (request) => this.answerSwitch(proxy, request),
        connections: () => this.state.roster.onProxy(proxy.name).size,
        answer: (request) => this.host.answer(request, pod),
        wakeRequested: (request) => void this.worlds.knock(proxy.name, request),
        unsynced: () => this.lose(proxy),
        ended: () => {
          proxy.session = undefined;
          this.lose(proxy);
          if (!proxy.topology) this.forget(proxy);
        },
      },
      this.host.runtime.clock,
    );
    return proxy.session;
  }

  observe(moment: Moment): NetworkObservations {
    return {
      namespace: this.state.namespace,
      proxies: observeProxies(this.state, this.staying, moment),
      servers: this.observer.observe(this.worlds.waiters.byServer(), moment.nowMs),
      transferPauses: [...this.dispatchers].flatMap(([group, { brake }]) =>
        brake.wanted ? [{ group, ...brake.wanted }] : [],
      ),
      transferWaits: [...this.dispatchers].flatMap(([group, { wait }]) =>
        wait ? [{ group, ...wait }] : [],
      ),
      unavailable: this.allocator.unavailable(),
    };
  }

  stop(reason: string): void {
    this.passAlarm.stop();
    this.loads.stop();
    this.overlayAlarm.stop();
    this.parties.stop();
    this.worlds.stop();
    this.allocator.stop();
    this.sends.stop();
    this.state.pings.track([]);
    for (const proxy of this.state.proxies.values()) proxy.session?.close(reason);
  }

  private get nowMs(): number {
    return this.host.runtime.clock.nowMs();
  }

  private sync(proxy: Proxy, { players, departures }: Roster, isFirst: boolean): void {
    const { nowMs } = this;
    this.host.runtime.log.info({ proxy: proxy.name, connections: players.length }, "agent heard");
    this.state.roster.removeProxy(proxy.name);
    const presences = players.map((player) => this.state.roster.put(proxy.name, player));
    if (isFirst) this.outcomes.strikeUndelivered(proxy, departures, nowMs);
    this.outcomes.adopt(proxy, departures, nowMs);
    for (const presence of presences) this.outcomes.sighted(presence, nowMs);
    this.acknowledge(proxy);
  }

  private follow(proxy: Proxy, { player, left, declined, announced }: Change): void {
    const { nowMs } = this;
    const { roster } = this.state;
    if (player) {
      const before = roster.onProxy(proxy.name).get(player.connection)?.player;
      this.worlds.waiters.noteChange(before, player, nowMs);
      if (player.cookieRefusal && !before?.cookieRefusal && proxy.topology)
        this.host.metrics.cookieRefused(this.state, proxy.topology.group, player.cookieRefusal);
      if (!before) {
        proxy.lastLoginAtMs = nowMs;
        if (proxy.topology)
          this.dispatcherOf(proxy.topology.group).traffic.noteLogin(player.address, nowMs);
      }
      this.outcomes.sighted(roster.put(proxy.name, player), nowMs);
    } else if (declined) {
      this.outcomes.declined(proxy, declined, nowMs);
    } else if (announced) {
      this.courier.acknowledged(proxy, announced);
    } else if (typeof left === "number") {
      roster.remove(proxy.name, left);
    } else if (!proxy.hasNewlyApplied) {
      return;
    }
    if (proxy.hasNewlyApplied) this.acknowledge(proxy);
    else this.changed();
  }

  private acknowledge(proxy: Proxy): void {
    proxy.noteApplied(this.nowMs);
    this.publisher.publish(proxy);
    this.changed();
  }

  private answerSwitch(proxy: Proxy, request: SwitchRequest): void {
    const group = this.state.groupOf(proxy);
    if (group) this.dispatcherOf(group.name).answerSwitch(group, proxy, request);
    if (this.state.ledger.headingTo(request.server).size > 0) this.loads.hurry(request.server);
    this.changed();
  }

  private lose(proxy: Proxy): void {
    proxy.noteSilence(this.nowMs);
    this.changed();
  }

  private forget(proxy: Proxy): void {
    proxy.session?.close("the pod is gone");
    this.state.proxies.delete(proxy.name);
    this.state.roster.removeProxy(proxy.name);
  }

  private proxyFor({ name, podUid }: Omit<PodIdentity, "namespace">): Proxy {
    const known = this.state.proxies.get(name);
    if (known?.podUid === podUid) return known;
    if (known) this.forget(known);
    const proxy = new Proxy(name, podUid, this.nowMs);
    this.state.proxies.set(name, proxy);
    return proxy;
  }

  private dispatcherOf(group: string): Dispatcher {
    const dispatcher =
      this.dispatchers.get(group) ??
      new Dispatcher({
        state: this.state,
        courier: this.courier,
        runtime: this.host.runtime,
        changed: () => this.changed(),
        waitedForWindow: (durationMs) =>
          this.host.metrics.waitedForWindow({ namespace: this.state.namespace, group }, durationMs),
      });
    this.dispatchers.set(group, dispatcher);
    return dispatcher;
  }

  private changed(): void {
    this.allocator.wake();
    this.passAlarm.set();
    this.loads.wake();
  }

  private pass(): void {
    const moment = new Moment(this.nowMs);
    this.outcomes.expire(moment);
    for (const group of this.state.topology?.proxyGroups ?? [])
      this.dispatcherOf(group.name).run(group, moment);
    this.parkAcrossRotation(moment.nowMs);
    this.worlds.run(moment);
    this.moves.run(moment);
    this.sends.run(moment);
    this.passAlarm.set(moment.wakeAtMs - moment.nowMs);
    this.host.changed();
  }

  /** A world keeps the old secret to the last, so its players wait for it on the new proxies. */
  private parkAcrossRotation(nowMs: number): void {
    for (const { uuid, server: name, group } of this.state.ledger.open()) {
      const server = this.state.servers.get(name);
      if (!server?.world) continue;
      const isLeftBehind = this.state
        .proxiesOf(group)
        .some(({ topology }) => topology?.inService && topology.generation !== server.generation);
      if (isLeftBehind) this.worlds.waiters.park(uuid, server, nowMs);
    }
  }

  private record(transfer: Transfer, ending: Ending): void {
    const { namespace } = this.state;
    const { name, from, group } = transfer;
    this.host.metrics.transferEnded(this.state, transfer, ending.outcome);
    this.loads.wake();
    const cameBack = ending.outcome === "landed" || ending.outcome === "rerouted";
    if (cameBack && this.nowMs - transfer.sentAtMs >= OVERDUE_MS) {
      const stored = this.state.topology?.proxyGroups.find((other) => other.name === group);
      this.dispatchers.get(group)?.brake.release(stored?.transferPause);
    }
    if (ending.outcome !== "lost") return;
    const message = `${oneLine(name)} was transferred from ${from} and not seen again`;
    this.host.report({ namespace, proxyGroup: group, reason: "PlayerLost", message });
  }
}
