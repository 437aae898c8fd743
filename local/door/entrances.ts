import pLimit from "p-limit";
import { type Address, formatAddress } from "../../model/address.ts";
import { messageOf, systemCodeOf, UsherError } from "../../model/errors.ts";
import type { Document } from "../../model/manifest/documents.ts";
import type { Pod } from "../../model/resources/core.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import type { FileSource } from "../../model/resources/pod-fields.ts";
import { isPodReady, isServing, podAddress } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import { type Cancel, every } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import { type FrontDoor, openFrontDoor } from "./front-door.ts";
import { describePort } from "./listeners.ts";
import {
  describeFixedPorts,
  type NamedProxyGroup,
  type PidOf,
  ProxyPorts,
  runningProxies,
} from "./proxy-ports.ts";
import {
  type FirstGroup,
  isForPlayers,
  portTaken,
  type PublicPort,
  publicPortsOf,
  settingOf,
} from "./public-ports.ts";
import { ownPortsOf } from "../runner/ports.ts";
import type { EmbeddedStore } from "../store/store.ts";
import { UdpRelay } from "./udp-relay.ts";

const TICK_MS = 1_000;
/** A transferred player hangs up, and then comes back to the port that they had asked for. */
const RETURN_MS = 10_000;

export interface EntranceOptions {
  bind: string;
  /** For the first proxy group, in place of its own. */
  port?: number;
  /** Clients send the PROXY header themselves, so the door must not. */
  passThrough?: boolean;
}

interface Entrance {
  door: FrontDoor;
  leadsTo: PublicPort;
  /** Reserved: for a manifest that is not stored yet. Leaving: only for those who still use it. */
  state: "reserved" | "open" | "leaving";
}

/** The public ports of the proxy groups, in place of their Services. */
export class Entrances {
  private readonly entrances = new Set<Entrance>();
  private readonly inTurn = pLimit(1);
  private first: FirstGroup;

  constructor(
    private readonly store: EmbeddedStore,
    private readonly options: EntranceOptions,
    private readonly runtime: Pick<Runtime, "clock" | "log">,
    private readonly pidOf: PidOf,
  ) {
    this.first = { name: undefined, port: options.port };
  }

  addressOf(group: string): Address | undefined {
    const entrance = this.forPlayersOf(group);
    return entrance && { host: this.options.bind, port: entrance.door.port };
  }

  /** The group with its door's address, where a cluster would show its Service's. */
  withAddress(group: ProxyGroup): ProxyGroup {
    const address = this.addressOf(group.metadata.name);
    if (!address) return group;
    const status = { observedGeneration: -1, ...group.status, address: formatAddress(address) };
    return { ...group, status };
  }

  /** Closes the ports that nobody needs any more, and takes those that a proxy lets go of. */
  watch(): Cancel {
    const settle = () => void this.inTurn(() => this.settle());
    const sweep = () => {
      for (const { door } of this.entrances) if (door instanceof UdpRelay) door.sweep();
    };
    const cancels = [
      this.store.watch("ProxyGroup", undefined, { listed() {}, changed() {}, removed: settle }),
      this.store.watch("Pod", undefined, { listed() {}, changed() {}, removed: sweep }),
      every(this.runtime.clock, TICK_MS, settle),
    ];
    return () => cancels.forEach((cancel) => cancel());
  }

  /** What the admin should know of these groups' ports. Throws if two want one port for players. */
  async describe(documents: Document[]): Promise<string[]> {
    const groups = this.groupsWith(documents);
    const warnings = publicPortsOf(groups, this.first).clashes.map(({ loser, owner }) => {
      if (isForPlayers(loser)) throw portTaken(loser, owner.group, this.first);
      return `${loser.group}: ${describePort(loser)} (${loser.name}) is not relayed, because ${owner.group} has it`;
    });
    const running = await ProxyPorts.read(this.pidOf);
    for (const group of groups) {
      const { name } = group.metadata;
      const lines = [
        ...this.describeUnheeded(group),
        ...describeFixedPorts(group, (file) => this.textOf(file, documents)),
        ...((await running?.describe(group, this.proxiesOf(name))) ?? []),
      ];
      warnings.push(...lines.map((line) => `${name}: ${line}`));
    }
    return warnings;
  }

