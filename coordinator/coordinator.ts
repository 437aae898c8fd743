import type { CookieSigner } from "../agent-protocol/cookie.ts";
import type { AgentMessage, CoordinatorMessage } from "../agent-protocol/messages.ts";
import type { AllocationRequest, AllocationView } from "../model/allocation.ts";
import type { PodIdentity } from "../model/caller.ts";
import {
  type Command,
  isPlayerVerb,
  type PlayerVerb,
  type StoredCommand,
} from "../model/command.ts";
import { UsherError } from "../model/errors.ts";
import type { Incident, Inlet, Outlet, ToCoordinator, ToOperator } from "../model/link.ts";
import { phrase } from "../model/phrase.ts";
import type { Role } from "../model/resources/pod.ts";
import type { NetworkTopology, Topology } from "../model/topology.ts";
import {
  isStale,
  type NetworkView,
  networkView,
  type PlayerView,
  type ServerView,
  type TransferState,
  type TransferView,
} from "../model/view.ts";
import { Alarm } from "../runtime/alarm.ts";
import type { Runtime } from "../runtime/index.ts";
import { Moment } from "../runtime/moment.ts";
import { allocationView } from "./allocation/view.ts";
import { findPlayer } from "./commands/lookup.ts";
import { actOnPlayers } from "./commands/players.ts";
import { answer } from "./commands/requests.ts";
import { CoordinatorMetrics } from "./metrics.ts";
import { NetworkCoordinator } from "./network.ts";
import { hasDrained, readingOf, routersOf } from "./observe.ts";
import type { Ping } from "./roster/pings.ts";
import { OperatorLink } from "./sessions/operator-link.ts";
import { OVERDUE_MS } from "./transfers/ledger.ts";
import type { Cost } from "./transfers/toll.ts";
import { transferStateAt } from "./transfers/transfer-state.ts";

const REPORT_SPACING_MS = 50;
/** A report looks at every server, and a large network has agents to answer as well. */
const REPORT_REST = { timesCost: 30, longestMs: 100 };
const MAX_INCIDENTS = 1_000;

export interface CoordinatorOptions {
  runtime: Runtime;
  /** Higher for each coordinator that takes over. */
  epoch: number;
  signer: CookieSigner;
  ping: Ping;
}

/** The coordinator without its sockets. It serves every network that the operator names. */
export class Coordinator {
  readonly metrics: CoordinatorMetrics;
  private readonly networks = new Map<string, NetworkCoordinator>();
  private topology: Topology | undefined;
  private operator: OperatorLink | undefined;

  /** Kept until there is an operator to record them. */
  private readonly incidents: Incident[] = [];
  private readonly reportAlarm: Alarm;

  constructor(private readonly options: CoordinatorOptions) {
    this.metrics = new CoordinatorMetrics({
      clock: options.runtime.clock,
      networks: () =>
        Array.from(this.networks.values(), ({ state }) => state).filter(({ topology }) => topology),
      view: (namespace) => this.view(namespace),
      hasOperator: () => this.hearsOperator,
    });
    this.reportAlarm = new Alarm(
      options.runtime.clock,
      () => this.report(),
      REPORT_SPACING_MS,
      REPORT_REST,
    );
  }

  acceptAgent(pod: PodIdentity, outlet: Outlet<CoordinatorMessage>): Inlet<AgentMessage> {
    return this.networkOf(pod.namespace).acceptAgent(pod, outlet);
  }

  acceptOperator(outlet: Outlet<ToOperator>): Inlet<ToCoordinator> {
    this.operator?.close("replaced by a newer operator");
    const listener = {
      topology: (topology: Topology) => this.setTopology(topology),
      disconnected: (namespace: string, players: number) => {
        const toll = this.networks.get(namespace)?.state.toll;
        if (toll) toll.counts.atDeadline += players;
      },
      ended: () => (this.operator = undefined),
    };
    this.operator = new OperatorLink(outlet, listener, this.options.runtime.clock);
    return this.operator;
  }

