import websocket from "@fastify/websocket";
import { createCookieSigner } from "../agent-protocol/cookie.ts";
import { AGENT_SUBPROTOCOL, MAX_FRAME_BYTES } from "../agent-protocol/messages.ts";
import { pingServer } from "../minecraft/ping.ts";
import type { Address } from "../model/address.ts";
import type { Authenticate } from "../model/caller.ts";
import type { Runtime } from "../runtime/index.ts";
import { Coordinator, type CoordinatorOptions } from "./coordinator.ts";
import { agentRoute } from "./http/agent-route.ts";
import { createApp } from "./http/app.ts";
import { clientRoutes } from "./http/client-routes.ts";

export interface ServiceOptions extends Partial<CoordinatorOptions> {
  runtime: Runtime;
  /** Port 0 takes a free one. */
  listen: Address;
  authenticate: Authenticate;
}

export interface CoordinatorService {
  coordinator: Coordinator;
  url: string;
  /** Cuts every connection. The coordinator stores nothing, so there is nothing to finish. */
  stop(): Promise<void>;
}

export async function startCoordinator(options: ServiceOptions): Promise<CoordinatorService> {
  const { runtime, authenticate, epoch = 0, ping = pingServer } = options;
  const signer = options.signer ?? (await createCookieSigner());
  const coordinator = new Coordinator({ runtime, epoch, signer, ping });

  const app = createApp(runtime.log);
  await app.register(websocket, {
    options: { maxPayload: MAX_FRAME_BYTES, handleProtocols: () => AGENT_SUBPROTOCOL },
  });
  agentRoute(app, coordinator, authenticate, runtime.log);
  clientRoutes(app, coordinator, authenticate);
  app.get("/healthz", () => "ok\n");
  app.get("/metrics", (_request, reply) => {
    const { registry } = coordinator.metrics;
    void reply.type(registry.contentType);
    return registry.metrics();
  });

  const url = await app.listen(options.listen);
  return {
    coordinator,
    url,
    async stop() {
      for (const socket of app.websocketServer.clients) socket.terminate();
      coordinator.stop();
      await app.close();
    },
  };
}
