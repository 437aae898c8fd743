import { connect } from "node:net";
import { Connection } from "../../minecraft/connection.ts";
import { FORWARDING_CHANNEL } from "../../minecraft/forwarding.ts";
import { Intent, type Received } from "../../minecraft/packets.ts";
import type { Text } from "../../minecraft/text.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { KickCause } from "../../agent/events.ts";

export interface ServerAddress {
  host: string;
  port: number;
}

export interface Credentials {
  protocol: number;
  name: string;
  uuid: string;
  /** The signed answer to a server that asks who this is. */
  forwarding: Buffer;
}

const CAUSES = new Map<string | undefined, KickCause>([
  ["multiplayer.disconnect.server_shutdown", "shutdown"],
  ["multiplayer.disconnect.server_full", "full"],
  ["multiplayer.disconnect.duplicate_login", "duplicate"],
]);

/** A proxy's connection to a game server, for one player. */
export class Backend {
  readonly connection: Connection;
  /** Why the server put the player out, if it said. */
  kickReason: Text | undefined;
  /** How far the player has got. */
  stage: "loggingIn" | "configuring" | "joined" = "loggingIn";
  private heardAtMs: number;

  constructor(
    readonly server: string,
    private readonly address: ServerAddress,
    private readonly clock: Clock,
    readTimeoutMs: number,
  ) {
    this.connection = new Connection(connect(address.port, address.host), "client");
    this.connection.readTimeoutMs = readTimeoutMs;
    this.heardAtMs = clock.monotonicMs();
  }

  get silentForMs(): number {
    return this.clock.monotonicMs() - this.heardAtMs;
  }

  get kickCause(): KickCause {
    return this.kickReason ? (CAUSES.get(this.kickReason.translate) ?? "other") : "lost";
  }

  /** Rejects on a kick as on any other end of the connection. */
  async receive(): Promise<Received> {
    const packet = await this.connection.receive();
    this.heardAtMs = this.clock.monotonicMs();
    if (packet.type === "joinGame") this.stage = "joined";
    return packet.type === "disconnect" ? this.kicked(packet.reason) : packet;
  }

  /** Resolves with the connection in the configuration state. */
  async logIn({ protocol, name, uuid, forwarding }: Credentials): Promise<void> {
    const { connection } = this;
    connection.send({ type: "handshake", ...this.address, protocol, intent: Intent.login });
    connection.send({ type: "loginStart", name, uuid });
    let forwarded = false;
    for (;;) {
      const packet = await this.receive();
      if (packet.type === "loginSuccess") break;
      if (packet.type === "encryptionRequest") this.kicked({ text: "It is in online mode." });
      if (packet.type === "loginQuery") {
        const data = packet.channel === FORWARDING_CHANNEL ? forwarding : undefined;
        forwarded ||= data !== undefined;
        connection.send({ type: "loginAnswer", id: packet.id, data });
      }
    }
    if (!forwarded) this.kicked({ text: "It is not set up for Velocity's modern forwarding." });
    connection.send({ type: "loginAcknowledged" });
    this.stage = "configuring";
  }

  private kicked(reason: Text): never {
    this.kickReason = reason;
    throw new Error(`kicked from ${this.server}`);
  }
}
