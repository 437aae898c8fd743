import type { NetworkHead } from "../../model/link/topology-changes.ts";
import type {
  ProxyGroupTopology,
  ServerGroupTopology,
  ServerTopology,
} from "../../model/link/topology.ts";
import type { TransferPolicy } from "../../model/resources/proxy-group.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { Intake } from "./intake.ts";
import type { Ledger, Transfer } from "./ledger.ts";
import type { Pings } from "./pings.ts";
import type { Roster } from "./roster.ts";
import type { Seats } from "./seats.ts";
import type { LiveTopology } from "./topology.ts";

/** What the routing tables have told the proxies. */
export interface TableFacts {
  readonly version: number;
  /** As a cookie names it. */
  readonly networkId: string;
  /** A cookie must not be signed with a key that a later proxy could never learn. */
  readonly isOwnKeyStored: boolean;
  /** Since which version a server has been as it is now. */
  standingOf(server: string): { listedSince?: number; closedSince?: number };
  /** The first version that says all that the newest does of joining this server. */
  currentSince(server: string): number;
}

/** Everything that the coordinator knows of one network, to read. None of it is stored. */
export class NetworkState {
  constructor(
    readonly namespace: string,
    private readonly live: LiveTopology,
    readonly proxies: ReadonlyMap<string, Proxy>,
    readonly roster: Omit<Roster, "put" | "remove" | "removeProxy" | "noteLanding" | "takeTouched">,
    readonly ledger: Omit<Ledger, "enter" | "noteArrival" | "noteStranded" | "strike" | "end">,
    readonly seats: Pick<Seats, "of">,
    readonly pings: Pick<Pings, "of">,
    readonly tables: TableFacts,
    readonly intake: Readonly<Pick<Intake, "untilMs">>,
  ) {}

  /** Undefined until the operator has been heard. */
  get topology(): NetworkHead | undefined {
    return this.live.network;
  }

  get servers(): ReadonlyMap<string, ServerTopology> {
    return this.live.servers;
  }

  /** The server of that name, or those of that group. */
  serversAt(target: string): ServerTopology[] {
    const named = this.servers.get(target);
    return named ? [named] : [...this.serversIn(target)];
  }

  serversIn(group: string): Iterable<ServerTopology> {
    return this.live.serversIn(group);
  }

  /** The name of that server's group. Any other name stands for itself. */
  groupAt(target: string): string {
    return this.servers.get(target)?.group ?? target;
  }

  /** Below zero when it is overfull. A server that has left the table has no seats. */
  freeSeats(server: string, nowMs: number): number {
    return (this.servers.get(server)?.slots ?? 0) - this.seats.of(server, nowMs).taken;
  }

  serverGroup(name: string | undefined): ServerGroupTopology | undefined {
    return this.topology?.serverGroups.find((group) => group.name === name);
  }

  groupOf(proxy: Proxy | undefined): ProxyGroupTopology | undefined {
    return this.topology?.proxyGroups.find(({ name }) => name === proxy?.topology?.group);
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

  /** A transfer's login could not be told from their other connection, or from their last transfer's. */
  isUnsettled(uuid: string): boolean {
    return this.ledger.isMoving(uuid) || this.roster.isDoubled(uuid);
  }

  /** The connections to a proxy of those who are being transferred, from it or to it. */
  movingOn(proxy: string): Set<number> {
    const moving = new Set<number>();
    for (const { id, from, connection } of this.ledger.open()) {
      const arrival = this.ledger.arrivalOf(id);
      if (from === proxy) moving.add(connection);
      if (arrival?.proxy === proxy) moving.add(arrival.connection);
    }
    return moving;
  }

  playerCount(): number {
    return this.roster.playerCount + this.inTransit().length;
  }
}
