// A round-robin TCP load balancer: what a Service is to proxies in a cluster.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { LoginWatch } from "../../minecraft/login-watch.ts";
import {
  type Endpoint,
  readOptionalProxyHeader,
  writeProxyHeader,
} from "../../minecraft/proxy-protocol.ts";
import { CLIENT_TIMEOUT_MS } from "../../minecraft/timeouts.ts";
import { DOOR, MAX_EXTRA_CONNECTIONS } from "../../model/limits.ts";
import { type Cancel, type Clock, systemClock } from "../../runtime/clock.ts";
import type { Logger } from "../../runtime/logger.ts";
import { loopbackFor } from "./addresses.ts";
import { Callers } from "./callers.ts";

const CONNECT_TIMEOUT_MS = 2_000;
const KEEP_ALIVE_MS = 60_000;
/** Or a flood would fill the log. */
const COMPLAINT_MS = 10_000;
/** A whole proxy's players may come back at once. */
export const BACKLOG = 4_096;

export interface Backend {
  host: string;
  port: number;
}

export interface FrontDoorOptions {
  /** Where new connections may go. One that is already through stays when its backend leaves. */
  backends: () => Backend[];
  /** Whether to tell the backend who is calling. Otherwise bytes pass through untouched. */
  proxyProtocol: boolean;
  /** A caller that says whom it calls for, by the PROXY protocol, is believed. */
  hasFrontEnd?: boolean;
  /** It carries a plugin's own protocol, and not Minecraft's. */
  isExtra?: boolean;
  bounds?: typeof DOOR;
  log: Logger;
  clock?: Clock;
}

/** What carries the traffic of one public port. */
export interface Relay {
  readonly port: number;
  readonly connections: number;
  /** How long it has carried nothing: 0 while it does, and Infinity if it never has. */
  idleMs(): number;
  /** Stops listening and cuts every connection. */
  close(): Promise<void>;
}

/** Port 0 picks a free one. */
export async function openFrontDoor(options: FrontDoorOptions & Backend): Promise<FrontDoor> {
  const server = createServer();
  await once(server.listen(options.port, options.host, BACKLOG), "listening");
  return new FrontDoor(server, options);
}

export class FrontDoor implements Relay {
  readonly port: number;
  private readonly sockets = new Set<Socket>();
  private readonly clock: Clock;
  private readonly bounds: typeof DOOR;
  private readonly callers: Callers;
  private turn = 0;
  private lastClosedMs = -Infinity;
  private complainedAtMs = -Infinity;
  private onEmpty: (() => void) | undefined;

  constructor(
    readonly socket: Server,
    private readonly options: FrontDoorOptions,
  ) {
    this.port = (socket.address() as AddressInfo).port;
    this.clock = options.clock ?? systemClock;
    this.bounds = options.bounds ?? DOOR;
    this.callers = new Callers(this.bounds, this.clock);
    socket.on("error", ({ message }) => this.complain(message));
    socket.on("connection", (client) => {
      this.admit(this.track(client)).catch(({ message }: Error) => {
        this.complain(message);
        client.destroy();
      });
    });
  }

  get connections(): number {
    return this.callers.size;
  }

  idleMs(): number {
    return this.sockets.size > 0 ? 0 : this.clock.monotonicMs() - this.lastClosedMs;
  }

  /** Stops listening, and resolves when the last connection has ended. */
  async retire(): Promise<void> {
    this.socket.close();
    if (this.sockets.size > 0) await new Promise<void>((resolve) => (this.onEmpty = resolve));
  }

  async close(): Promise<void> {
    for (const socket of this.sockets) socket.destroy();
    await this.retire();
  }

