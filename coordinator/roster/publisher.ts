import type { Load } from "../../agent-protocol/messages.ts";
import type { AgentSession } from "../sessions/agent-session.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { NetworkState } from "../state.ts";

/** What a session has been told. */
interface Told {
  tableVersion: number;
  /** Undefined until it is told that it is leaving. */
  transfers?: boolean;
  elsewhere: Map<string, number>;
  networkPlayers?: number;
}

/** Keeps each agent up to date with the table, the loads, and whether it is leaving. */
export class Publisher {
  private readonly told = new WeakMap<AgentSession, Told>();

  constructor(private readonly state: NetworkState) {}

  publish(proxy: Proxy, nowMs: number): void {
    const { heard: session, topology } = proxy;
    if (!session || !topology) return;
    const told = this.told.get(session) ?? {
      tableVersion: 0,
      elsewhere: new Map<string, number>(),
    };
    this.told.set(session, told);

    const transfers = this.state.transferPolicyOf(proxy) !== undefined;
    if (proxy.isLeaving && told.transfers !== transfers) {
      told.transfers = transfers;
      session.send({ leaving: { transfers } });
    }

    // One table at a time, so that a slow reader gets the newest and never a backlog.
    const table = this.state.tables.forProxy(topology);
    if (!table || table.version === told.tableVersion) return;
    if (session.applied.tableVersion !== told.tableVersion) return;
    const isFirst = told.tableVersion === 0;
    told.tableVersion = table.version;
    proxy.hasTable = true;
    session.send({ table });
    if (isFirst) this.sendLoads(proxy, this.state.servers.keys(), nowMs);
  }

  publishLoads(nowMs: number): void {
    const changed = this.state.seats.takeChanged();
    for (const proxy of this.state.proxies.values()) this.sendLoads(proxy, changed, nowMs);
  }

  private sendLoads(proxy: Proxy, servers: Iterable<string>, nowMs: number): void {
    const { session } = proxy;
    const told = session && this.told.get(session);
    if (!told?.tableVersion) return;
    const loads: Load[] = [];
    for (const server of servers) {
      const occupancy = this.state.servers.has(server)
        ? this.state.seats.of(server, nowMs)
        : undefined;
      const own = occupancy?.byProxy.get(proxy.name) ?? 0;
      const elsewhere = Math.max(0, (occupancy?.taken ?? 0) - own);
      if (elsewhere === (told.elsewhere.get(server) ?? 0)) continue;
      if (elsewhere > 0) told.elsewhere.set(server, elsewhere);
      else told.elsewhere.delete(server);
      loads.push({ server, elsewhere });
    }
    const networkPlayers = this.state.playerCount();
    if (loads.length === 0 && networkPlayers === told.networkPlayers) return;
    told.networkPlayers = networkPlayers;
    session?.send({ loads: { loads, networkPlayers } });
  }
}
