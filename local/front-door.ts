import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { writeProxyHeader } from "../minecraft/proxy-protocol.ts";
import type { Logger } from "../runtime/logger.ts";

const CONNECT_TIMEOUT_MS = 2_000;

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
  log: Logger;
}

export interface FrontDoor {
  port: number;
  /** Stops listening and cuts every connection. */
  close(): Promise<void>;
}

/** A round-robin TCP load balancer: what a Service is to proxies in a cluster. */
export async function openFrontDoor(options: FrontDoorOptions): Promise<FrontDoor> {
  const { log } = options;
  const sockets = new Set<Socket>();
  let turn = 0;

  function track(socket: Socket): Socket {
    sockets.add(socket);
    socket.on("error", (error) => log.debug({ err: error }, "a front door connection failed"));
    return socket.on("close", () => sockets.delete(socket));
  }

  async function admit(client: Socket): Promise<void> {
    const header = options.proxyProtocol ? headerFor(client) : undefined;
    for (const backend of rotated(options.backends(), turn++)) {
      const upstream = track(connect({ host: backend.host, port: backend.port, noDelay: true }));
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
    admit(track(client)).catch((error: Error) => {
      log.warn({ reason: error.message }, "the front door turned a connection away");
      client.destroy();
    });
  });
  await once(server.listen(options.port, options.host), "listening");
  server.on("error", (error) => log.error({ err: error }, "the front door could not accept"));

  return {
    port: (server.address() as AddressInfo).port,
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
