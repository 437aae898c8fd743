import type { Text } from "../../../local/agent/texts.ts";
import { offlineUuid } from "../../../minecraft/offline-uuid.ts";
import type { Address } from "../../../model/address.ts";
import type { Connection } from "./proxy.ts";
import type { World } from "./world.ts";

export interface PlayerOptions {
  name?: string;
  address?: string;
  hostname?: string;
  client?: "current" | "old" | "bedrock" | "ignores transfers";
}

/** A client, and what it has seen. */
export class SimPlayer {
  readonly uuid: string;
  readonly address: string;
  readonly hostname: string;
  readonly protocolVersion: number;
  readonly chat: (Text & { atMs: number })[] = [];
  readonly actionBar: (Text & { atMs: number })[] = [];
  readonly transfers: (Address & { atMs: number })[] = [];
  readonly joined: string[] = [];
  connection: Connection | undefined;
  cookie: string | undefined;
  /** Why they were put out or not let in. */
  disconnect: string | undefined;
  /** Between the transfer packet and the next server. */
  inTransit = false;
  gone = false;
  movedAtMs = 0;

  constructor(
    private readonly world: World,
    readonly name: string,
    number: number,
    private readonly options: PlayerOptions,
  ) {
    const floodgate = `00000000-0000-0000-0000-${String(number).padStart(12, "0")}`;
    this.uuid = options.client === "bedrock" ? floodgate : offlineUuid(name);
    this.address = options.address ?? `10.9.${number >> 8}.${number & 255}`;
    this.hostname = options.hostname ?? "play.example.net";
    this.protocolVersion = options.client === "old" ? 765 : 767;
    this.dial(false);
  }

  get server() {
    return this.connection?.server?.name;
  }

  get proxy() {
    return this.connection?.proxy.name;
  }

  get warnings() {
    return this.chat.filter(({ key }) => key === "usher.transfer.warning");
  }

  switchTo(target: string) {
    this.movedAtMs = this.world.clock.nowMs();
    if (this.server) this.connection?.proxy.command(this.connection, target);
  }

  quit() {
    this.gone = true;
    this.hangUp(0);
  }

  /** Comes back by hand after a disconnect. */
  rejoin() {
    this.gone = false;
    this.disconnect = undefined;
    this.dial(false);
  }

  store(cookie: string) {
    this.cookie = cookie;
  }

  transfer(from: Connection, { host, port }: Address) {
    const { clock, dice, faults } = this.world;
    this.transfers.push({ host, port, atMs: clock.nowMs() });
    if (this.options.client === "ignores transfers" || this.connection !== from) return;
    this.inTransit = true;
    // The new login and the old quit race each other.
    this.hangUp(dice.between(2, faults.quitLagMs));
    clock.after(dice.between(5, 40), () => this.gone || this.dial(true));
  }

  arrived(server: string) {
    this.inTransit = false;
    this.joined.push(server);
    this.world.invariants.arrived(this.proxy!, server);
    this.world.afterArrival?.(this);
    this.world.trace(`${this.name} is on ${server} through ${this.proxy}`);
  }

  refused(reason: string) {
    this.connection = undefined;
    this.world.trace(`${this.name} is refused: ${reason}`);
    this.disconnect = reason;
    this.gone = true;
    if (this.joined.length > 0) this.world.invariants.disconnected(this, reason);
  }

  private dial(transferIntent: boolean) {
    const proxy = this.world.frontEnd.pick();
    if (proxy) proxy.accept(this, transferIntent);
    else this.refused("no proxy answers");
  }

  private hangUp(delayMs: number) {
    const { connection } = this;
    this.connection = undefined;
    if (connection) this.world.clock.after(delayMs, () => connection.proxy.close(connection));
  }
}
