// Times the question that an agent asks the coordinator at each login, with no proxy around it.
import { randomUUID } from "node:crypto";
import { WebSocket } from "ws";
import {
  AGENT_PATH,
  AGENT_SUBPROTOCOL,
  decodeCoordinatorMessage,
  encodeAgentMessage,
  type Hello,
} from "../../../agent-protocol/messages.ts";
import { Agent } from "../../../agent/agent.ts";
import { AgentDriver } from "../../../agent/driver.ts";
import { systemClock } from "../../../runtime/clock.ts";

/** The session of a proxy that stands still, and so cannot take it back. */
export interface Session {
  url: string;
  token: string;
  hello: Hello;
}

/** Resolves with what gives the milliseconds of one round trip, which is 0 with no coordinator. */
export async function openAsker({ url, token, hello }: Session): Promise<() => Promise<number>> {
  const headers = { authorization: `Bearer ${token}` };
  const address = url.replace(/^http/, "ws") + AGENT_PATH;
  const socket = new WebSocket(address, AGENT_SUBPROTOCOL, { headers });
  // The agent keeps the session in order, and is no part of what is timed.
  const agent = new AgentDriver(new Agent({ hello }), systemClock, (effect) => {
    if (effect.type === "send") socket.send(encodeAgentMessage(effect.message));
  });
  let replied = () => {};
  await new Promise<void>((resolve) => {
    socket.on("open", () => agent.handle({ type: "sessionOpened" }));
    socket.on("close", () => agent.stop());
    socket.on("message", (frame: Buffer) => {
      const message = decodeCoordinatorMessage(frame);
      if (message.loginReply) return replied();
      agent.handle({ type: "message", message });
      if (message.table) resolve();
    });
  });
  const client = { connection: 1, address: "10.201.0.1", host: "", port: 0 };
  agent.handle({ type: "handshake", ...client, transferIntent: false });

  let asked = 0;
  return async () => {
    if (socket.readyState !== WebSocket.OPEN) return 0;
    const loginRequest = { connection: 1, uuid: randomUUID(), name: `Asked${++asked}` };
    const frame = encodeAgentMessage({ loginRequest });
    const beganMs = performance.now();
    await new Promise<void>((resolve) => {
      replied = resolve;
      socket.send(frame);
    });
    return performance.now() - beganMs;
  };
}