  /**
   * Takes the ports that these groups need beside the stored ones, or throws. Returns what the admin
   * should know. `prune` must follow, whether or not the groups are then stored.
   */
  open(documents: Document[]): Promise<string[]> {
    return this.inTurn(async () => {
      const groups = this.groupsWith(documents);
      if (this.entrances.size === 0) this.first = { ...this.first, name: groups[0]?.metadata.name };
      const warnings = await this.describe(documents);
      for (const wanted of publicPortsOf(groups, this.first).ports)
        warnings.push(...(await this.reserve(wanted)));
      return warnings;
    });
  }

  /** Makes the ports lead where the store says. */
  prune(): Promise<void> {
    return this.inTurn(() => {
      for (const entrance of this.entrances)
        if (entrance.state === "reserved") entrance.state = "leaving";
      return this.settle();
    });
  }

  close(): Promise<void> {
    return this.inTurn(() => this.closeThose(() => true));
  }

  private groupsWith(documents: Document[]): NamedProxyGroup[] {
    const applied = documents.filter((document) => document.kind === "ProxyGroup");
    const all = [...this.store.all("ProxyGroup"), ...applied];
    return [...new Map(all.map((group) => [group.metadata.name, group])).values()];
  }

  private async reserve(wanted: PublicPort): Promise<string[]> {
    const { group, name } = wanted;
    const present = this.at(wanted);
    if (present && isForPlayers(present.leadsTo) && present.door.idleMs() === 0) {
      const { leadsTo } = present;
      // Their transfers would come back to this port, and land in another group.
      if (leadsTo.group !== group || !isForPlayers(wanted))
        throw portTaken(wanted, `players of ${leadsTo.group}`, this.first);
    }
    try {
      if (!present) await this.listen(wanted, "reserved");
    } catch (error) {
      const ports = isForPlayers(wanted) ? undefined : await ProxyPorts.read(this.pidOf);
      const holder = await ports?.holderOf(wanted, this.proxiesOf(group));
      if (!holder) throw this.cannotListen(wanted, error);
      return [
        `${group}: ${holder} holds ${describePort(wanted)} (${name}) itself, so it is relayed once that proxy has stopped`,
      ];
    }
    const before = isForPlayers(wanted) ? this.forPlayersOf(group) : undefined;
    if (!before || before === present) return [];
    return [
      `${group}: players join on ${wanted.port === 0 ? "any free port" : `port ${wanted.port}`} from now on; port ${before.door.port} stays open until its last player has left`,
    ];
  }

  /** Settings that are stored, and have no effect yet. */
  private describeUnheeded({ metadata: { name }, spec: { expose } }: NamedProxyGroup): string[] {
    const flagged = name === this.first.name ? this.first.port : undefined;
    const isOverruled = flagged !== undefined && (expose.port ?? flagged) !== flagged;
    const serving = this.proxiesOf(name).filter(isServing);
    const unknown = (expose.extraPorts ?? []).filter((extra) =>
      serving.some((pod) => !ownPortsOf(pod).has(extra.name)),
    );
    return [
      ...(isOverruled
        ? [
            `expose.port ${expose.port} has no effect while \`usher up\` runs with --port ${flagged}`,
          ]
        : []),
      ...unknown.map(
        (extra) =>
          `${describePort(extra)} (${extra.name}) leads only to proxies that start from now on; if nothing rolls them, run \`usher rollout restart ${name}\``,
      ),
    ];
  }

  private textOf({ configMap, key }: FileSource, documents: Document[]): string | undefined {
    const applied = documents.filter((document) => document.kind === "ConfigMap");
    const all = [...applied, ...this.store.all("ConfigMap")];
    return all.find(({ metadata }) => metadata.name === configMap)?.data?.[key];
  }

