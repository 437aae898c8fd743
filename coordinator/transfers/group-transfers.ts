import {
  type Transfer as Order,
  type Player,
  type SwitchRequest,
} from "../../agent-protocol/messages.ts";
import type { TransferPolicy } from "../../model/resources/proxy-group.ts";
import type { ProxyGroupTopology } from "../../model/link/topology.ts";
import type { TransferKind } from "../../model/api/views.ts";
import { blocked, transfersPaused, type Wait } from "../../model/api/wait.ts";
import type { Runtime } from "../../runtime/index.ts";
import { Moment } from "../../runtime/moment.ts";
import { randomId } from "../../runtime/random.ts";
import type { Watch } from "../releases/watch.ts";
import type { Watches } from "../releases/watches.ts";
import { whyNotTransferable } from "../roster/lookup.ts";
import { verdictOn } from "../routing/verdict.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { Transfer } from "../roster/ledger.ts";
import type { NetworkState } from "../roster/state.ts";
import { Brake } from "./brake.ts";
import type { Courier } from "./courier.ts";
import { findLanding, type Landing } from "./landing.ts";
import { Pace } from "./pace.ts";
import { firstFew, isHeld } from "./probation.ts";
import { resultOf, resultOfEnd } from "./result.ts";
import { LongQueue, type Pass, queueOf, seatsAcrossRotation } from "./queue.ts";
import { type Limits, schedule, type Waiting } from "./schedule.ts";
import { Traffic } from "./traffic.ts";
import { WindowWaits } from "./window-waits.ts";

/** Fewer players than this on one address are a household, and no cause for concern. */
const CROWD = 5;
/** This many players who pass probation earn the whole of `maxInFlight`, however high that is set. */
const PROVEN_FOR_ALL = 20;
/** For those at the head of a long queue who wait for a window. */
const HEAD_ROOM = 10;

export interface GroupHost {
  runtime: Runtime;
  watches: Pick<Watches, "ofProxyGroup">;
  /** Something has happened outside a run that the next one should see. */
  changed(): void;
  /** A forced transfer has been ordered. */
  waitedForWindow(group: string, durationMs: number): void;
}

/** Decides the transfers of one proxy group. */
export class GroupTransfers {
  /** What held up the last run. */
  wait: Wait | undefined;
  readonly traffic = new Traffic();
  readonly brake = new Brake();
  readonly pace = new Pace();
  private readonly windowWaits = new WindowWaits();
  private readonly longQueue = new LongQueue();
  /** Of the last whole queue. */
  private isCrowded = false;
  /** The pod hash of the proxies that transfers go to. */
  private aimedAt: string | undefined;
  private onProbation: Watch | undefined;
  private inFlight: Transfer[] = [];
  private readonly warnings: Pass["warnings"] = new WeakMap();

  constructor(
    private readonly state: NetworkState,
    private readonly courier: Courier,
    private readonly host: GroupHost,
  ) {}

  run(group: ProxyGroupTopology, moment: Moment): void {
    const { state } = this;
    const { runtime } = this.host;
    const proxies = state.proxiesOf(group.name);
    const leaving = proxies.filter((proxy) => proxy.isLeaving);
    for (const proxy of proxies) if (!proxy.isLeaving) this.warnings.delete(proxy);
    if (leaving.length === 0) {
      this.brake.release(group.transferPause);
      this.windowWaits.clear();
      this.longQueue.keep([], moment.nowMs);
    }
    const open = state.ledger.open().filter((each) => state.senderOf(each) === group.name);
    const results = new Map(open.map((each) => [each.id, resultOf(state, each, moment)]));
    this.inFlight = open.filter(({ id }) => results.get(id) === "pending");
    const fault = this.pace.review((id) => results.get(id) ?? resultOfEnd(state.ledger.endOf(id)));
    if (fault) this.brake.apply({ id: randomId(runtime.random, 8), fault, podHash: this.aimedAt });
    if (leaving.length === 0 || this.brake.isOn(group.transferPause)) this.pace.reset();

    const sources = leaving.filter((proxy) => proxy.heard && state.transferPolicyOf(proxy));
    const landing = sources.length > 0 ? this.landingOf(group) : undefined;
    if (group.transfer && landing && "windowMs" in landing) {
      this.wait = this.force(group, group.transfer, landing, sources, moment);
    } else {
      this.wait = landing && "reason" in landing ? landing : undefined;
      const watch = this.host.watches.ofProxyGroup(group.name);
      // The first players go as soon as their proxy is heard and has somewhere to send them.
      const isDelayed = this.wait?.reason === "NoTarget" || leaving.some(({ heard }) => !heard);
      if (watch) watch.isBringing = isDelayed && group.transfer !== undefined;
      this.traffic.noteHeld(new Set(), moment.nowMs);
      this.windowWaits.note([], new Set(), moment.nowMs);
    }
  }

