import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { Connection } from "../../minecraft/connection.ts";
import { readProxyHeader, unmapped } from "../../minecraft/proxy-protocol.ts";
import type { Text } from "../../minecraft/text.ts";
import { DEFAULT_READ_TIMEOUT_MS } from "../../minecraft/timeouts.ts";

export interface ListenerOptions {
  host: string;
  port: number;
  /** Whether every connection starts with a PROXY header. */
  proxyProtocol: boolean;
  /** What everyone is told when the listener closes. */
  farewell: Text;
  /** Runs for as long as a connection is wanted. It is closed when this returns or throws. */
  serve(client: Connection, address: string): Promise<void>;
}

export interface Listener {
  port: number;
  /** Resolves once it has closed, whoever asked for that. */
  closed: Promise<unknown>;
  close(): Promise<void>;
}

/** Accepts Minecraft connections, for the practice server and the practice proxy alike. */
export async function listen(options: ListenerOptions): Promise<Listener> {
  const sockets = new Map<Socket, Connection | undefined>();

  async function accept(socket: Socket): Promise<void> {
    sockets.set(socket, undefined);
    socket.on("error", () => socket.destroy()).on("close", () => sockets.delete(socket));
    const claimed = options.proxyProtocol ? await claimedAddress(socket) : undefined;
    const address = claimed ?? socket.remoteAddress;
    if (socket.destroyed || !address) return void socket.destroy();
    const client = new Connection(socket, "server");
    sockets.set(socket, client);
    await options.serve(client, unmapped(address)).finally(() => client.close());
  }

  // A connection that ends or breaks the protocol concerns nobody but itself.
  const server = createServer((socket) => void accept(socket).catch(() => {}));
  await once(server.listen(options.port, options.host), "listening");

  return {
    port: (server.address() as AddressInfo).port,
    closed: new Promise((resolve) => server.once("close", resolve)),
    async close() {
      for (const [socket, client] of sockets) {
        if (client) client.kick(options.farewell);
        else socket.destroy();
      }
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

async function claimedAddress(socket: Socket): Promise<string | undefined> {
  const timer = setTimeout(() => socket.destroy(), DEFAULT_READ_TIMEOUT_MS);
  const header = await readProxyHeader(socket).finally(() => clearTimeout(timer));
  return header.source?.address;
}
