import pLimit from "p-limit";
import { EventRecorder } from "../../cluster/events.ts";
import { type Address, formatAddress } from "../../model/address.ts";
import { messageOf, UsherError } from "../../model/errors.ts";
import type { Document } from "../../model/manifest/documents.ts";
import { sameJson } from "../../model/merge.ts";
import type { Pod } from "../../model/resources/core.ts";
import { roleOf } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import { plural } from "../../model/text/words.ts";
import { type Cancel, every } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import type { EmbeddedStore } from "../store/store.ts";
import { adviseOnPorts, cannotListen } from "./advice.ts";
import { type DoorControl, isSamePort, type Route } from "./door.ts";
import { describePort, type Port } from "./listeners.ts";
import { type NamedProxyGroup, type PidOf, ProxyPorts, runningProxies } from "./proxy-ports.ts";
import {
  type FirstGroup,
  isForPlayers,
  portTaken,
  type PublicPort,
  publicPortsOf,
} from "./public-ports.ts";
import { routeOf } from "./routes.ts";

const TICK_MS = 1_000;
/** A transferred player hangs up, and then comes back to the port that they had asked for. */
const RETURN_MS = 10_000;

export interface EntranceOptions {
  bind: string;
  /** For the first proxy group, in place of its own. */
  port?: number;
  /** Every group is taken to have `expose.proxyProtocol`. */
  passThrough?: boolean;
}

export interface EntranceHost {
  store: EmbeddedStore;
  door: DoorControl;
  runtime: Runtime;
  pidOf: PidOf;
  /** The door has died, with whatever it carried for this group, after it was last seen. */
  onLoss?(group: string, seenAtMs: number): void;
  /** The first proxy group, as it was last saved. */
  firstGroup?: string | undefined;
  /** Of a network that is running. Another `--port` takes effect only once it has been opened. */
  running?: { port?: number | undefined } | undefined;
}

interface Entrance extends Port {
  leadsTo: PublicPort;
  /** Reserved: for a manifest that is not stored yet. Leaving: only for those who still use it. */
  state: "reserved" | "open" | "leaving";
  /** These two are as the door last told. */
  idleMs: number;
  connections: number;
}

/** Decides which public ports the door has, and where each leads, as Services do in a cluster. */
export class Entrances {
  private readonly entrances = new Set<Entrance>();
  private readonly inTurn = pLimit(1);
  private readonly store: EmbeddedStore;
  private first: FirstGroup;
  private isOver = false;
  private seenAtMs = 0;
  private published: Route[] | undefined;
  private publishing: Promise<void> | undefined;

  constructor(
    private readonly host: EntranceHost,
    private readonly options: EntranceOptions,
  ) {
    this.store = host.store;
    const name = host.firstGroup ?? this.store.all("ProxyGroup")[0]?.metadata.name;
    this.first = { name, port: (host.running ?? options).port };
  }

  /** It has the default port. That stays with it even while it is deleted, unless all groups are. */
  get firstGroup(): FirstGroup {
    return this.first;
  }

  addressOf(group: string): Address | undefined {
    const entrance = this.forPlayersOf(group);
    return entrance && { host: this.options.bind, port: entrance.port };
  }

  /** The group with its door's address, where a cluster would show its Service's. */
  withAddress(group: ProxyGroup): ProxyGroup {
    const address = this.addressOf(group.metadata.name);
    if (!address) return group;
    const status = { observedGeneration: -1, ...group.status, address: formatAddress(address) };
    return { ...group, status };
  }

  /** Keeps the door up to date. It also takes a port that a proxy lets go of, and mends a dead door. */
  watch(): Cancel {
    const settle = () => void (this.inTurn.pendingCount === 0 && this.quietly(() => this.settle()));
    const publish = () => this.publishSoon();
    const onPod = (pod: Pod) => roleOf(pod) === "proxy" && publish();
    const cancels = [
      this.store.watch("ProxyGroup", undefined, { listed() {}, changed() {}, removed: settle }),
      this.store.watch("Pod", undefined, { listed: publish, changed: onPod, removed: onPod }),
      every(this.host.runtime.clock, TICK_MS, settle),
    ];
    return () => cancels.forEach((cancel) => cancel());
  }

