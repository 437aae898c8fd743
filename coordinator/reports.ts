import type { Change, Ending, Player, Roster as AgentRoster } from "../agent-protocol/messages.ts";
import type { Runtime } from "../runtime/index.ts";
import type { CoordinatorMetrics } from "./metrics.ts";
import type { ServerStops } from "./moves/stops.ts";
import type { Accounts } from "./players/accounts.ts";
import type { Disconnects } from "./players/disconnects.ts";
import type { Queues } from "./queues/queues.ts";
import type { Watches } from "./releases/watches.ts";
import type { Intake } from "./roster/intake.ts";
import type { Journal } from "./roster/journal.ts";
import type { Pings } from "./roster/pings.ts";
import type { Roster } from "./roster/roster.ts";
import type { NetworkState } from "./roster/state.ts";
import type { ProxyRecord } from "./sessions/proxy.ts";
import type { Transfers } from "./transfers/transfers.ts";

interface Parts {
  runtime: Runtime;
  metrics: CoordinatorMetrics;
  state: NetworkState;
  roster: Roster;
  intake: Intake;
  pings: Pings;
  stops: ServerStops;
  transfers: Transfers;
  accounts: Accounts;
  disconnects: Disconnects;
  watches: Watches;
  queues: Queues;
  journal: Journal;
}

/** The roster's one writer. It hands what an agent reports to each part that it bears on. */
export class AgentReports {
  constructor(private readonly parts: Parts) {}

  onProxyGone(proxy: ProxyRecord): void {
    const { roster, disconnects, watches, runtime } = this.parts;
    watches.onProxyGone(proxy, runtime.clock.nowMs());
    if (proxy.topology) disconnects.onProxyGone(proxy, runtime.clock.nowMs());
    roster.removeProxy(proxy.name);
  }

  onRoster(
    proxy: ProxyRecord,
    { players, departures, endings, places }: AgentRoster,
    isFirst: boolean,
  ): void {
    const { roster, transfers, runtime } = this.parts;
    const nowMs = runtime.clock.nowMs();
    runtime.log.info({ proxy: proxy.name, connections: players.length }, "agent heard");
    this.parts.journal.onRoster(proxy.name, players);
    if (isFirst && this.parts.journal.isKept) proxy.session?.send({ wantsSetbacks: true });
    roster.removeProxy(proxy.name);
    for (const player of players) roster.put(proxy.name, player);
    this.parts.intake.onRoster(proxy, roster.playerCount, nowMs);
    if (isFirst) transfers.tracker.strikeUndelivered(proxy, departures, nowMs);
    transfers.tracker.adopt(proxy, departures, nowMs);
    this.parts.disconnects.onHeard(proxy, nowMs);
    this.parts.watches.onRoster();
    this.onEndings(proxy, endings, nowMs);
    const elsewhere = departures.flatMap(({ uuid }) => roster.ofPlayer(uuid));
    for (const one of elsewhere) this.onSighted(one.proxy, one.player, nowMs);
    for (const player of players) this.onSighted(proxy.name, player, nowMs);
    this.parts.queues.onRoster(proxy, places);
  }

  /** Returns whether it said anything, which an acknowledgement or a heartbeat does not. */
  onChange(proxy: ProxyRecord, change: Change): boolean {
    const { player, left, ending, declined, announced, alive, hung, dropped } = change;
    const { roster, transfers, runtime } = this.parts;
    const nowMs = runtime.clock.nowMs();
    if (player) {
      const known = roster.onProxy(proxy.name).get(player.connection);
      const before = known?.player;
      this.parts.journal.onPlayer(proxy.name, before, player);
      this.parts.stops.onPlayer(before, player);
      this.parts.watches.onPlayer(proxy, before, player, nowMs);
      if (player.cookieRefusal && !before?.cookieRefusal && proxy.topology)
        this.parts.metrics.cookieRefused(
          this.parts.state,
          proxy.topology.group,
          player.cookieRefusal,
        );
      if (!before) {
        proxy.lastLoginAtMs = nowMs;
        transfers.onLogin(proxy, player.address, nowMs);
      }
      if (known && !before?.uuid && player.uuid) this.parts.accounts.onAccepted(known);
      roster.put(proxy.name, player);
      this.onSighted(proxy.name, player, nowMs);
      this.parts.queues.places.onPlayer(player.uuid);
    } else if (declined) {
      transfers.tracker.onDeclined(proxy, declined, nowMs);
    } else if (announced) {
      transfers.courier.onAnnounced(proxy, announced);
    } else if (typeof left === "number") {
      const leaver = roster.onProxy(proxy.name).get(left)?.player;
      if (leaver) this.parts.journal.onLeft(proxy.name, leaver, ending);
      roster.remove(proxy.name, left);
      if (leaver?.uuid) this.parts.queues.places.onPlayer(leaver.uuid);
      if (ending) this.onEndings(proxy, [ending], nowMs);
    } else if (alive) {
      this.parts.accounts.onAlive(proxy.name, alive, nowMs);
    } else if (hung) {
      this.parts.pings.noteHung(hung);
    } else if (dropped) {
      this.parts.watches.onDropped(proxy, dropped, nowMs);
    } else if (change.queued ?? change.kept ?? change.unqueued) {
      this.parts.queues.onChange(proxy, change);
    } else {
      return false;
    }
    return true;
  }

  private onSighted(proxy: string, player: Player, nowMs: number): void {
    if (this.parts.transfers.tracker.onSighted({ proxy, player }, nowMs))
      this.parts.roster.noteLanding(proxy, player.connection, nowMs);
  }

  /** An agent repeats an ending until it hears that it is counted. */
  private onEndings(proxy: ProxyRecord, endings: Ending[], nowMs: number): void {
    for (const ending of endings) {
      if (ending.number <= (proxy.lastEnding ?? 0)) continue;
      this.parts.disconnects.onClosed(proxy, ending, proxy.lastEnding, nowMs);
      this.parts.watches.onEnding(proxy, ending, nowMs);
      proxy.lastEnding = ending.number;
    }
    if (endings.length > 0) proxy.session?.send({ counted: proxy.lastEnding });
  }
}
