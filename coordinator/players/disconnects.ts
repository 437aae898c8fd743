import { EndCause, type Ending, STALE_MS } from "../../agent-protocol/messages.ts";
import {
  type BlindSpot,
  type Disconnect,
  type DisconnectCause,
  type DisconnectsView,
  noDisconnects,
} from "../../model/api/disconnects.ts";
import type { ServerTopology } from "../../model/link/topology.ts";
import { timeOf } from "../../model/resources/meta.ts";
import { keepNewest } from "../../runtime/keep-newest.ts";
import { type TransferEnd, LOST_MS, OVERDUE_MS, type Transfer } from "../roster/ledger.ts";
import type { NetworkState } from "../roster/state.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { Transfers } from "../transfers/transfers.ts";
import type { Accounts } from "./accounts.ts";

const KEPT = 5_000;
const BLIND_SPOTS_KEPT = 100;
const STOPS_KEPT = 1_000;
/** A pod is stopped a little before its grace period ends, and takes a while to put its players out. */
const STOP = { earlyMs: 7_000, lastsMs: 30_000 };

const PROXY_STOPPED = "the proxy stopped";

const CAUSES: Partial<Record<EndCause, DisconnectCause>> = {
  [EndCause.END_CAUSE_KICKED_BY_SERVER]: "KickedByServer",
  [EndCause.END_CAUSE_SERVER_LOST]: "ServerLost",
  [EndCause.END_CAUSE_PROXY_LOST]: "ProxyLost",
  [EndCause.END_CAUSE_SECOND_LOGIN]: "SecondLogin",
};

/** The groups that a disconnect is put down to, which may be gone by the time that it is known. */
export interface Groups {
  /** Of the proxy, or of the one that sent the transfer. Empty until the operator has named it. */
  proxy: string;
  /** Of the server, if that was stopped at its deadline. */
  stopped?: string;
}

const KICKS = [EndCause.END_CAUSE_KICKED_BY_SERVER, EndCause.END_CAUSE_KICKED_BY_PROXY];

/** Counts each connection that ends without its player's wish, once, and knows when it could not. */
export class Disconnects {
  private readonly counts = noDisconnects();
  private readonly latest: Disconnect[] = [];
  private readonly pastBlindSpots: BlindSpot[] = [];
  /** By server: when its drain ended, and Infinity until then. It may leave the topology before its players are heard of. */
  private readonly stops = new Map<string, { atMs: number; group: string }>();
  /** Since when each proxy has had an agent that reports no endings. */
  private readonly oldAgents = new Map<Proxy, number>();
  /** Connections that are still listed, though a transfer has accounted for their players. */
  private readonly departed: Map<number, true>;
  /** Players of a dead proxy, whom an order may or may not have got away in time. */
  private readonly inDoubt = new Map<Transfer, { proxy: Proxy; ending: Ending; atMs: number }>();
  /** A proxy that died before it could say whether the transfer had reached it. */
  private readonly deadReceivers = new WeakMap<Transfer, Proxy>();
  /** The proxies whose players were counted when they ended. */
  private readonly gonePods = new Set<string>();
  /** Each a pod and an account: those counted against a dead receiver, which had never listed them. */
  private readonly presumedLost = new Set<string>();
  /** Logins by transfer that ended before this coordinator had heard of the transfer from its sender. */
  private early: { proxy: Proxy; ending: Ending; heardAtMs: number }[] = [];
  /** Until the operator is heard, a proxy can die unnoticed. */
  private knowsSinceMs: number | undefined;

  constructor(
    private readonly state: NetworkState,
    private readonly transfers: Transfers,
    private readonly accounts: Accounts,
    private readonly sinceMs: number,
    private readonly counted: (disconnect: Disconnect, groups: Groups) => void,
  ) {
    this.departed = state.roster.notebook();
  }

  view(limit = KEPT): DisconnectsView {
    const disconnects = this.latest
      .slice(Math.max(0, this.latest.length - limit))
      .toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
    const blindSpots = this.blindSpots();
    return {
      since: timeOf(this.knowsSinceMs ?? this.sinceMs),
      counts: { ...this.counts },
      disconnects,
      blindSpots,
    };
  }

  blindSpots(): BlindSpot[] {
    const dead = new Set(Array.from(this.inDoubt.values(), ({ proxy }) => proxy));
    const lasting = [...this.state.proxies.values(), ...dead].flatMap((proxy) => {
      const fromMs = dead.has(proxy) ? proxy.lastHeardAtMs : this.blindSinceMs(proxy);
      return fromMs === undefined ? [] : this.blindSpot(proxy, fromMs, null);
    });
    return [...this.pastBlindSpots, ...lasting];
  }

  onTopology(changed: ServerTopology[], nowMs: number): void {
    this.knowsSinceMs ??= nowMs;
    for (const { name, group, phase, phaseBeganMs } of changed) {
      if (phase === "Draining") this.stops.set(name, { atMs: Infinity, group });
      // One that never drained has ended by itself.
      else if (phase === "Terminating" && this.stops.get(name)?.atMs === Infinity)
        this.stops.set(name, { atMs: phaseBeganMs, group });
    }
    keepNewest(this.stops, STOPS_KEPT);
  }

