import type { Runtime } from "../runtime/index.ts";
import {
  AGENT_PATH,
  AGENT_SUBPROTOCOL,
  type AgentMessage,
  type CoordinatorMessage,
  decodeCoordinatorMessage,
  encodeAgentMessage,
} from "./messages.ts";
import { type CoordinatorAccess, ReconnectingSocket } from "./reconnecting-socket.ts";

export interface SessionEvents {
  onOpen(): void;
  onMessage(message: CoordinatorMessage): void;
  onClose(): void;
}

export interface AgentClient {
  /** Drops the message if there is no session. */
  send(message: AgentMessage): void;
  stop(): Promise<void>;
}

/** Keeps an agent's session with the coordinator open. */
export function connectAgent(
  access: CoordinatorAccess,
  events: SessionEvents,
  runtime: Runtime,
): AgentClient {
  const socket = new ReconnectingSocket(
    {
      ...access,
      path: AGENT_PATH,
      subprotocol: AGENT_SUBPROTOCOL,
      onOpen: () => events.onOpen(),
      onFrame: (frame) => events.onMessage(decodeCoordinatorMessage(frame)),
      onClose: () => events.onClose(),
    },
    runtime,
  );
  return {
    send: (message) => socket.send(encodeAgentMessage(message)),
    stop: () => socket.stop(),
  };
}
