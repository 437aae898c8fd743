import type { CookieSigner } from "../../agent-protocol/cookie.ts";
import type { SwitchRequest } from "../../agent-protocol/messages.ts";
import type { NetworkObservations } from "../../model/link/observations.ts";
import type { Moment } from "../../runtime/moment.ts";
import {
  type Arrival,
  type TransferEnd,
  type Ledger,
  OVERDUE_MS,
  type Transfer,
} from "../roster/ledger.ts";
import type { NetworkState } from "../roster/state.ts";
import type { Proxy } from "../sessions/proxy.ts";
import { Courier } from "./courier.ts";
import { type GroupHost, GroupTransfers } from "./group-transfers.ts";
import { windowFor } from "./landing.ts";
import { RollStats } from "./roll-stats.ts";
import { TransferTracker } from "./tracker.ts";

export interface TransfersHost extends GroupHost {
  signer: CookieSigner;
  ended(transfer: Transfer, end: TransferEnd): void;
  /** It is called off, and its player has gone down with their proxy. */
  lostWithSender(transfer: Transfer): void;
}

/** The transfers of one network: a schedule for each proxy group, and one tracker. */
export class Transfers {
  readonly stats = new RollStats();
  readonly tracker: TransferTracker;
  readonly courier: Courier;
  private readonly groups = new Map<string, GroupTransfers>();

  constructor(
    private readonly state: NetworkState,
    ledger: Ledger,
    private readonly host: TransfersHost,
  ) {
    const { runtime, signer } = host;
    this.tracker = new TransferTracker(
      state,
      ledger,
      runtime.log,
      (transfer, end, arrival) => this.onEnded(transfer, end, arrival),
      (transfer) => host.lostWithSender(transfer),
    );
    this.courier = new Courier(state, this.tracker, signer, runtime.clock);
  }

  onTopology(): void {
    const names = this.state.topology?.proxyGroups.map(({ name }) => name);
    for (const group of this.groups.keys()) if (!names?.includes(group)) this.groups.delete(group);
  }

  onLogin({ topology, session }: Proxy, address: string, nowMs: number): void {
    const windowMs = windowFor(session?.hello?.loginRateLimitMs ?? 0);
    if (topology) this.of(topology.group).traffic.noteLogin(address, windowMs, nowMs);
  }

  /** A player who had landed on this proxy was put out at once. */
  onThrownOut({ topology }: Proxy): void {
    if (topology) this.of(topology.group).pace.noteThrownOut();
  }

  /** It has died, or is putting its players out. Call it before their transfers are ended. */
  onProxyLost({ name, topology, leavingSinceMs }: Proxy): void {
    if (!topology) return;
    const toIt = this.state.ledger.open().filter(({ sentAtMs }) => sentAtMs < leavingSinceMs);
    this.of(topology.group).pace.noteDeadProxy(name, new Set(toIt.map(({ id }) => id)));
  }

  answerSwitch(proxy: Proxy, request: SwitchRequest): void {
    const group = this.state.groupOf(proxy);
    if (group) this.of(group.name).answerSwitch(group, proxy, request);
  }

  run(moment: Moment): void {
    this.tracker.expire(moment);
    for (const group of this.state.topology?.proxyGroups ?? [])
      this.of(group.name).run(group, moment);
  }

  observe(): Pick<NetworkObservations, "transferPauses" | "transferWaits"> {
    const groups = [...this.groups];
    return {
      transferPauses: groups.flatMap(([group, { brake }]) =>
        brake.wanted ? { group, ...brake.wanted } : [],
      ),
      transferWaits: groups.flatMap(([group, { wait }]) => (wait ? { group, ...wait } : [])),
    };
  }

  private of(name: string): GroupTransfers {
    const { state, courier, host } = this;
    const group = this.groups.get(name) ?? new GroupTransfers(state, courier, host);
    this.groups.set(name, group);
    return group;
  }

  private onEnded(transfer: Transfer, end: TransferEnd, arrival: Arrival | undefined): void {
    const { state, host } = this;
    this.stats.counts[end.outcome]++;
    const cameBack = end.outcome === "landed" || end.outcome === "rerouted";
    // It was taken for failed, and shows that the front end is only slow.
    if (cameBack && arrival && arrival.atMs - transfer.sentAtMs >= OVERDUE_MS) {
      const stored = state.topology?.proxyGroups.find(({ name }) => name === transfer.group);
      const brake = this.groups.get(transfer.group)?.brake;
      const { fault = "FrontEnd" } = brake?.wanted ?? stored?.transferPause ?? {};
      if (fault === "FrontEnd") brake?.release(stored?.transferPause);
    }
    host.ended(transfer, end);
  }
}