  private async settle(): Promise<void> {
    const groups = this.store.all("ProxyGroup");
    const { ports } = publicPortsOf(groups, this.first);
    const wantedAt = new Map(ports.map((wanted) => [this.at(wanted), wanted]));
    for (const entrance of this.entrances) {
      const leadsTo = wantedAt.get(entrance);
      if (leadsTo) Object.assign(entrance, { leadsTo, state: "open" });
      else if (entrance.state === "open") entrance.state = "leaving";
    }
    const names = new Set(groups.map(({ metadata }) => metadata.name));
    await this.closeThose(
      ({ state, leadsTo, door }) =>
        state === "leaving" &&
        (!names.has(leadsTo.group) || door.idleMs() > (isForPlayers(leadsTo) ? RETURN_MS : 0)),
    );
    for (const wanted of ports) {
      // A proxy of the group may still hold it, so this fails until that one has stopped.
      if (!this.at(wanted)) await this.listen(wanted, "open").catch(() => {});
    }
  }

  private async listen(wanted: PublicPort, state: Entrance["state"]): Promise<void> {
    const { bind: host, passThrough } = this.options;
    const use = { leadsTo: wanted, state };
    const common = {
      ...this.runtime,
      host,
      port: wanted.port,
      backends: () => {
        if (use.state !== "open" && !isForPlayers(use.leadsTo)) return [];
        const takesNewcomers = (pod: Pod) => isServing(pod) && isPodReady(pod) && !isDeleted(pod);
        return this.backendsOf(use.leadsTo, takesNewcomers);
      },
    };
    const door = await (wanted.protocol === "UDP"
      ? UdpRelay.open({ ...common, running: () => this.backendsOf(use.leadsTo, () => true) })
      : openFrontDoor({
          ...common,
          // A port can be given to another purpose while it stays open.
          get proxyProtocol() {
            return isForPlayers(use.leadsTo) && !passThrough;
          },
          get isExtra() {
            return !isForPlayers(use.leadsTo);
          },
        }));
    this.entrances.add(Object.assign(use, { door }));
  }

  private async closeThose(which: (entrance: Entrance) => boolean): Promise<void> {
    const closing = [...this.entrances].filter(which);
    for (const entrance of closing) this.entrances.delete(entrance);
    await Promise.all(closing.map(({ door }) => door.close()));
  }

  private at({ group, protocol, port }: PublicPort): Entrance | undefined {
    return [...this.entrances].find(({ leadsTo, door }) =>
      port === 0
        ? leadsTo.port === 0 && leadsTo.group === group
        : leadsTo.protocol === protocol && door.port === port,
    );
  }

  private forPlayersOf(group: string): Entrance | undefined {
    return [...this.entrances].find(
      ({ state, leadsTo }) => state === "open" && leadsTo.group === group && isForPlayers(leadsTo),
    );
  }

  private proxiesOf(group: string): Pod[] {
    return runningProxies(this.store.all("Pod"), group);
  }

  private backendsOf(leadsTo: PublicPort, isFit: (pod: Pod) => boolean): Address[] {
    return this.proxiesOf(leadsTo.group)
      .filter(isFit)
      .flatMap((pod) => {
        const address = podAddress(pod);
        const port = isForPlayers(leadsTo) ? address?.port : ownPortsOf(pod).get(leadsTo.name);
        return address && port ? { host: address.host, port } : [];
      });
  }

  private cannotListen(wanted: PublicPort, error: unknown): UsherError {
    const port = isForPlayers(wanted) ? `port ${wanted.port}` : describePort(wanted);
    const another = `choose another with ${settingOf(wanted, this.first)}`;
    const causes: Record<string, string> = {
      EADDRINUSE: `${port} is already in use; ${another}`,
      EACCES: `${port} needs more rights; ${another}`,
      ENOTFOUND: "no address has that name; check --bind",
      EADDRNOTAVAIL: "this machine has no such address; check --bind",
    };
    const cause = causes[systemCodeOf(error) ?? ""] ?? messageOf(error);
    const address = formatAddress({ host: this.options.bind, port: wanted.port });
    return new UsherError("CannotStart", `cannot listen on ${address}: ${cause}`);
  }
}
