import type { Socket } from "node:net";
import { ProtocolError } from "./fields.ts";
import { Framing } from "./framing.ts";
import { type Layout, layoutOf } from "./layouts.ts";
import { decodePacket, encodePacket } from "./packet-codec.ts";
import {
  type Direction,
  Intent,
  type Packet,
  type PacketType,
  Protocol,
  type Received,
  type State,
} from "./packets.ts";
import type { Text } from "./text.ts";
import { CLIENT_TIMEOUT_MS } from "./timeouts.ts";

/** How long a last packet may take to leave. */
const LINGER_MS = 1_000;
const MAX_UNSENT_BYTES = 8 * 1024 * 1024;

/** Each direction changes state by itself, right after the packet that announces it. */
const STATE_AFTER: Partial<Record<Received["type"], State>> = {
  loginSuccess: "configuration",
  loginAcknowledged: "configuration",
  finishConfiguration: "play",
  startConfiguration: "configuration",
  configurationAcknowledged: "configuration",
};

/** The other side sent nothing for too long. */
export class ReadTimeout extends Error {
  constructor() {
    super("timed out");
  }
}

/** One end of a Minecraft connection. It follows the version, state and compression by itself. */
export class Connection {
  /** Settles once the socket has closed, whoever closed it. */
  readonly closed: Promise<void>;
  protocol: number = Protocol.v1_21_1;
  readTimeoutMs = CLIENT_TIMEOUT_MS;
  /** Why this side put the client out, if it did. */
  kickReason: Text | undefined;
  private readonly states: Record<Direction, State> = {
    clientbound: "handshake",
    serverbound: "handshake",
  };
  private readonly inbound: Direction;
  private readonly outbound: Direction;
  private readonly framing: Framing;
  private failure: Error | undefined;
  private closedHere = false;
  private wake: (() => void) | undefined;

  constructor(
    private readonly socket: Socket,
    side: "client" | "server",
    maxPacketBytes?: number,
  ) {
    this.inbound = side === "client" ? "clientbound" : "serverbound";
    this.outbound = side === "client" ? "serverbound" : "clientbound";
    this.framing = new Framing(maxPacketBytes);
    socket.setNoDelay();
    socket.on("error", (error) => (this.failure ??= error));
    socket.on("readable", () => this.wake?.());
    socket.on("close", () => this.wake?.());
    this.closed = new Promise((resolve) => socket.once("close", () => resolve()));
  }

  get open(): boolean {
    return this.socket.writable;
  }

  /** Whether the other side closed or reset it before this one did. */
  get wasHungUp(): boolean {
    return !this.closedHere && !this.open;
  }

  get sendingState(): State {
    return this.states[this.outbound];
  }

  get receivingState(): State {
    return this.states[this.inbound];
  }

  /** Does nothing once the connection has closed: `receive` is what reports that. */
  send(packet: Packet): void {
    this.write(packet, encodePacket(this.layout(this.outbound), packet));
  }

  /** Sends on a packet from a connection of the same version and state, byte for byte. */
  relay(packet: Received): void {
    this.write(packet, packet.bytes);
  }

  /** Rejects when the connection closes, falls silent or breaks the protocol. One call at a time. */
  async receive(): Promise<Received> {
    const timer = setTimeout(() => this.destroy(new ReadTimeout()), this.readTimeoutMs);
    try {
      const packet = decodePacket(this.layout(this.inbound), await this.nextFrame());
      this.follow(packet, this.inbound);
      return packet;
    } finally {
      clearTimeout(timer);
    }
  }

  /** The next packet, which must be of this type. */
  async expect<T extends PacketType>(type: T): Promise<Packet<T>> {
    const packet = await this.receive();
    if (packet.type !== type) throw new ProtocolError(`expected ${type}, got ${packet.type}`);
    return packet as unknown as Packet<T>;
  }

  /** Tells a client why, if its state has a packet for that, and closes. */
  kick(reason: Text): void {
    if (!this.open) return;
    this.kickReason = reason;
    if (this.layout(this.outbound).disconnect) this.send({ type: "disconnect", reason });
    this.close();
  }

  /** Closes once everything sent has left. */
  close(): void {
    if (this.closedHere) return;
    if (this.socket.connecting) return this.destroy();
    this.closedHere = true;
    this.wake?.();
    // Closing with bytes unread resets the connection, and the last packet may be lost with it.
    this.socket.removeAllListeners("readable").end().resume();
    setTimeout(() => this.socket.destroy(), LINGER_MS).unref();
  }

  destroy(failure?: Error): void {
    this.closedHere = true;
    this.failure ??= failure;
    this.socket.destroy();
  }

  // Bytes are taken from the socket only on demand, so a flood waits in the sender's buffers.
  private async nextFrame(): Promise<Buffer> {
    while (!this.closedHere) {
      const frame = this.framing.next();
      if (frame) return frame;
      const chunk = this.socket.read() as Buffer | null;
      if (chunk) this.framing.push(chunk);
      else if (this.socket.destroyed) break;
      else await new Promise<void>((resolve) => (this.wake = resolve));
    }
    throw this.failure ?? new Error("the connection closed");
  }

  private write(packet: Packet | Received, bytes: Buffer): void {
    if (this.open) this.socket.write(this.framing.frame(bytes));
    if (this.socket.writableLength > MAX_UNSENT_BYTES) {
      this.destroy(new Error("the other side stopped reading"));
    }
    this.follow(packet, this.outbound);
  }

  private layout(direction: Direction): Layout {
    return layoutOf(this.protocol, this.states[direction], direction);
  }

  private follow(packet: Packet | Received, direction: Direction): void {
    if (packet.type === "handshake") {
      this.protocol = packet.protocol;
      const state = packet.intent === Intent.status ? "status" : "login";
      this.states.clientbound = this.states.serverbound = state;
    } else if (packet.type === "setCompression") {
      this.framing.compressionThreshold = packet.threshold;
    } else {
      this.states[direction] = STATE_AFTER[packet.type] ?? this.states[direction];
    }
  }
}
