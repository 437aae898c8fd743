import type { FastifyInstance } from "fastify";
import type { WebSocket } from "ws";
import {
  decodeToCoordinator,
  encodeLinkMessage,
  OPERATOR_HEARTBEAT_MS,
  OPERATOR_PATH,
  OPERATOR_STALE_MS,
  OPERATOR_SUBPROTOCOL,
} from "../../agent-protocol/operator-link.ts";
import type { Authenticate } from "../../model/caller.ts";
import { MAX_LINK_FRAME_BYTES } from "../../model/limits.ts";
import { type Clock, every } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import type { Coordinator } from "../coordinator.ts";
import { Guard } from "./auth.ts";
import { carry, requireSubprotocol } from "./socket.ts";

export function operatorRoute(
  app: FastifyInstance,
  coordinator: Coordinator,
  authenticate: Authenticate,
  { clock, log }: Runtime,
): void {
  const guard = new Guard("operator", authenticate);
  const codec = {
    binary: false,
    maxFrameBytes: MAX_LINK_FRAME_BYTES,
    decode: decodeToCoordinator,
    encode: encodeLinkMessage,
  };
  app.get(
    OPERATOR_PATH,
    { websocket: true, onRequest: [guard.admit, requireSubprotocol(OPERATOR_SUBPROTOCOL)] },
    (socket) => {
      log.info("the operator has connected");
      socket.on("close", () => log.info("a session of the operator has ended"));
      keepPulse(socket, clock);
      carry(socket, codec, (outlet) => coordinator.acceptOperator(outlet), log);
    },
  );
}

/** Counts pings and not time, so that a pause of this process is not blamed on the peer. */
function keepPulse(socket: WebSocket, clock: Clock): void {
  let unanswered = 0;
  const stop = every(clock, OPERATOR_HEARTBEAT_MS, () => {
    if (unanswered++ * OPERATOR_HEARTBEAT_MS >= OPERATOR_STALE_MS) socket.terminate();
    else socket.ping();
  });
  socket.on("pong", () => (unanswered = 0)).on("close", stop);
}