  private async admit(client: Socket): Promise<void> {
    const { callers, options } = this;
    const { isExtra, proxyProtocol, hasFrontEnd } = options;
    const [peer, local] = endsOf(client);
    if ((isExtra && callers.size >= MAX_EXTRA_CONNECTIONS) || !callers.enter(client))
      throw new Error("the door has as many connections as it takes");
    client.setNoDelay().setKeepAlive(true, KEEP_ALIVE_MS);
    if (isExtra) {
      // A client may finish sending, and still wait for its answer.
      client.allowHalfOpen = true;
      await this.relay(client, { allowHalfOpen: true, localAddress: loopbackFor(peer.address) });
      return;
    }

    const source = (hasFrontEnd && (await this.sourceClaimedBy(client))) || peer;
    if (!(await callers.awaitTurn(client, source.address)))
      throw new Error("too many connections from one address are logging in");
    const upstream = await this.relay(client, {
      header: proxyProtocol && writeProxyHeader(source, local),
    });
    const login = new LoginWatch();
    upstream?.on("data", function watch(chunk: Buffer) {
      if (!login.hear(chunk)) return;
      upstream.off("data", watch);
      callers.noteIn(client);
    });
  }

  private async sourceClaimedBy(client: Socket): Promise<Endpoint | undefined> {
    const cancel = this.clock.after(CLIENT_TIMEOUT_MS, () => client.destroy());
    return (await readOptionalProxyHeader(client).finally(cancel)).source;
  }

  /** Resolves to the backend's side, unless the client has gone meanwhile. */
  private async relay(
    client: Socket,
    { header, ...how }: { header?: Buffer | false; allowHalfOpen?: boolean; localAddress?: string },
  ): Promise<Socket | undefined> {
    for (const { host, port } of rotated(this.options.backends(), this.turn++)) {
      const upstream = this.track(connect({ host, port, noDelay: true, ...how }));
      const reached = await connected(upstream);
      if (client.destroyed) return void upstream.destroy();
      if (!reached) continue;
      if (header) upstream.write(header);
      this.pour(client, upstream);
      this.pour(upstream, client);
      this.dropIfStalled(client, upstream);
      return upstream;
    }
    throw new Error("no proxy is taking connections");
  }

  private pour(from: Socket, to: Socket): void {
    from.pipe(to);
    from.on("close", () => {
      if (to.destroyed) return;
      // What is still queued leaves first, for it may be the reason for a kick.
      to.resume().destroySoon();
      to.once(
        "close",
        this.clock.after(this.bounds.stalledMs, () => to.destroy()),
      );
    });
  }

  /** Its backend is paused for as long as the client takes nothing. */
  private dropIfStalled(client: Socket, upstream: Socket): void {
    let cancel: Cancel | undefined;
    upstream.on("pause", () => {
      cancel?.();
      if (!client.destroyed)
        cancel = this.clock.after(this.bounds.stalledMs, () => client.destroy());
    });
    client.on("drain", () => cancel?.()).on("close", () => cancel?.());
  }

  private track(socket: Socket): Socket {
    this.sockets.add(socket);
    socket.on("error", (err) => this.options.log.debug({ err }, "a front door connection failed"));
    return socket.on("close", () => {
      this.sockets.delete(socket);
      this.lastClosedMs = this.clock.monotonicMs();
      if (this.sockets.size === 0) this.onEmpty?.();
    });
  }

  private complain(reason: string): void {
    const nowMs = this.clock.monotonicMs();
    if (nowMs - this.complainedAtMs < COMPLAINT_MS) return;
    this.complainedAtMs = nowMs;
    this.options.log.warn({ port: this.port, reason }, "the front door turned a connection away");
  }
}

function rotated<T>(items: T[], turn: number): T[] {
  const first = turn % items.length;
  return [...items.slice(first), ...items.slice(0, first)];
}

function endsOf(client: Socket): [peer: Endpoint, local: Endpoint] {
  const { remoteAddress, remotePort, localAddress, localPort } = client;
  if (!remoteAddress || !remotePort || !localAddress || !localPort)
    throw new Error("the client has already gone");
  return [
    { address: remoteAddress, port: remotePort },
    { address: localAddress, port: localPort },
  ];
}

function connected(socket: Socket): Promise<boolean> {
  const timer = setTimeout(() => socket.destroy(), CONNECT_TIMEOUT_MS);
  return new Promise<boolean>((resolve) => {
    socket.once("connect", () => resolve(true)).once("close", () => resolve(false));
  }).finally(() => clearTimeout(timer));
}