  onHeard(proxy: Proxy, nowMs: number): void {
    if (!proxy.session?.hello?.reportsEndings && !this.oldAgents.has(proxy))
      this.oldAgents.set(proxy, nowMs);
    this.early = this.early.filter(({ heardAtMs }) => nowMs - heardAtMs < LOST_MS);
    for (const { proxy: to, ending, heardAtMs } of this.early) {
      const transfer = this.transfers.tracker.onClosed(to.name, ending, heardAtMs);
      if (transfer && !isCountedAlone(ending)) this.countEnding(to, ending, transfer, heardAtMs);
    }
  }

  /** `follows` is the number of the last one that the proxy reported. */
  onClosed(proxy: Proxy, ending: Ending, follows: number | undefined, nowMs: number): void {
    // A proxy that was given up for hung can wake as it is stopped, and tell of the same players.
    if (this.gonePods.has(proxy.podUid)) return;
    const { uuid, transferName } = ending.player ?? {};
    if (transferName && this.presumedLost.delete(`${proxy.podUid} ${uuid}`)) return;
    const atMs = nowMs - ending.ageMs;
    if (follows !== undefined && ending.number > follows + 1) {
      const from = timeOf(proxy.lastHeardAtMs ?? this.sinceMs);
      this.noteBlindSpot({ proxy: proxy.name, from, until: timeOf(atMs), why: "TooMany" });
    }
    const isLoginLost =
      ending.cause === EndCause.END_CAUSE_PROXY_LOST && !ending.player?.firstServer;
    if (isLoginLost) this.transfers.onProxyLost(proxy);
    const transfer = this.transfers.tracker.onClosed(proxy.name, ending, nowMs);
    if (transfer || isCountedAlone(ending)) this.countEnding(proxy, ending, transfer, nowMs);
    if (!transfer && transferName && nowMs - this.sinceMs < LOST_MS)
      this.early.push({ proxy, ending, heardAtMs: nowMs });
  }

  /** A transfer that never arrived has no connection whose end could be reported. */
  onTransferEnded(transfer: Transfer, { outcome, reason = "" }: TransferEnd): void {
    const { name, uuid, from, connection, group, server, sentAtMs } = transfer;
    const source = this.state.roster.onProxy(from).get(connection);
    if (source && outcome !== "ignored") this.departed.set(source.id, true);
    this.inDoubt.delete(transfer);
    if (outcome !== "lost" && outcome !== "rejoined") return;
    const dead = this.deadReceivers.get(transfer);
    if (dead) this.presumedLost.add(`${dead.podUid} ${uuid}`);
    keepNewest(this.presumedLost, KEPT);
    const at = timeOf(Math.max(sentAtMs, dead?.silentSinceMs ?? -Infinity));
    const loss = dead
      ? ({ cause: "ProxyLost", reason: PROXY_STOPPED, proxy: dead.name } as const)
      : ({ cause: "FailedTransfer", reason, proxy: from } as const);
    this.count({ player: name, uuid, at, server, ...loss }, { proxy: group });
  }

  /** Whether its player, if they are never seen to arrive, is put down to a proxy's death. */
  hasDeadReceiver(transfer: Transfer): boolean {
    return this.deadReceivers.has(transfer);
  }

  onLostWithSender(transfer: Transfer): void {
    const loss = this.inDoubt.get(transfer);
    this.inDoubt.delete(transfer);
    if (loss) this.countEnding(loss.proxy, loss.ending, undefined, loss.atMs);
  }

  /** Its pod has ended, and has taken along whoever its agent had not reported as gone. */
  onProxyGone(proxy: Proxy, nowMs: number): void {
    const { roster } = this.state;
    const blindSinceMs = this.blindSinceMs(proxy);
    if (
      blindSinceMs !== undefined &&
      (this.oldAgents.has(proxy) || nowMs - blindSinceMs > STALE_MS)
    )
      this.noteBlindSpot(this.blindSpot(proxy, blindSinceMs, timeOf(nowMs)));
    this.oldAgents.delete(proxy);
    this.transfers.onProxyLost(proxy);
    for (const transfer of blindSinceMs === undefined ? [] : this.state.ledger.open())
      if (!this.hasDeadReceiver(transfer) && this.mayHaveReached(transfer, proxy))
        this.deadReceivers.set(transfer, proxy);

    const ageMs = nowMs - (proxy.silentSinceMs ?? nowMs);
    for (const presence of roster.onProxy(proxy.name).values()) {
      const player = this.accounts.playerOf(presence);
      const server = player.server || player.connectingTo;
      const cause = EndCause.END_CAUSE_PROXY_LOST;
      const ending = {
        number: 0,
        player,
        cause,
        reason: PROXY_STOPPED,
        server,
        ageMs,
        transferId: "",
      };
      const transfer = this.transfers.tracker.onSenderGone(presence);
      if (transfer) this.inDoubt.set(transfer, { proxy, ending, atMs: nowMs });
      else if (!this.departed.has(presence.id)) this.onClosed(proxy, ending, undefined, nowMs);
    }
    // With no roster, this coordinator has counted nobody.
    if (roster.onProxy(proxy.name).size > 0) this.gonePods.add(proxy.podUid);
    keepNewest(this.gonePods, STOPS_KEPT);
  }

