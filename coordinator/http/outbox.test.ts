import { randomBytes } from "node:crypto";
import { on, once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { Outbox } from "./outbox.ts";

it.each([false, true])(
  "delivers messages whole and in order, closing at once: %s",
  async (closes) => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    await once(server, "listening");
    const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
    onTestFinished(() => {
      client.terminate();
      server.close();
    });
    const messages = on(client, "message");
    const [socket] = await once(server, "connection");
    const outbox = new Outbox(socket);
    const sent = [100_000, 1, 65_536, 32_768, 0, 32_769].map((length) => randomBytes(length));

    for (const message of [...sent, "the end"]) outbox.send(message);
    expect(outbox.waitingBytes).toBeGreaterThan(190_000);
    if (closes) {
      outbox.flush();
      socket.close();
    }

    for (const message of sent) expect((await messages.next()).value[0].equals(message)).toBe(true);
    const [last, isBinary] = (await messages.next()).value;
    expect([String(last), isBinary]).toEqual(["the end", false]);
  },
);
