import type { FastifyInstance } from "fastify";
import {
  AGENT_PATH,
  AGENT_SUBPROTOCOL,
  decodeAgentMessage,
  encodeCoordinatorMessage,
} from "../../agent-protocol/messages.ts";
import type { Authenticate } from "../../model/caller.ts";
import { MAX_FRAME_BYTES } from "../../model/limits.ts";
import type { Logger } from "../../runtime/logger.ts";
import type { Coordinator } from "../coordinator.ts";
import { Guard } from "./auth.ts";
import { carry, requireSubprotocol } from "./socket.ts";

export function agentRoute(
  app: FastifyInstance,
  coordinator: Coordinator,
  authenticate: Authenticate,
  log: Logger,
): void {
  const guard = new Guard("proxy", authenticate);
  const codec = {
    binary: true,
    maxFrameBytes: MAX_FRAME_BYTES,
    decode: decodeAgentMessage,
    encode: encodeCoordinatorMessage,
  };
  app.get(
    AGENT_PATH,
    { websocket: true, onRequest: [guard.admit, requireSubprotocol(AGENT_SUBPROTOCOL)] },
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
