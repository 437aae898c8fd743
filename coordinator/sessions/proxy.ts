import type { Applied, Hello } from "../../agent-protocol/messages.ts";
import type { ProxyTopology } from "../../model/link/topology.ts";
import type { AgentSession } from "./agent-session.ts";

/** For all but its one writer. */
export type Proxy = Readonly<Omit<ProxyRecord, `note${string}`>>;

/** What the coordinator knows of one proxy, across its sessions. */
export class ProxyRecord {
  /** Undefined until the operator has named it. */
  topology: ProxyTopology | undefined;
  session: AgentSession | undefined;
  /** Whether this coordinator has ever sent it a table, by which it may still route. */
  hasTable = false;
  /** Its preStop hook has called, which tells of its deletion even while the operator is away. */
  isStopping = false;
  /** When this coordinator learned that it is in its Service. */
  inServiceSinceMs = Infinity;
  /** When it learned that it is leaving. */
  leavingSinceMs = Infinity;
  /** The number of the last ending that its agent has reported. */
  lastEnding: number | undefined;
  /** When its last session last carried anything. */
  lastHeardAtMs: number | undefined;
  lastLoginAtMs = -Infinity;
  // Logins are not seen while a proxy is silent, so these two count from when it was last synced.
  tableAppliedAtMs: number | undefined;
  leavingHeardAtMs: number | undefined;
  private noted: Applied | undefined;
  private lastHello: Hello | undefined;

  constructor(
    readonly name: string,
    readonly podUid: string,
    public silentSinceMs: number | undefined,
  ) {}

  /** Its session, while the roster that came through it is whole and current. */
  get heard(): AgentSession | undefined {
    return this.session?.isSynced ? this.session : undefined;
  }

  /** What its agent has said of itself, which still holds for the players of one that has died. */
  get hello(): Hello | undefined {
    return this.session?.hello ?? this.lastHello;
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

  /** Its acknowledgement is of a later table, and not of its first or of leaving. */
  get hasAppliedOnlyAChange(): boolean {
    return (
      this.tableAppliedAtMs !== undefined && this.heard?.applied.leaving === this.noted?.leaving
    );
  }

  noteTopology(topology: ProxyTopology, nowMs: number): void {
    const { startedAtMs } = this.topology?.drain ?? {};
    if (startedAtMs !== undefined && startedAtMs !== topology.drain?.startedAtMs) {
      // It has been called back.
      this.inServiceSinceMs = this.leavingSinceMs = Infinity;
      this.leavingHeardAtMs = undefined;
    }
    this.topology = topology;
    if (topology.inService) this.inServiceSinceMs = Math.min(this.inServiceSinceMs, nowMs);
    if (topology.drain) this.leavingSinceMs = Math.min(this.leavingSinceMs, nowMs);
  }

  /** Takes note of what the agent has acknowledged. */
  noteApplied(nowMs: number): void {
    const applied = this.heard?.applied;
    if (!applied) return;
    this.noted = applied;
    this.silentSinceMs = undefined;
    if (applied.tableVersion > 0) this.tableAppliedAtMs ??= nowMs;
    if (applied.leaving && this.isLeaving) this.leavingHeardAtMs ??= nowMs;
  }

  noteSilence(nowMs: number): void {
    this.lastHello = this.hello;
    if (this.silentSinceMs === undefined)
      this.lastHeardAtMs = nowMs - (this.session?.silentForMs ?? 0);
    this.silentSinceMs ??= nowMs;
    this.tableAppliedAtMs = undefined;
    this.leavingHeardAtMs = undefined;
  }
}
