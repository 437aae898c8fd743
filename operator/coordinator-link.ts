import {
  decodeToOperator,
  encodeLinkMessage,
  OPERATOR_PATH,
  OPERATOR_STALE_MS,
  OPERATOR_SUBPROTOCOL,
} from "../agent-protocol/operator-link.ts";
import {
  type CoordinatorAccess,
  type Patience,
  ReconnectingSocket,
} from "../agent-protocol/reconnecting-socket.ts";
import { MAX_LINK_FRAME_BYTES } from "../model/limits.ts";
import type { Inlet, ToOperator } from "../model/link/messages.ts";
import type { Runtime } from "../runtime/index.ts";
import type { Operator } from "./operator.ts";

/** A new coordinator can do nothing before it has the topology, and only one operator dials. */
export const OPERATOR_PATIENCE: Patience = {
  reconnect: { firstMs: 50, longestMs: 300 },
  connectMs: 2_000,
  staleMs: OPERATOR_STALE_MS,
};

/** Keeps the operator linked to whichever coordinator leads. */
export function dialCoordinator(
  operator: Pick<Operator, "linkCoordinator">,
  access: CoordinatorAccess,
  runtime: Runtime,
): ReconnectingSocket {
  let inlet: Inlet<ToOperator> | undefined;
  const socket: ReconnectingSocket = new ReconnectingSocket(
    {
      ...access,
      path: OPERATOR_PATH,
      subprotocol: OPERATOR_SUBPROTOCOL,
      maxFrameBytes: MAX_LINK_FRAME_BYTES,
      patience: OPERATOR_PATIENCE,
      onOpen() {
        runtime.log.info("linked to the coordinator");
        const session: Inlet<ToOperator> = operator.linkCoordinator({
          // A reply must not reach a later session, where its id means another command.
          send: (message) => inlet === session && socket.send(encodeLinkMessage(message)),
          close: () => void socket.stop(),
        });
        inlet = session;
      },
      onFrame(frame) {
        const message = decodeToOperator(frame);
        if (message) inlet?.receive(message);
      },
      onClose: () => inlet?.closed(),
    },
    runtime,
  );
  return socket;
}