  private mayHaveReached(transfer: Transfer, { name, topology, lastHeardAtMs }: Proxy): boolean {
    const { id, from, sentAtMs } = transfer;
    return (
      from !== name &&
      !this.state.ledger.arrivalOf(id) &&
      this.state.senderOf(transfer) === topology?.group &&
      sentAtMs < (topology.drain?.startedAtMs ?? Infinity) &&
      sentAtMs + OVERDUE_MS > (lastHeardAtMs ?? -Infinity)
    );
  }

  private countEnding(
    proxy: Proxy,
    ending: Ending,
    transfer: Transfer | undefined,
    nowMs: number,
  ): void {
    const { uuid, name } = transfer ?? ending.player ?? { uuid: "", name: "" };
    const atMs = nowMs - ending.ageMs;
    const isThrownOut = !transfer && ending.transferId !== "" && KICKS.includes(ending.cause);
    if (isThrownOut) this.transfers.onThrownOut(proxy);
    const cause = this.causeOf(proxy, ending, transfer !== undefined || isThrownOut, atMs);
    const isServers = cause === "Deadline" && ending.cause === EndCause.END_CAUSE_SERVER_LOST;
    const disconnect = {
      player: name,
      uuid,
      at: timeOf(atMs),
      cause,
      reason: ending.reason,
      server: ending.server || (transfer?.server ?? null),
      proxy: proxy.name,
    };
    this.count(disconnect, {
      proxy: transfer?.group || (proxy.topology?.group ?? ""),
      stopped: isServers ? this.stops.get(ending.server)?.group : undefined,
    });
  }

  private causeOf(
    proxy: Proxy,
    ending: Ending,
    isTransfers: boolean,
    atMs: number,
  ): DisconnectCause {
    const cause = CAUSES[ending.cause] ?? "KickedByProxy";
    if (cause === "ProxyLost") return isAtDeadline(proxy, atMs + ending.ageMs) ? "Deadline" : cause;
    if (isTransfers && cause !== "SecondLogin") return "FailedTransfer";
    return cause === "ServerLost" && this.wasStopped(ending.server, atMs) ? "Deadline" : cause;
  }

  private wasStopped(name: string, atMs: number): boolean {
    const { phase, deadlineMs = Infinity } = this.state.servers.get(name) ?? {};
    if (phase === "Draining" && atMs >= deadlineMs - STOP.earlyMs) return true;
    const sinceStopMs = atMs - (this.stops.get(name)?.atMs ?? Infinity);
    return sinceStopMs >= 0 && sinceStopMs < STOP.lastsMs;
  }

  private blindSinceMs(proxy: Proxy): number | undefined {
    const { name, heard, topology, lastHeardAtMs, silentSinceMs } = proxy;
    const oldSinceMs = this.oldAgents.get(proxy);
    if (oldSinceMs !== undefined || heard || !topology?.hasServed) return oldSinceMs;
    const wasLeftEmpty =
      lastHeardAtMs !== undefined &&
      lastHeardAtMs >= proxy.leavingSinceMs &&
      this.state.roster.onProxy(name).size === 0;
    return wasLeftEmpty ? undefined : (lastHeardAtMs ?? silentSinceMs);
  }

  private blindSpot(proxy: Proxy, fromMs: number, until: string | null): BlindSpot {
    const why = this.oldAgents.has(proxy) ? "OldAgent" : "ProxySilent";
    return { proxy: proxy.name, from: timeOf(fromMs), until, why };
  }

  noteBlindSpot(spot: BlindSpot): void {
    if (this.pastBlindSpots.push(spot) > BLIND_SPOTS_KEPT) this.pastBlindSpots.shift();
  }

  private count(disconnect: Disconnect, groups: Groups): void {
    this.counts[disconnect.cause]++;
    if (this.latest.push(disconnect) > KEPT) this.latest.shift();
    this.counted(disconnect, groups);
  }
}

/** Whether it is a disconnect even if no transfer led to it. */
function isCountedAlone({ player, cause }: Ending): boolean {
  return Boolean(player?.uuid) && cause !== EndCause.END_CAUSE_LEFT;
}

function isAtDeadline({ topology }: Proxy, nowMs: number): boolean {
  const { givenUp = false, deadlineMs = Infinity } = topology?.drain ?? {};
  return givenUp || nowMs >= deadlineMs - STOP.earlyMs;
}
