import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { Registry } from "prom-client";
import { type Address, formatAddress } from "../model/address.ts";
import { messageOf, UsherError } from "../model/errors.ts";
import { exposition } from "../runtime/metrics.ts";

export interface Health {
  isReady(): boolean;
  registries(): Registry[];
}

/** Answers the kubelet and Prometheus in plain HTTP. Resolves to what stops it. */
export async function serveHealth(listen: Address, health: Health): Promise<() => void> {
  const server = createServer(({ url = "" }, response) => {
    const [path] = url.split("?");
    answer(path, response, health).catch(() => response.writeHead(500).end());
  });
  await once(server.listen(listen), "listening").catch((error: unknown) => {
    const message = `cannot listen on ${formatAddress(listen)}: ${messageOf(error)}`;
    throw new UsherError("CannotStart", message);
  });
  return () => server.close().closeAllConnections();
}

async function answer(path: string | undefined, response: ServerResponse, health: Health) {
  if (path === "/metrics") {
    const { type, body } = await exposition(health.registries());
    response.writeHead(200, { "content-type": type }).end(body);
  } else if (path === "/readyz" && !health.isReady()) {
    response.writeHead(503).end("the Lease has not been read yet\n");
  } else if (path === "/readyz" || path === "/healthz") {
    response.end("ok\n");
  } else {
    response.writeHead(404).end("the routes are /healthz, /readyz and /metrics\n");
  }
}