  /** Resolves to a confirmation once the change is stored, or the players have moved. */
  execute({ action, ...origin }: Command): Promise<string> {
    return isPlayerVerb(action)
      ? this.act({ ...origin, action })
      : this.store({ ...origin, action });
  }

  /** Resolves once the claim is stored and its server is Ready. The party is then on its way. */
  async allocate(
    namespace: string,
    actor: string,
    request: AllocationRequest,
  ): Promise<AllocationView> {
    const { network } = this.known(namespace);
    // Until a new operator has spoken, a repeat could miss its claim and be refused for good.
    if (!this.hearsOperator) throw operatorAway();
    return network.allocator.allocate(request, actor);
  }

  /** Those that have a server and have not ended. */
  allocations(namespace: string): AllocationView[] {
    const { servers } = this.known(namespace).network.state;
    return [...servers.values()].flatMap((server) => allocationView(server) ?? []);
  }

  /** What a deleted pod's preStop hook waits for. */
  mayStop(pod: PodIdentity & { kind: Role }): boolean {
    const state = this.networks.get(pod.namespace)?.state;
    const proxy = state?.proxies.get(pod.name);
    if (proxy?.podUid === pod.podUid) proxy.isStopping = true;
    return (
      state?.topology !== undefined &&
      hasDrained(state, pod, new Moment(this.options.runtime.clock.nowMs()))
    );
  }

  namespaces(): string[] {
    if (!this.topology) throw notHeardYet();
    return this.topology.networks.map(({ namespace }) => namespace);
  }

  view(namespace: string): NetworkView {
    const { network, topology } = this.known(namespace);
    const servers = [...network.state.servers.values()];
    return networkView(
      { ...topology, servers },
      network.observe(new Moment(this.options.runtime.clock.nowMs())),
    );
  }

  server(namespace: string, name: string): ServerView | undefined {
    const {
      network: { state },
      topology,
    } = this.known(namespace);
    const server = state.servers.get(name);
    const group = topology.serverGroups.find((other) => other.name === server?.group);
    if (!server || !group) return undefined;
    const { players } = readingOf(
      state,
      server,
      routersOf(state),
      this.options.runtime.clock.nowMs(),
    );
    return { ...server, stale: isStale(server, group), players };
  }

  players(namespace: string): PlayerView[] {
    return this.known(namespace).network.state.players();
  }

  /** The names of those who are on a server, or on their way to it from another proxy. */
  playersOn(namespace: string, server: string): string[] {
    return this.known(namespace).network.state.namesOn(server);
  }

  player(namespace: string, nameOrUuid: string): PlayerView {
    const { proxy, player } = findPlayer(nameOrUuid, this.known(namespace).network.state);
    return { name: player.name, uuid: player.uuid, proxy, server: player.server || null };
  }

  transfers(namespace: string): TransferView[] {
    return this.known(namespace).network.state.ledger.list();
  }

  /** What the latest roll has cost. */
  cost(namespace: string): Cost {
    const { state } = this.known(namespace).network;
    const nowMs = this.options.runtime.clock.nowMs();
    const missing = state.inTransit().filter(({ sentAtMs }) => nowMs - sentAtMs >= OVERDUE_MS);
    return { counts: { ...state.toll.counts }, since: state.toll.since, missing: missing.length };
  }

  /** Without the operator the counts stay true, but no roll moves. */
  get hearsOperator(): boolean {
    return this.operator?.hasSpoken === true;
  }

  /** For a game server, which sees a transfer as a quit and a join. */
  transferState(namespace: string, server: string, uuid: string): TransferState {
    const { state } = this.known(namespace).network;
    return transferStateAt(server, uuid, state, this.options.runtime.clock.nowMs());
  }

  stop(): void {
    this.topology = undefined;
    this.reportAlarm.stop();
    this.operator?.close("the coordinator is stopping");
    for (const network of this.networks.values()) network.stop("the coordinator is stopping");
  }