  /** Undefined if the door has heard of every change to the proxies, and else when it will have. */
  get backlog(): Promise<void> | undefined {
    return this.publishing;
  }

  /** What the admin should know of these groups' ports. Throws if two want one port for players. */
  describe(documents: Document[]): Promise<string[]> {
    const groups = this.groupsWith(documents);
    const { store, pidOf } = this.host;
    return adviseOnPorts({ store, pidOf, documents, groups, first: this.firstOf(groups) });
  }

  /**
   * Takes the ports that these groups need beside the stored ones, or throws. Returns what the admin
   * should know. `prune` must follow, whether or not the groups are then stored.
   */
  open(documents: Document[]): Promise<string[]> {
    return this.alone(async () => {
      const groups = this.groupsWith(documents);
      const before = this.first;
      this.first = { ...this.firstOf(groups), port: this.options.port };
      try {
        await this.lookAtDoor();
        const warnings = await this.describe(documents);
        for (const wanted of publicPortsOf(groups, this.first).ports)
          warnings.push(...(await this.reserve(wanted)));
        return warnings;
      } catch (error) {
        this.first = before;
        throw error;
      }
    });
  }

  /** Makes the ports lead where the store says. */
  prune(): Promise<void> {
    return this.quietly(() => {
      for (const entrance of this.entrances)
        if (entrance.state === "reserved") entrance.state = "leaving";
      return this.settle();
    });
  }

