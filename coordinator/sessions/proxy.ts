import type { Applied } from "../../agent-protocol/messages.ts";
import type { ProxyTopology } from "../../model/topology.ts";
import type { AgentSession } from "./agent-session.ts";

/** What the coordinator knows of one proxy, across its sessions. */
export class Proxy {
  /** Undefined until the operator has named it. */
  topology: ProxyTopology | undefined;
  session: AgentSession | undefined;
  /** Whether this coordinator has ever sent it a table, by which it may still route. */
  hasTable = false;
  /** Its preStop hook has called, which tells of its deletion even while the operator is away. */
  isStopping = false;
  /** When this coordinator learned that it is in its Service. */
  inServiceSinceMs = Infinity;
  lastLoginAtMs = -Infinity;
  /** By UUID. It is known here before the agent's own record of a warning comes back. */
  readonly warnedAtMs = new Map<string, number>();
  // Logins are not seen while a proxy is silent, so these two count from when it was last synced.
  tableAppliedAtMs: number | undefined;
  leavingHeardAtMs: number | undefined;
  private noted: Applied | undefined;

  constructor(
    readonly name: string,
    readonly podUid: string,
    public silentSinceMs: number | undefined,
  ) {}

  /** Its session, while the roster that came through it is whole and current. */
  get heard(): AgentSession | undefined {
    return this.session?.isSynced ? this.session : undefined;
  }

  get isLeaving(): boolean {
    return this.topology?.drain !== undefined;
  }

  get couldRoute(): boolean {
    return this.hasTable || this.topology?.hasServed === true;
  }

  /** When the front end can be trusted to have stopped sending players here. */
  settledAtMs(settleMs: number): number {
    const leftAtMs = this.heard ? this.leavingHeardAtMs : this.topology?.drain?.startedAtMs;
    return Math.max(leftAtMs ?? Infinity, this.lastLoginAtMs) + settleMs;
  }

  /** Tells an acknowledgement from a mere heartbeat. */
  get hasNewlyApplied(): boolean {
    const applied = this.heard?.applied;
    return (
      applied?.tableVersion !== this.noted?.tableVersion || applied?.leaving !== this.noted?.leaving
    );
  }

  /** Takes note of what the agent has acknowledged. */
  noteApplied(nowMs: number): void {
    const applied = this.heard?.applied;
    if (!applied) return;
    this.noted = applied;
    this.silentSinceMs = undefined;
    if (applied.tableVersion > 0) this.tableAppliedAtMs ??= nowMs;
    if (applied.leaving) this.leavingHeardAtMs ??= nowMs;
  }

  noteSilence(nowMs: number): void {
    this.silentSinceMs ??= nowMs;
    this.tableAppliedAtMs = undefined;
    this.leavingHeardAtMs = undefined;
  }
}