  private async act({ namespace, actor, action }: Command<PlayerVerb>): Promise<string> {
    const { state, sends, worlds } = this.known(namespace).network;
    if (action.verb === "wake") return (await worlds.obey(action, actor)).confirmation;
    const invite = (name: string, guests: string[]) =>
      this.store({ namespace, actor, action: { verb: "invite", name, guests } });
    const means = {
      state,
      sends,
      worlds,
      actor,
      invite,
      nowMs: this.options.runtime.clock.nowMs(),
    };
    const { confirmation, reason, deed } = await actOnPlayers(action, means);
    this.record({ namespace, proxyGroup: "", type: "Normal", reason, message: `${actor} ${deed}` });
    return confirmation;
  }

  private async store(command: StoredCommand): Promise<string> {
    const { action, namespace } = command;
    const operator = this.linked();
    const network = this.networks.get(namespace);
    if (!network || action.verb !== "door" || action.door !== "Closed")
      return operator.forward(command);
    // A door counts as closed from before that is stored.
    network.state.overlay.closing.add(action);
    network.applyOverlay();
    try {
      return await operator.forward(command);
    } finally {
      // The operator sends the topology that holds the change before it replies.
      network.state.overlay.closing.delete(action);
      network.applyOverlay();
    }
  }

  private linked(): OperatorLink {
    if (!this.operator) throw operatorAway();
    return this.operator;
  }

  private record(incident: Incident): void {
    if (this.incidents.length < MAX_INCIDENTS) this.incidents.push(incident);
    this.reportAlarm.set();
  }

  private known(namespace: string): { network: NetworkCoordinator; topology: NetworkTopology } {
    const network = this.networks.get(namespace);
    if (network?.state.topology) return { network, topology: network.state.topology };
    if (!this.topology) throw notHeardYet();
    throw new UsherError("NotFound", `namespace '${namespace}' holds no network`);
  }

  private setTopology(topology: Topology): void {
    this.topology = topology;
    for (const [namespace, network] of this.networks) {
      if (
        !network.state.topology ||
        topology.networks.some((other) => other.namespace === namespace)
      )
        continue;
      network.stop("the network is gone");
      this.networks.delete(namespace);
    }
    for (const network of topology.networks) this.networkOf(network.namespace).setTopology(network);
    this.reportAlarm.set();
  }

  private networkOf(namespace: string): NetworkCoordinator {
    const network =
      this.networks.get(namespace) ??
      new NetworkCoordinator(namespace, {
        ...this.options,
        metrics: this.metrics,
        changed: () => this.reportAlarm.set(),
        report: (incident) => this.record(incident),
        forward: (command) => this.store(command),
        store: async (order) => this.linked().claim(order),
        answer: (request, pod) =>
          answer(request, pod, {
            runtime: this.options.runtime,
            state: () => this.known(namespace).network.state,
            view: () => this.view(namespace),
            worlds: () => this.known(namespace).network.worlds,
            execute: (command) => this.execute(command),
            allocate: (actor, asked) => this.allocate(namespace, actor, asked),
          }),
      });
    this.networks.set(namespace, network);
    return network;
  }

  private report(): void {
    if (!this.operator?.hasSpoken || !this.topology) return;
    for (const incident of this.incidents.splice(0))
      this.operator.send({ type: "incident", incident });
    const moment = new Moment(this.options.runtime.clock.nowMs());
    const networks = this.topology.networks.map(({ namespace }) =>
      this.networkOf(namespace).observe(moment),
    );
    this.operator.report({ cookieKey: this.options.signer.key, networks });
    this.reportAlarm.set(moment.wakeAtMs - moment.nowMs);
  }
}

function operatorAway(): UsherError {
  const away = phrase("refused.operator-away", "the operator is away, so nothing was changed");
  return new UsherError("OperatorAway", away);
}

function notHeardYet(): UsherError {
  return new UsherError("OperatorAway", "the operator has not been heard yet");
}
