import {
  Access,
  type CookieKey,
  type Server,
  Strategy,
  type Table,
} from "../../agent-protocol/messages.ts";
import { isRoutable } from "../../model/resources/server.ts";
import type { NetworkTopology, ServerTopology } from "../../model/topology.ts";

/** Since which table version a server has been as it is now. */
interface Standing {
  listedSince?: number;
  closedSince?: number;
}

export function accessOf({ phase, door }: ServerTopology): Access {
  if (phase === "Draining") return Access.ACCESS_DRAINING;
  return phase === "Ready" && door === "Open" ? Access.ACCESS_OPEN : Access.ACCESS_RETURN_ONLY;
}

export function networkId({ namespace, name }: NetworkTopology): string {
  return `${namespace}/${name}`;
}

/** The routing table of each proxy group. They share a version, which moves when any changes. */
export class Tables {
  version = 0;
  private tables = new Map<string, Table>();
  private standings = new Map<string, Standing>();
  private content = "";

  constructor(
    private readonly epoch: number,
    private readonly ownKey: CookieKey,
  ) {}

  forGroup(proxyGroup: string): Table | undefined {
    return this.tables.get(proxyGroup);
  }

  standingOf(server: string): Standing {
    return this.standings.get(server) ?? {};
  }

  update(topology: NetworkTopology): void {
    const shared = sharedPart(topology, this.ownKey);
    const fallbacks = topology.proxyGroups.map(({ name, fallbackGroups }) => ({
      name,
      fallbackGroups,
    }));
    const content = JSON.stringify([shared, fallbacks]);
    if (content !== this.content) {
      this.content = content;
      const stamp = { epoch: this.epoch, version: ++this.version };
      this.tables = new Map(
        fallbacks.map(({ name, fallbackGroups }) => [
          name,
          { ...stamp, ...shared, fallbackGroups },
        ]),
      );
    }
    const listed = new Map(shared.servers.map(({ name, access }) => [name, access]));
    this.standings = new Map(
      topology.servers.map(({ name }) => [name, this.nextStanding(name, listed.get(name))]),
    );
  }

  private nextStanding(server: string, access: Access | undefined): Standing {
    const { listedSince = this.version, closedSince = this.version } = this.standingOf(server);
    return {
      listedSince: access === undefined ? undefined : listedSince,
      closedSince: access === Access.ACCESS_OPEN ? undefined : closedSince,
    };
  }
}

function sharedPart(topology: NetworkTopology, ownKey: CookieKey) {
  return {
    network: networkId(topology),
    secretGeneration: topology.secretGeneration,
    cookieKeys: [ownKey, ...topology.cookieKeys.filter(({ id }) => id !== ownKey.id)],
    groups: topology.serverGroups.map(
      ({ name, strategy, hostnames, fallbackGroups, permission }) => ({
        name,
        strategy: strategy === "Fill" ? Strategy.STRATEGY_FILL : Strategy.STRATEGY_SPREAD,
        hostnames: hostnames.map((hostname) => hostname.toLowerCase().replace(/\.$/, "")),
        fallbackGroups,
        permission: permission ?? "",
      }),
    ),
    servers: topology.servers.flatMap((server): Server[] => {
      const { name, group, address, slots, phase } = server;
      if (!address || !isRoutable(phase)) return [];
      return [{ name, group, ...address, slots, access: accessOf(server) }];
    }),
  };
}
