import { COOKIE_LIFETIME_MS, type CookieSigner } from "../../agent-protocol/cookie.ts";
import { type Transfer as Order, TransferKind } from "../../agent-protocol/messages.ts";
import { parseAddress } from "../../model/address.ts";
import { GAME_PORT } from "../../model/resources/pod.ts";
import type { ProxyGroupTopology } from "../../model/link/topology.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { Proxy } from "../sessions/proxy.ts";
import type { NetworkState } from "../roster/state.ts";
import type { Landing } from "./landing.ts";
import type { Transfer } from "../roster/ledger.ts";
import type { TransferTracker } from "./tracker.ts";

const ANNOUNCE_TIMEOUT_MS = 2_000;

/** Signs a transfer's cookie, announces it where that is the way in, and delivers the order. */
export class Courier {
  /** By transfer id: takes the name of a receiver that has acknowledged. */
  private readonly announcing = new Map<string, (receiver: string) => void>();

  constructor(
    private readonly state: NetworkState,
    private readonly tracker: TransferTracker,
    private readonly signer: CookieSigner,
    private readonly clock: Clock,
  ) {}

  /**
   * Resolves to the order, or calls the transfer off if it can no longer go as it was decided. The
   * ledger has it before the first await, so no other can take its window.
   */
  async prepare(
    transfer: Transfer,
    from: Proxy,
    group: ProxyGroupTopology,
    landing: Landing,
  ): Promise<Order | undefined> {
    const { id, kind, connection, server } = transfer;
    const { session } = from;
    this.tracker.begin(transfer);
    const door = () => this.state.servers.get(server)?.door;
    const doorBefore = door();
    const [cookie, admitted] = await Promise.all([
      this.sign(transfer, landing),
      !landing.announced || this.announce(transfer, group),
    ]);
    if (!this.state.ledger.find(id)) return undefined;
    const reason =
      (!admitted && "a receiving proxy did not answer in time") ||
      (door() !== doorBefore && "the server's door changed") ||
      (from.heard !== session && "the proxy's session ended");
    if (reason) {
      this.tracker.callOff(transfer, reason);
      return undefined;
    }
    const address = group.transfer?.address;
    return {
      id,
      connection,
      kind:
        kind === "switch" ? TransferKind.TRANSFER_KIND_SWITCH : TransferKind.TRANSFER_KIND_FORCED,
      server,
      cookie,
      ...(address ? parseAddress(address, GAME_PORT) : { host: "", port: 0 }),
    };
  }

  onAnnounced(receiver: Proxy, transferId: string): void {
    this.announcing.get(transferId)?.(receiver.name);
  }

  private sign(
    { id, kind, uuid, server, from, connection, sentAtMs }: Transfer,
    { generation }: Landing,
  ): Promise<string> {
    const target = this.state.servers.get(server);
    const origin = this.state.roster.onProxy(from).get(connection)?.player.server;
    return this.signer.sign({
      jti: id,
      sub: uuid,
      srv: server,
      // A proxy is routed only to servers that share its forwarding secret.
      grp: target?.generation === generation ? undefined : target?.group,
      frm: kind === "switch" ? origin : undefined,
      knd: kind,
      net: this.state.tables.networkId,
      gen: String(generation),
      // Rounded down, so that no cookie outlives the seat that the ledger holds for it.
      exp: Math.floor((sentAtMs + COOKIE_LIFETIME_MS) / 1000),
    });
  }

  /** Tells proxies that are about to enter the Service too, but waits only for those that are in it. */
  private announce({ id, name, address }: Transfer, group: ProxyGroupTopology): Promise<boolean> {
    const staying = this.state.proxiesOf(group.name).filter((proxy) => !proxy.isLeaving);
    const awaited = new Set(
      staying.filter(({ topology }) => topology?.inService).map((proxy) => proxy.name),
    );
    return new Promise<boolean>((resolve) => {
      const cancel = this.clock.after(ANNOUNCE_TIMEOUT_MS, () => resolve(false));
      this.announcing.set(id, (receiver) => {
        awaited.delete(receiver);
        if (awaited.size > 0) return;
        cancel();
        resolve(true);
      });
      for (const { heard } of staying) heard?.send({ announce: { transferId: id, name, address } });
    }).finally(() => this.announcing.delete(id));
  }
}
