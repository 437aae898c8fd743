import { X509Certificate } from "node:crypto";
import type { Socket } from "node:net";
import { Server as TlsServer } from "node:tls";
import type { FastifyInstance } from "fastify";
import type { Registry } from "prom-client";
import { createCookieSigner } from "../agent-protocol/cookie.ts";
import { pingServer } from "../minecraft/ping.ts";
import type { Address } from "../model/address.ts";
import type { Authenticate } from "../model/api/caller.ts";
import type { Runtime } from "../runtime/index.ts";
import { exposition } from "../runtime/metrics.ts";
import { Coordinator, type CoordinatorOptions } from "./coordinator.ts";
import { serveApi } from "./http/api.ts";
import { createApp, type ServingCertificate } from "./http/app.ts";
import type { RouteHost } from "./http/routes.ts";
import { serveSessions } from "./http/session-routes.ts";

export interface ServiceOptions extends Partial<CoordinatorOptions> {
  runtime: Runtime;
  /** Port 0 takes a free one. */
  listen: Address;
  authenticate: Authenticate;
  /** Without one it serves plain HTTP, which is fit only for loopback. */
  certificate?: ServingCertificate;
  /** What else its own /metrics holds, which it serves only without a certificate. */
  otherMetrics?: Registry[];
  /** Adds the panel's routes. */
  serveMore?: (app: FastifyInstance, host: RouteHost) => void;
}

export interface CoordinatorService {
  coordinator: Coordinator;
  url: string;
  /** For new connections. Those that are open go on. */
  useCertificate(certificate: ServingCertificate): void;
  /** Cuts every connection. The coordinator stores nothing, so there is nothing to finish. */
  stop(): Promise<void>;
}

export async function startCoordinator(options: ServiceOptions): Promise<CoordinatorService> {
  const { runtime, authenticate, certificate, epoch = 0, ping = pingServer } = options;
  const signer = options.signer ?? (await createCookieSigner());
  const coordinator = new Coordinator({
    runtime,
    epoch,
    signer,
    ping,
    resources: options.resources,
  });
  coordinator.metrics.certificate = certificate && new X509Certificate(certificate.cert);

  const app = await createApp(runtime.log, certificate);
  const host = { ...runtime, coordinator, authenticate };
  await serveSessions(app, host);
  await serveApi(app, host);
  options.serveMore?.(app, host);
  app.get("/healthz", () => "ok\n");
  // In a cluster every game pod can reach this port, so the metrics are on the health port.
  if (!certificate) {
    app.get("/metrics", async (_request, reply) => {
      const { otherMetrics = [] } = options;
      const { type, body } = await exposition([coordinator.metrics.registry, ...otherMetrics]);
      return reply.type(type).send(body);
    });
  }

  // Closing the server leaves out a connection that is upgraded, or still in its handshake.
  const connections = new Set<Socket>();
  app.server.on("connection", (socket: Socket) => {
    connections.add(socket.on("close", () => connections.delete(socket)));
  });

  const url = await app.listen(options.listen);
  return {
    coordinator,
    url,
    useCertificate(next) {
      if (app.server instanceof TlsServer) app.server.setSecureContext(next);
      coordinator.metrics.certificate = new X509Certificate(next.cert);
    },
    async stop() {
      for (const socket of app.websocketServer.clients) socket.terminate();
      for (const socket of connections) socket.destroy();
      coordinator.stop();
      await app.close();
    },
  };
}
