// Carries datagrams between a public port and the proxies, each client's through a socket of its own.
import { createSocket, type RemoteInfo, type Socket } from "node:dgram";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { type Cancel, type Clock, every } from "../../runtime/clock.ts";
import type { Logger } from "../../runtime/logger.ts";
import { loopbackFor } from "./addresses.ts";
import type { Backend, Relay } from "./front-door.ts";

const SWEEP_MS = 1_000;

/** Of one port. Each flow takes a file descriptor. */
export const UDP_LIMITS = {
  flows: 4_096,
  flowsPerAddress: 256,
  idleMs: 120_000,
  unsentBytes: 256 * 1024,
};

export interface UdpRelayOptions {
  host: string;
  /** 0 picks a free one. */
  port: number;
  /** Where new flows may go. */
  backends: () => Backend[];
  /** Where flows that are under way may stay. */
  running: () => Backend[];
  log: Logger;
  clock: Clock;
  limits?: typeof UDP_LIMITS;
}

type Client = Pick<RemoteInfo, "address" | "port">;

/** Enough to carry on with a flow, so that its proxy sees no change. */
export interface FlowNote {
  client: Client;
  backend: Backend;
  localPort: number;
}

/** What one address and port sends, and the answers to it. */
interface Flow {
  key: string;
  client: Client;
  backend: Backend;
  upstream: Socket;
  isConnected: boolean;
  heardAtMs: number;
}

export class UdpRelay implements Relay {
  readonly port: number;
  private readonly flows = new Map<string, Flow>();
  /** Flows of one datagram so far, oldest first: server-list pings, and forged senders. */
  private readonly unproven = new Set<Flow>();
  private readonly flowsByAddress = new Map<string, number>();
  private readonly limits: typeof UDP_LIMITS;
  private readonly stopSweeping: Cancel;
  private turn = 0;

  static async open(options: UdpRelayOptions): Promise<UdpRelay> {
    const { address, family } = await lookup(options.host);
    const socket = createSocket(family === 6 ? "udp6" : "udp4");
    try {
      await once(socket.bind(options.port, address), "listening");
    } catch (error) {
      socket.close();
      throw error;
    }
    return new UdpRelay(socket, options);
  }

  constructor(
    readonly socket: Socket,
    private readonly options: Omit<UdpRelayOptions, "host" | "port">,
  ) {
    this.port = socket.address().port;
    this.limits = options.limits ?? UDP_LIMITS;
    this.stopSweeping = every(options.clock, SWEEP_MS, () => this.sweep());
    socket.on("message", (datagram, client) => this.receive(datagram, client));
    socket.on("error", (error) => options.log.debug({ err: error }, "a datagram was lost"));
  }

  get connections(): number {
    return this.flows.size;
  }

  idleMs(): number {
    return this.flows.size > 0 ? 0 : Infinity;
  }

  /** Ends the flows that have gone quiet, and those whose pod has ended. */
  sweep(): void {
    if (this.flows.size === 0) return;
    const ports = new Set(this.options.running().map(({ port }) => port));
    const quietSinceMs = this.options.clock.monotonicMs() - this.limits.idleMs;
    for (const flow of this.flows.values())
      if (flow.heardAtMs <= quietSinceMs || !ports.has(flow.backend.port)) this.end(flow);
  }

  async close(): Promise<void> {
    this.stopSweeping();
    for (const flow of this.flows.values()) this.end(flow);
    await once(this.socket.close(), "close");
  }

  /** What another relay needs in order to take over once this one has closed. */
  notes(): FlowNote[] {
    return [...this.flows.values()]
      .filter(({ isConnected }) => isConnected)
      .map(({ client, backend, upstream }) => ({
        client,
        backend,
        localPort: upstream.address().port,
      }));
  }

  carryOn(notes: FlowNote[]): void {
    for (const note of notes) this.link(note);
  }

  private receive(datagram: Buffer, client: RemoteInfo): void {
    const flow = this.flows.get(keyOf(client));
    // Nothing can be sent to port 0.
    if (!flow) return client.port === 0 ? undefined : this.begin(client, datagram);
    flow.heardAtMs = this.options.clock.monotonicMs();
    this.unproven.delete(flow);
    if (flow.isConnected && this.hasRoom(flow.upstream)) flow.upstream.send(datagram);
  }

  private begin(client: Client, first: Buffer): void {
    const backends = this.options.backends();
    const backend = backends[this.turn++ % backends.length];
    if (!backend || !this.makeRoomFor(client.address)) return;
    const flow = this.link({ client, backend, localPort: 0 });
    this.unproven.add(flow);
    flow.upstream.once("connect", () => flow.upstream.send(first));
  }

  private link({ client, backend, localPort }: FlowNote): Flow {
    const [key, upstream] = [keyOf(client), createSocket("udp4")];
    const heardAtMs = this.options.clock.monotonicMs();
    const flow: Flow = { key, client, backend, upstream, isConnected: false, heardAtMs };
    this.flows.set(key, flow);
    this.count(client.address, 1);
    upstream.on("message", (answer) => {
      if (this.hasRoom(this.socket)) this.socket.send(answer, client.port, client.address);
    });
    // As when nothing listens there. The client's next datagram tries the next proxy.
    upstream.on("error", () => this.end(flow));
    upstream.once("connect", () => (flow.isConnected = true));
    upstream.bind(localPort, loopbackFor(client.address), () =>
      upstream.connect(backend.port, backend.host),
    );
    return flow;
  }

  /** A player's flow never gives way to a newcomer. */
  private makeRoomFor(address: string): boolean {
    const isCrowded = (this.flowsByAddress.get(address) ?? 0) >= this.limits.flowsPerAddress;
    if (!isCrowded && this.flows.size < this.limits.flows) return true;
    for (const flow of this.unproven) {
      if (isCrowded && flow.client.address !== address) continue;
      this.end(flow);
      return true;
    }
    return false;
  }

  private hasRoom(socket: Socket): boolean {
    return socket.getSendQueueSize() < this.limits.unsentBytes;
  }

  private end(flow: Flow): void {
    if (this.flows.get(flow.key) !== flow) return;
    this.flows.delete(flow.key);
    this.unproven.delete(flow);
    this.count(flow.client.address, -1);
    flow.upstream.close();
  }

  private count(address: string, change: number): void {
    const flows = (this.flowsByAddress.get(address) ?? 0) + change;
    if (flows > 0) this.flowsByAddress.set(address, flows);
    else this.flowsByAddress.delete(address);
  }
}

function keyOf({ address, port }: Client): string {
  return `${address} ${port}`;
}
