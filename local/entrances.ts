import { type Address, formatAddress } from "../model/address.ts";
import { messageOf, systemCodeOf, UsherError } from "../model/errors.ts";
import type { ProxyGroup } from "../model/resources/proxy-group.ts";
import { isDeleted } from "../model/resources/meta.ts";
import { GAME_PORT, isPodReady, isServing, Label, podAddress } from "../model/resources/pod.ts";
import type { Cancel } from "../runtime/clock.ts";
import type { Logger } from "../runtime/logger.ts";
import { type FrontDoor, openFrontDoor } from "./front-door.ts";
import type { EmbeddedStore } from "./store/store.ts";

export interface EntranceOptions {
  bind: string;
  /** For the first proxy group, in place of its own. */
  port?: number;
  /** Clients send the PROXY header themselves, so the door must not. */
  passThrough?: boolean;
}

type Wanted = Pick<ProxyGroup, "spec"> & { metadata: { name: string } };

/** A front door for each proxy group, in place of its Service. */
export class Entrances {
  private readonly doors = new Map<string, FrontDoor>();

  constructor(
    private readonly store: EmbeddedStore,
    private readonly options: EntranceOptions,
    private readonly log: Logger,
  ) {}

  addressOf(group: string): Address | undefined {
    const door = this.doors.get(group);
    return door && { host: this.options.bind, port: door.port };
  }

  /** The group with its door's address, where a cluster would show its Service's. */
  withAddress(group: ProxyGroup): ProxyGroup {
    const address = this.addressOf(group.metadata.name);
    if (!address) return group;
    const status = { observedGeneration: -1, ...group.status, address: formatAddress(address) };
    return { ...group, status };
  }

  /** Closes a group's door when the group goes. */
  follow(): Cancel {
    const removed = () => void this.prune();
    return this.store.watch("ProxyGroup", undefined, { listed() {}, changed() {}, removed });
  }

  /** Opens the doors that are missing. A door keeps its port for as long as `usher up` runs. */
  async open(groups: Wanted[]): Promise<void> {
    for (const { metadata, spec } of groups) {
      if (this.doors.has(metadata.name)) continue;
      const isFirst = this.doors.size === 0;
      const port = isFirst
        ? (this.options.port ?? spec.expose.port ?? GAME_PORT)
        : (spec.expose.port ?? 0);
      const address = { host: this.options.bind, port };
      const door = await openFrontDoor({
        ...address,
        backends: () => this.backendsOf(metadata.name),
        proxyProtocol: !this.options.passThrough,
        log: this.log,
      }).catch((error: unknown) => {
        throw cannotListen(address, isFirst ? "--port" : `expose.port of ${metadata.name}`, error);
      });
      this.doors.set(metadata.name, door);
    }
  }

  /** Closes the doors of groups that are gone. */
  async prune(): Promise<void> {
    const names = new Set(this.store.all("ProxyGroup").map(({ metadata }) => metadata.name));
    await this.close((group) => !names.has(group));
  }

  async close(which: (group: string) => boolean = () => true): Promise<void> {
    const closing = [...this.doors].filter(([group]) => which(group));
    for (const [group] of closing) this.doors.delete(group);
    await Promise.all(closing.map(([, door]) => door.close()));
  }

  private backendsOf(group: string): Address[] {
    return this.store
      .all("Pod")
      .filter(
        (pod) =>
          pod.metadata.labels?.[Label.group] === group &&
          isServing(pod) &&
          isPodReady(pod) &&
          !isDeleted(pod),
      )
      .flatMap((pod) => podAddress(pod) ?? []);
  }
}

function cannotListen(address: Address, portSetting: string, error: unknown): UsherError {
  const causes: Record<string, string> = {
    EADDRINUSE: `port ${address.port} is already in use; choose another with ${portSetting}`,
    EACCES: `port ${address.port} needs more rights; choose another with ${portSetting}`,
    ENOTFOUND: "no address has that name; check --bind",
    EADDRNOTAVAIL: "this machine has no such address; check --bind",
  };
  const cause = causes[systemCodeOf(error) ?? ""] ?? messageOf(error);
  return new UsherError("CannotStart", `cannot listen on ${formatAddress(address)}: ${cause}`);
}
