import type { CookieSigner } from "../../agent-protocol/cookie.ts";
import {
  Access,
  type Transfer as Order,
  type Player,
  type SwitchRequest,
} from "../../agent-protocol/messages.ts";
import type { TransferPolicy } from "../../model/resources/proxy-group.ts";
import type { ProxyGroupTopology } from "../../model/topology.ts";
import type { TransferKind } from "../../model/view.ts";
import { blocked, type Wait } from "../../model/wait.ts";
import type { Runtime } from "../../runtime/index.ts";
import { Moment } from "../../runtime/moment.ts";
import { randomId } from "../../runtime/random.ts";
import { accessOf } from "../roster/tables.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { NetworkState } from "../state.ts";
import { whyNotForced, whyNotTransferable } from "./eligibility.ts";
import { findLanding, type Landing } from "./landing.ts";
import { writeOrder } from "./orders.ts";
import { type Limits, schedule, type Waiting } from "./schedule.ts";
import { Traffic } from "./traffic.ts";

/** Fewer players than this on one address are a household, and no cause for concern. */
const CROWD = 5;

interface Candidate extends Waiting {
  proxy: Proxy;
  player: Player;
}

/** Carries out the transfers of one proxy group. */
export class Dispatcher {
  /** What held up the last run. */
  wait: Wait | undefined;
  readonly traffic = new Traffic();
  /** Covers the time until the agent's own record of a warning comes back. */
  private readonly warned = new WeakMap<Proxy, Set<string>>();

  constructor(
    private readonly state: NetworkState,
    private readonly signer: CookieSigner,
    private readonly runtime: Runtime,
  ) {}

