import type { TransferPolicy } from "../model/resources/proxy-group.ts";
import type { NetworkTopology, ProxyGroupTopology, ServerTopology } from "../model/topology.ts";
import type { PlayerView } from "../model/view.ts";
import { Overlay } from "./overlay.ts";
import { Roster } from "./roster/roster.ts";
import { Seats } from "./roster/seats.ts";
import type { Pings } from "./roster/pings.ts";
import type { Tables } from "./roster/tables.ts";
import type { Proxy } from "./sessions/proxy.ts";
import { whyNotTransferable } from "./transfers/eligibility.ts";
import { Ledger, type Transfer } from "./transfers/ledger.ts";
import { Toll } from "./transfers/toll.ts";

/** Everything that the coordinator knows of one network. None of it is stored. */
export class NetworkState {
  /** Undefined until the operator has been heard. */
  topology: NetworkTopology | undefined;
  servers = new Map<string, ServerTopology>();
  readonly toll = new Toll();
  readonly overlay = new Overlay();
  readonly proxies = new Map<string, Proxy>();
  readonly roster = new Roster((server) => this.seats.touch(server));
  readonly ledger = new Ledger((server) => this.seats.touch(server));
  readonly seats: Seats = new Seats(this);

  constructor(
    readonly namespace: string,
    readonly tables: Tables,
    readonly pings: Pings,
  ) {}

  setTopology(topology: NetworkTopology): void {
    const before = this.servers;
    this.topology = topology;
    this.servers = new Map(topology.servers.map((server) => [server.name, server]));
    for (const name of before.keys()) if (!this.servers.has(name)) this.seats.touch(name);
    for (const { name, phase } of topology.servers) {
      // Counting it afresh restarts the time for which it has been idle.
      if (before.get(name)?.phase !== phase) this.seats.touch(name);
    }
    this.tables.update(topology);
    this.pings.track(topology.servers);
  }

  /** Takes the operator's reply for true at once. With no allocation, the server is only kept back. */
  noteClaim({ name, allocation }: Pick<ServerTopology, "name" | "allocation">): void {
    const server = this.servers.get(name);
    if (!server || server.allocation) return;
    this.overlay.claimed.set(name, allocation);
    this.servers.set(name, this.overlay.overServer(server));
  }

  /** Below zero when it is overfull. A server that has left the table has no seats. */
  freeSeats(server: string, nowMs: number): number {
    return (this.servers.get(server)?.slots ?? 0) - this.seats.of(server, nowMs).taken;
  }

  groupOf(proxy: Proxy): ProxyGroupTopology | undefined {
    return this.topology?.proxyGroups.find(({ name }) => name === proxy.topology?.group);
  }

  /** A transfer that was taken over before the operator was heard names no group itself. */
  senderOf({ group, from }: Transfer): string {
    return group || (this.proxies.get(from)?.topology?.group ?? "");
  }

  proxiesOf(group: string): Proxy[] {
    return [...this.proxies.values()].filter((proxy) => proxy.topology?.group === group);
  }

  /** Undefined for a proxy that drains by waiting, as one from before transfers were on does. */
  transferPolicyOf(proxy: Proxy): TransferPolicy | undefined {
    return proxy.session?.hello?.acceptsTransfers ? this.groupOf(proxy)?.transfer : undefined;
  }

  /** Transfers whose player has left one proxy and not yet reached the next. */
  inTransit(): Transfer[] {
    return this.ledger.open().filter(({ uuid }) => !this.roster.newest(uuid));
  }

  playerCount(): number {
    return this.roster.playerCount + this.inTransit().length;
  }

  namesOn(server: string): string[] {
    const { roster, ledger } = this;
    const present = [...roster.atServer(server)]
      .filter((presence) => roster.newest(presence.player.uuid) === presence)
      .flatMap(({ player }) => (player.server === server ? player.name : []));
    const moving = [...ledger.headingTo(server)].filter(({ uuid }) => !roster.newest(uuid));
    return [...present, ...moving.map(({ name }) => name)];
  }

  players(): PlayerView[] {
    const present = Array.from(this.roster.players(), ({ proxy, player }) => ({
      name: player.name,
      uuid: player.uuid,
      proxy,
      server: player.server || null,
      untransferable: whyNotTransferable(player),
    }));
    const moving = this.inTransit().map(({ name, uuid, from, server }) => ({
      name,
      uuid,
      proxy: from,
      server,
    }));
    return [...present, ...moving];
  }
}
