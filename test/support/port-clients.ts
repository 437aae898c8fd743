// Clients of an extra port, which last for one test.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect } from "node:net";
import { onTestFinished } from "vitest";
import { LOOPBACK } from "../../local/runner/ports.ts";
import { until } from "./until.ts";

export interface PortClient {
  heard: string[];
  send(words: string): void;
  /** Sends once, and resolves to the next answer. */
  ask(words: string): Promise<string>;
}

export function udpClient(port: number): PortClient {
  const socket = createSocket("udp4").bind(0, LOOPBACK);
  const client = clientOf((words) => socket.send(words, port, LOOPBACK));
  socket.on("message", (answer) => client.heard.push(String(answer)));
  onTestFinished(() => void socket.close());
  return client;
}

export async function tcpClient(port: number) {
  const socket = connect(port, LOOPBACK);
  const client = clientOf((words) => socket.write(words));
  socket.on("data", (answer) => client.heard.push(String(answer))).on("error", () => {});
  onTestFinished(() => void socket.destroy());
  await once(socket, "connect");
  return { ...client, isClosed: () => socket.closed, close: () => once(socket.end(), "close") };
}

function clientOf(send: (words: string) => void) {
  const heard: string[] = [];
  const ask = (words: string) => {
    const next = heard.length;
    send(words);
    return until(`an answer to "${words}"`, () => heard[next]);
  };
  return { heard, send, ask };
}