  answerSwitch(
    group: ProxyGroupTopology,
    proxy: Proxy,
    { connection, request, server }: SwitchRequest,
  ): void {
    const reply = (transfer?: Order) =>
      proxy.session?.send({ switchReply: { connection, request, transfer } });
    const player = this.state.roster.onProxy(proxy.name).get(connection)?.player;
    const landing = this.landingOf(group);
    if (player && "windowMs" in landing && this.maySwitch(group, landing, proxy, player, server)) {
      void this.send(group, landing, proxy, player, "switch", server).then(reply);
    } else {
      reply();
    }
  }

  // A switch that fails on its proxy leaves the player where they are. After a transfer they are
  // nowhere, so any doubt about the seat keeps the switch on the proxy.
  private maySwitch(
    group: ProxyGroupTopology,
    landing: Landing,
    proxy: Proxy,
    player: Player,
    server: string,
  ): boolean {
    const { state } = this;
    const { runtime } = this.host;
    const { servers, tables } = state;
    const moment = new Moment(runtime.clock.nowMs());
    const policy = state.transferPolicyOf(proxy);
    const target = servers.get(server);
    if (!policy || !proxy.isLeaving || this.brake.isOn(group.transferPause)) return false;
    const watch = this.host.watches.ofProxyGroup(group.name);
    if (isHeld(proxy, watch) && firstFew([{ player }], watch, this.inFlight).length === 0)
      return false;
    if (whyNotTransferable(player) || state.isUnsettled(player.uuid)) return false;
    // The receivers must know the seat as it is, and the way back too.
    const currentSince = Math.max(tables.currentSince(server), tables.currentSince(player.server));
    if (!target || landing.tableVersion < currentSince) return false;
    const freeSeats = state.freeSeats(server, moment.nowMs);
    if (verdictOn(target, { freeSeats }) !== "open") return false;
    // The players of a draining server all move at once, and race each other for the seats.
    if (servers.get(player.server)?.phase === "Draining") return false;
    if (!seatsAcrossRotation({ state, landing, nowMs: moment.nowMs })(server)) return false;
    const waiting = {
      address: player.address,
      dueAtMs: landing.opensAtMs,
      lastCallAtMs: Infinity,
      warned: true,
    };
    return (
      schedule([waiting], this.limitsOf(group, policy, landing, moment), moment).transfer.length > 0
    );
  }