  /** Runs something while nothing else speaks to the door. */
  alone<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.inTurn(() => {
      if (this.isOver)
        throw new UsherError("OperatorAway", "usher up is ending, so nothing was changed");
      return work();
    });
  }

  /** Says nothing more to the door, which may be another supervisor's from now on. */
  async leave(): Promise<void> {
    await this.inTurn(() => (this.isOver = true));
  }

  /** For what the next tick tries again. */
  private quietly(work: () => Promise<void>): Promise<void> {
    return this.alone(work).catch((error: unknown) =>
      this.host.runtime.log.warn({ cause: messageOf(error) }, "the door was not reached"),
    );
  }

  private firstOf(groups: NamedProxyGroup[]): FirstGroup {
    if (this.store.all("ProxyGroup").length > 0) return this.first;
    const names = groups.map(({ metadata }) => metadata.name);
    const name = names.find((each) => each === this.first.name) ?? names[0] ?? this.first.name;
    return { ...this.first, name };
  }

  private groupsWith(documents: Document[]): NamedProxyGroup[] {
    const applied = documents.filter((document) => document.kind === "ProxyGroup");
    const all = [...this.store.all("ProxyGroup"), ...applied];
    return [...new Map(all.map((group) => [group.metadata.name, group])).values()];
  }

  private async reserve(wanted: PublicPort): Promise<string[]> {
    const { group, name } = wanted;
    const present = this.at(wanted);
    if (present && isForPlayers(present.leadsTo) && present.idleMs === 0) {
      const { leadsTo } = present;
      // Their transfers would come back to this port, and land in another group.
      if (leadsTo.group !== group || !isForPlayers(wanted))
        throw portTaken(wanted, `players of ${leadsTo.group}`, this.first);
    }
    try {
      if (!present) await this.listen(wanted, "reserved");
    } catch (error) {
      const ports = isForPlayers(wanted) ? undefined : await ProxyPorts.read(this.host.pidOf);
      const holder = await ports?.holderOf(wanted, runningProxies(this.store.all("Pod"), group));
      if (!holder) throw cannotListen(this.options.bind, wanted, this.first, error);
      return [
        `${group}: ${holder} holds ${describePort(wanted)} (${name}) itself, so it is relayed once that proxy has stopped`,
      ];
    }
    const before = isForPlayers(wanted) ? this.forPlayersOf(group) : undefined;
    if (!before || before === present) return [];
    return [
      `${group}: players join on ${wanted.port === 0 ? "any free port" : `port ${wanted.port}`} from now on; port ${before.port} stays open until its last player has left`,
    ];
  }

  private async settle(): Promise<void> {
    await this.lookAtDoor();
    const groups = this.store.all("ProxyGroup");
    const { ports } = publicPortsOf(groups, this.first);
    const wantedAt = new Map(ports.map((wanted) => [this.at(wanted), wanted]));
    for (const entrance of this.entrances) {
      const leadsTo = wantedAt.get(entrance);
      if (leadsTo) Object.assign(entrance, { leadsTo, state: "open" });
      else if (entrance.state === "open") entrance.state = "leaving";
    }
    const names = new Set(groups.map(({ metadata }) => metadata.name));
    for (const entrance of this.entrances) {
      const { state, leadsTo, idleMs } = entrance;
      const isUnused =
        !names.has(leadsTo.group) || idleMs > (isForPlayers(leadsTo) ? RETURN_MS : 0);
      if (state === "leaving" && isUnused) this.entrances.delete(entrance);
    }
    await this.publish();
    for (const wanted of ports) {
      // A proxy of the group may still hold it, so this fails until that one has stopped.
      if (!this.at(wanted)) await this.listen(wanted, "open").catch(() => {});
    }
  }

  /** Learns of the ports that an earlier supervisor opened, and opens again those of a door that died. */
  private async lookAtDoor(): Promise<void> {
    const lost = new Set(this.entrances);
    const ports = await this.host.door.ports();
    this.published = [];
    for (const { idleMs, connections, ...open } of ports) {
      const { protocol, port, leadsTo } = open;
      this.published.push(open);
      const known = [...lost].find((entrance) => isSamePort(entrance, open));
      if (known) lost.delete(Object.assign(known, { idleMs, connections }));
      else this.entrances.add({ protocol, port, leadsTo, state: "leaving", idleMs, connections });
    }
    for (const entrance of lost) {
      this.entrances.delete(entrance);
      if (entrance.state !== "open") continue;
      this.reportLoss(entrance);
      await this.listen(entrance.leadsTo, "open", entrance.port).catch(() => {});
    }
    this.seenAtMs = this.host.runtime.clock.nowMs();
  }

  private reportLoss(entrance: Entrance): void {
    const { store, runtime } = this.host;
    if (isForPlayers(entrance.leadsTo)) this.host.onLoss?.(entrance.leadsTo.group, this.seenAtMs);
    const about = store
      .all("ProxyGroup")
      .find(({ metadata }) => metadata.name === entrance.leadsTo.group);
    const message = `the front door was killed, and cut ${plural(entrance.connections, "connection")} on ${describePort(entrance)}; a new one is started`;
    if (about)
      new EventRecorder(store, runtime).record({
        about,
        type: "Warning",
        reason: "DoorLost",
        message,
      });
  }

  private async listen(
    wanted: PublicPort,
    state: Entrance["state"],
    port = wanted.port,
  ): Promise<void> {
    const entrance = {
      protocol: wanted.protocol,
      port,
      leadsTo: wanted,
      state,
      idleMs: Infinity,
      connections: 0,
    };
    this.published = undefined;
    entrance.port = await this.host.door.listen(this.options.bind, this.routeOf(entrance));
    this.entrances.add(entrance);
  }

  private publishSoon(): void {
    if (sameJson(this.routes(), this.published)) return;
    const publishing = this.quietly(() => this.publish()).then(() => {
      if (this.publishing === publishing) this.publishing = undefined;
    });
    this.publishing = publishing;
  }

  private async publish(): Promise<void> {
    const routes = this.routes();
    if (sameJson(routes, this.published)) return;
    this.published = undefined;
    await this.host.door.route(routes);
    this.published = routes;
  }

  private routes(): Route[] {
    return [...this.entrances].map((entrance) => this.routeOf(entrance));
  }

  private routeOf(entrance: Entrance): Route {
    return routeOf(this.store, { ...entrance, isOpen: entrance.state === "open" }, this.options);
  }

  private at(wanted: PublicPort): Entrance | undefined {
    return [...this.entrances].find((entrance) =>
      wanted.port === 0
        ? entrance.leadsTo.port === 0 && entrance.leadsTo.group === wanted.group
        : isSamePort(entrance, wanted),
    );
  }

  private forPlayersOf(group: string): Entrance | undefined {
    return [...this.entrances].find(
      ({ state, leadsTo }) => state === "open" && leadsTo.group === group && isForPlayers(leadsTo),
    );
  }
}
