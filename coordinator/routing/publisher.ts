import type { Leaving } from "../../agent-protocol/messages.ts";
import { sameJson } from "../../model/merge.ts";
import type { AgentSession } from "../sessions/agent-session.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { NetworkState } from "../roster/state.ts";
import type { Loads } from "./loads.ts";
import type { Tables } from "./tables.ts";

/** What a session has been told. */
interface Told {
  tableVersion: number;
  /** Undefined unless it has been told that it is leaving. */
  leaving?: Leaving;
}

/** Keeps each agent up to date with the table, and with whether it is leaving. */
export class Publisher {
  private readonly told = new WeakMap<AgentSession, Told>();

  constructor(
    private readonly state: NetworkState,
    private readonly tables: Tables,
    private readonly loads: Loads,
  ) {}

  /** Returns whether it has sent a table. */
  publish(proxy: Proxy): boolean {
    const { heard: session, topology } = proxy;
    if (!session || !topology) return false;
    const told = this.told.get(session) ?? { tableVersion: 0 };
    this.told.set(session, told);

    const transfers = this.state.transferPolicyOf(proxy) !== undefined;
    const leaving = topology.drain && {
      transfers,
      sinceMs: topology.drain.startedAtMs,
      calledOff: false,
    };
    if (!sameJson(leaving, told.leaving))
      session.send({ leaving: leaving ?? { transfers: false, sinceMs: 0, calledOff: true } });
    told.leaving = leaving;

    // One table at a time, so that a slow reader gets the newest and never a backlog.
    const table = this.tables.forProxy(topology);
    if (!table || table.version === told.tableVersion) return false;
    if (session.applied.tableVersion !== told.tableVersion) return false;
    const isFirst = told.tableVersion === 0;
    told.tableVersion = table.version;
    session.send({ table });
    if (isFirst) this.loads.begin(proxy.name, session);
    return true;
  }
}