  private force(
    group: ProxyGroupTopology,
    policy: TransferPolicy,
    landing: Landing,
    sources: Proxy[],
    moment: Moment,
  ): Wait | undefined {
    const { nowMs } = moment;
    const paused = this.brake.isOn(group.transferPause);
    const { state, warnings } = this;
    const pass = { state, warnings, policy, landing, paused, nowMs };
    const watch = this.host.watches.ofProxyGroup(group.name);
    const queued = (proxies: Proxy[]) =>
      queueOf(proxies, pass, (server) => this.pace.countSentTo(server));
    const held = sources.filter((proxy) => isHeld(proxy, watch));
    const free = sources.filter((proxy) => !held.includes(proxy));
    if (watch?.release.stage === "Probation") {
      this.onProbation = watch;
    } else if (this.onProbation) {
      if (watch === this.onProbation && watch.release.stage === "Watched")
        this.pace.noteProven(policy.maxInFlight / PROVEN_FOR_ALL);
      this.onProbation = undefined;
    }
    const limits = this.limitsOf(group, policy, landing, moment);
    const first = firstFew(watch?.places ? queued(held) : [], watch, this.inFlight);
    const head = this.longQueue.head(Math.max(0, limits.ceiling) + HEAD_ROOM, free, pass);
    const rest = head ?? queued(free);
    const queue = [...first, ...rest];
    const { warn, transfer, heldAddresses } = schedule(queue, limits, moment);
    if (head) {
      moment.wakeAt(this.longQueue.untilMs);
    } else {
      this.longQueue.keep(rest, nowMs);
      this.isCrowded = isCrowded(queue);
      this.traffic.noteHeld(heldAddresses, nowMs);
      this.windowWaits.note(queue, heldAddresses, nowMs);
    }
    for (const { who, seconds } of warn) {
      const { proxy, player } = who;
      warnings.set(
        proxy,
        (warnings.get(proxy) ?? new Map<string, number>()).set(player.uuid, nowMs),
      );
      proxy.session?.send({ warn: { connection: player.connection, seconds } });
    }
    for (const { proxy, player } of transfer) {
      const waitedMs = this.windowWaits.of(player.uuid);
      void this.send(group, landing, proxy, player, "forced", player.server).then((order) => {
        if (!order) return;
        proxy.session?.send({ transfer: order });
        this.host.waitedForWindow(group.name, waitedMs);
      });
      moment.wakeAt(nowMs + 1000);
    }

    if (paused)
      return transfersPaused(group.name, (this.brake.wanted ?? group.transferPause)?.fault);
    if (landing.stillRoutedTo && !moment.reached(landing.opensAtMs)) {
      return blocked("FrontEndStillRouting", `new logins still reach ${landing.stillRoutedTo}`);
    }
    if (landing.windowMs > 0 && (this.isCrowded || this.traffic.isStarved(moment))) {
      return blocked(
        "SharedAddress",
        "players share one address, so they move one login window at a time; " +
          "turn on expose.proxyProtocol, or set update.transfer.admission to Announced",
      );
    }
    return undefined;
  }

  private async send(
    group: ProxyGroupTopology,
    landing: Landing,
    proxy: Proxy,
    { uuid, name, address, connection }: Player,
    kind: TransferKind,
    server: string,
  ): Promise<Order | undefined> {
    const { runtime } = this.host;
    const id = randomId(runtime.random, 12);
    const sentAtMs = runtime.clock.nowMs();
    const origin = { group: group.name, from: proxy.name, connection };
    const transfer = { id, kind, uuid, name, address, ...origin, server, sentAtMs };
    this.inFlight.push(transfer);
    if (proxy.topology?.drain?.isKept)
      this.host.watches.ofProxyGroup(group.name)?.brought.add(uuid);
    this.traffic.noteTransfer(address, landing.windowMs, sentAtMs);
    this.pace.noteSent(id, server);
    const order = await this.courier.prepare(transfer, proxy, group, landing);
    if (!order) this.host.changed();
    return order;
  }

  private landingOf(group: ProxyGroupTopology): Landing | Wait {
    const { state } = this;
    return findLanding(group, state.proxiesOf(group.name), state.tables.isOwnKeyStored);
  }

  private limitsOf(
    group: ProxyGroupTopology,
    policy: TransferPolicy,
    landing: Landing,
    moment: Moment,
  ): Limits {
    this.aimedAt = landing.podHash;
    this.pace.aimAt(`${policy.address} ${landing.podHash}`);
    return this.traffic.limits(policy, landing.windowMs, this.pace.width, this.inFlight, moment);
  }
}

function isCrowded(queue: Waiting[]): boolean {
  const counts = new Map<string, number>();
  for (const { address } of queue) counts.set(address, (counts.get(address) ?? 0) + 1);
  return [...counts.values()].some((count) => count >= CROWD && count > queue.length / 2);
}
