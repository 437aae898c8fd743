import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { writeProxyHeader } from "../../minecraft/proxy-protocol.ts";
import { type Clock, systemClock } from "../../runtime/clock.ts";
import type { Logger } from "../../runtime/logger.ts";
import { loopbackFor } from "../runner/ports.ts";

const CONNECT_TIMEOUT_MS = 2_000;
const KEEP_ALIVE_MS = 60_000;
const MAX_EXTRA_CONNECTIONS = 1_024;

export interface Backend {
  host: string;
  port: number;
}

export interface FrontDoorOptions {
  host: string;
  /** 0 picks a free one. */
  port: number;
  /** Where new connections may go. One that is already through stays when its backend leaves. */
  backends: () => Backend[];
  /** Whether to tell the backend who is calling. Otherwise bytes pass through untouched. */
  proxyProtocol: boolean;
  /** It carries a plugin's own protocol, and not Minecraft's. */
  isExtra?: boolean;
  maxExtraConnections?: number;
  log: Logger;
  clock?: Clock;
}

export interface FrontDoor {
  port: number;
  /** How long it has carried nothing: 0 while it does, and Infinity if it never has. */
  idleMs(): number;
  /** Stops listening and cuts every connection. */
  close(): Promise<void>;
}

/** A round-robin TCP load balancer: what a Service is to proxies in a cluster. */
export async function openFrontDoor(options: FrontDoorOptions): Promise<FrontDoor> {
  const { log, clock = systemClock, maxExtraConnections = MAX_EXTRA_CONNECTIONS } = options;
  const sockets = new Set<Socket>();
  let clients = 0;
  let turn = 0;
  let lastClosedMs = -Infinity;

  function track(socket: Socket): Socket {
    sockets.add(socket);
    socket.on("error", (error) => log.debug({ err: error }, "a front door connection failed"));
    return socket.on("close", () => {
      sockets.delete(socket);
      lastClosedMs = clock.monotonicMs();
    });
  }

  async function admit(client: Socket): Promise<void> {
    const header = options.proxyProtocol ? headerFor(client) : undefined;
    const extra = options.isExtra ? prepareExtra(client) : undefined;
    for (const { host, port } of rotated(options.backends(), turn++)) {
      const upstream = track(connect({ host, port, noDelay: true, ...extra }));
      const reached = await connected(upstream);
      if (client.destroyed) return void upstream.destroy();
      if (!reached) continue;
      if (header) upstream.write(header);
      pour(client, upstream);
      pour(upstream, client);
      return;
    }
    throw new Error("no proxy is taking connections");
  }

  const server = createServer({ noDelay: true }, (client) => {
    if (options.isExtra && clients >= maxExtraConnections) return void client.destroy();
    clients++;
    client.on("close", () => clients--);
    admit(track(client)).catch((error: Error) => {
      log.warn({ reason: error.message }, "the front door turned a connection away");
      client.destroy();
    });
  });
  await once(server.listen(options.port, options.host), "listening");
  server.on("error", (error) => log.error({ err: error }, "the front door could not accept"));

  return {
    port: (server.address() as AddressInfo).port,
    idleMs: () => (sockets.size > 0 ? 0 : clock.monotonicMs() - lastClosedMs),
    async close() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

function rotated<T>(items: T[], turn: number): T[] {
  const first = turn % items.length;
  return [...items.slice(first), ...items.slice(0, first)];
}

/** Returns how to reach the backend. A client may finish sending, and still wait for its answer. */
function prepareExtra(client: Socket) {
  client.allowHalfOpen = true;
  client.setKeepAlive(true, KEEP_ALIVE_MS);
  return { allowHalfOpen: true, localAddress: loopbackFor(client.remoteAddress ?? "") };
}

function headerFor({ remoteAddress, remotePort, localAddress, localPort }: Socket): Buffer {
  if (!remoteAddress || !remotePort || !localAddress || !localPort) {
    throw new Error("the client has already gone");
  }
  return writeProxyHeader(
    { address: remoteAddress, port: remotePort },
    { address: localAddress, port: localPort },
  );
}

function connected(socket: Socket): Promise<boolean> {
  const timer = setTimeout(() => socket.destroy(), CONNECT_TIMEOUT_MS);
  return new Promise<boolean>((resolve) => {
    socket.once("connect", () => resolve(true)).once("close", () => resolve(false));
  }).finally(() => clearTimeout(timer));
}

function pour(from: Socket, to: Socket): void {
  from.pipe(to);
  // What is still queued leaves first, for it may be the reason for a kick.
  from.on("close", () => to.resume().destroySoon());
}