  run(group: ProxyGroupTopology, moment: Moment): void {
    const leaving = this.state
      .proxiesOf(group.name)
      .filter((proxy) => proxy.isLeaving && proxy.heard && this.state.transferPolicyOf(proxy));
    const landing = group.transfer && leaving.length > 0 ? this.landingOf(group) : undefined;
    if (group.transfer && landing && "windowMs" in landing) {
      this.wait = this.force(group.name, group.transfer, landing, leaving, moment);
    } else {
      this.wait = landing && "reason" in landing ? landing : undefined;
      this.traffic.noteHeld(new Set(), moment.nowMs);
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
    if (player && this.maySwitch(group, proxy, player, server)) {
      void this.send(proxy, player, "switch", server, reply);
    } else {
      reply();
    }
  }

  private maySwitch(
    group: ProxyGroupTopology,
    proxy: Proxy,
    player: Player,
    server: string,
  ): boolean {
    const policy = this.state.transferPolicyOf(proxy);
    const target = this.state.servers.get(server);
    const landing = this.landingOf(group);
    if (!policy || !proxy.isLeaving || !("windowMs" in landing)) return false;
    if (!target || accessOf(target) !== Access.ACCESS_OPEN) return false;
    if (whyNotTransferable(player) || this.state.ledger.isMoving(player.uuid)) return false;
    const moment = new Moment(this.runtime.clock.nowMs());
    // A switch that fails here leaves the player where they are. After a transfer they are nowhere.
    if (landing.tableVersion < this.state.tables.version) return false;
    if (this.state.seats.of(server, moment.nowMs).taken >= target.slots) return false;
    const dueAtMs = Math.max(landing.opensAtMs, proxy.settledAtMs(policy.settleSeconds * 1000));
    const limits = this.limitsOf(group.name, policy, landing, moment);
    return (
      schedule([{ address: player.address, dueAtMs, warned: true }], limits, moment).transfer
        .length > 0
    );
  }

  private force(
    group: string,
    policy: TransferPolicy,
    landing: Landing,
    leaving: Proxy[],
    moment: Moment,
  ): Wait | undefined {
    const queue = leaving.flatMap((proxy) => this.candidatesOn(proxy, policy, landing));
    const limits = this.limitsOf(group, policy, landing, moment);
    const { warn, transfer, heldAddresses } = schedule(queue, limits, moment);
    this.traffic.noteHeld(heldAddresses, moment.nowMs);
    for (const { who, seconds } of warn) {
      this.warnedOn(who.proxy).add(who.player.uuid);
      who.proxy.session?.send({ warn: { connection: who.player.connection, seconds } });
    }
    for (const { proxy, player } of transfer) {
      void this.send(proxy, player, "forced", player.server, (order) =>
        proxy.session?.send({ transfer: order }),
      );
      moment.wakeAt(moment.nowMs + 1000);
    }

    const routedTo = leaving.find(
      (proxy) =>
        proxy.lastLoginAtMs > (proxy.leavingHeardAtMs ?? Infinity) &&
        !moment.reached(proxy.settledAtMs(policy.settleSeconds * 1000)),
    );
    if (routedTo) return blocked("FrontEndStillRouting", `new logins still reach ${routedTo.name}`);
    if (landing.windowMs > 0 && (isCrowded(queue) || this.traffic.isStarved(moment))) {
      return blocked(
        "SharedAddress",
        "players share one address, so they move one login window at a time; " +
          "turn on expose.proxyProtocol, or set update.transfer.admission to Announced",
      );
    }
    return undefined;
  }

  private candidatesOn(proxy: Proxy, policy: TransferPolicy, landing: Landing): Candidate[] {
    const { roster, servers, ledger, tables } = this.state;
    // A deleted pod has only its grace period left.
    const patienceMs =
      proxy.topology?.phase === "Terminating" ? 0 : policy.forceAfterSeconds * 1000;
    const dueAtMs = Math.max(
      (proxy.topology?.drain?.startedAtMs ?? Infinity) + patienceMs,
      proxy.settledAtMs(policy.settleSeconds * 1000),
      landing.opensAtMs,
    );
    if (dueAtMs === Infinity) return [];
    const warnedHere = this.warnedOn(proxy);
    return Array.from(roster.onProxy(proxy.name).values(), ({ player }) => player)
      .filter((player) => !whyNotForced(player, servers.get(player.server), policy))
      .filter((player) => !ledger.isMoving(player.uuid))
      .filter(
        ({ server }) => (tables.standingOf(server).listedSince ?? Infinity) <= landing.tableVersion,
      )
      .map((player) => {
        const warned = player.warned || warnedHere.has(player.uuid);
        return { proxy, player, address: player.address, dueAtMs, warned };
      });
  }

  /** The ledger has the transfer before the first await, so no other can take its window. */
  private async send(
    proxy: Proxy,
    { uuid, name, address, connection }: Player,
    kind: TransferKind,
    server: string,
    deliver: (order: Order) => void,
  ): Promise<void> {
    const { clock, random, log } = this.runtime;
    const { topology, ledger } = this.state;
    const group = this.state.groupOf(proxy);
    if (!topology || !group) return;
    const { session, name: from } = proxy;
    const id = randomId(random, 12);
    const sentAtMs = clock.nowMs();
    const transfer = {
      id,
      kind,
      uuid,
      name,
      address,
      group: group.name,
      from,
      connection,
      server,
      sentAtMs,
    };
    ledger.enter(transfer);
    this.traffic.noteTransfer(address, sentAtMs);
    log.info({ transfer: id, player: name, from, server, kind }, "transfer ordered");

    const order = await writeOrder(transfer, group.transfer?.address, topology, this.signer);
    if (proxy.heard === session && ledger.find(id)) deliver(order);
    else ledger.strike(transfer);
  }

  private landingOf(group: ProxyGroupTopology): Landing | Wait {
    const receivers = this.state
      .proxiesOf(group.name)
      .filter(({ topology }) => topology?.inService)
      .map(({ name, topology, heard, tableAppliedAtMs }) => ({
        name,
        ready: topology?.phase === "Ready",
        hello: heard?.hello,
        tableVersion: heard?.applied.tableVersion ?? 0,
        tableAppliedAtMs,
      }));
    const keyStored = this.state.topology?.cookieKeys.some(({ id }) => id === this.signer.key.id);
    return findLanding(group, receivers, keyStored === true);
  }

  private limitsOf(
    group: string,
    policy: TransferPolicy,
    landing: Landing,
    moment: Moment,
  ): Limits {
    const open = this.state.ledger
      .open()
      .filter(({ from }) => this.state.proxies.get(from)?.topology?.group === group);
    return this.traffic.limits(policy, landing.windowMs, open, moment);
  }

  private warnedOn(proxy: Proxy): Set<string> {
    const warned = this.warned.get(proxy) ?? new Set();
    this.warned.set(proxy, warned);
    return warned;
  }
}

function isCrowded(queue: Waiting[]): boolean {
  const counts = new Map<string, number>();
  for (const { address } of queue) counts.set(address, (counts.get(address) ?? 0) + 1);
  return [...counts.values()].some((count) => count >= CROWD && count > queue.length / 2);
}
