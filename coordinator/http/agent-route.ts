import type { FastifyInstance, FastifyRequest } from "fastify";
import {
  AGENT_PATH,
  AGENT_SUBPROTOCOL,
  decodeAgentMessage,
  encodeCoordinatorMessage,
} from "../../agent-protocol/messages.ts";
import type { Authenticate } from "../../model/caller.ts";
import { UsherError } from "../../model/errors.ts";
import type { Logger } from "../../runtime/logger.ts";
import type { Coordinator } from "../coordinator.ts";
import { Guard } from "./auth.ts";
import { carry } from "./socket.ts";

export function agentRoute(
  app: FastifyInstance,
  coordinator: Coordinator,
  authenticate: Authenticate,
  log: Logger,
): void {
  const guard = new Guard("proxy", authenticate);
  const codec = { decode: decodeAgentMessage, encode: encodeCoordinatorMessage };
  app.get(
    AGENT_PATH,
    { websocket: true, onRequest: [guard.admit, requireSubprotocol] },
    (socket, request) => {
      const pod = guard.callerOf(request);
      carry(
        socket,
        codec,
        (outlet) => coordinator.acceptAgent(pod, outlet),
        log.child({ proxy: pod.name }),
      );
    },
  );
}

async function requireSubprotocol(request: FastifyRequest): Promise<void> {
  const offered = request.headers["sec-websocket-protocol"]?.split(/\s*,\s*/) ?? [];
  if (!offered.includes(AGENT_SUBPROTOCOL)) {
    throw new UsherError(
      "BadRequest",
      `this route is a WebSocket with the subprotocol ${AGENT_SUBPROTOCOL}`,
    );
  }
}
