import { type AddressInfo, connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { silentLogger } from "../../runtime/logger.ts";
import { createApp } from "./app.ts";

test.each([
  ["HeadersTooLarge", 431, `GET / HTTP/1.1\r\nHost: x\r\nCookie: ${"x".repeat(20_000)}\r\n\r\n`],
  ["RequestTimeout", 408, "GET / HTTP/1.1\r\nHost:"],
  ["BadRequest", 400, "hello\r\n\r\n"],
])("what never becomes a request is refused as %s", async (code, status, sent) => {
  const app = await createApp(silentLogger);
  onTestFinished(() => app.close());
  Object.assign(app.server, { headersTimeout: 500, connectionsCheckingInterval: 50 });
  await app.listen({ host: "127.0.0.1", port: 0 });
  const socket = connect((app.server.address() as AddressInfo).port, "127.0.0.1");
  socket.write(sent);

  const [head, body] = (await text(socket)).split("\r\n\r\n");
  expect(head).toMatch(`HTTP/1.1 ${status} `);
  expect(JSON.parse(body!)).toEqual({
    error: { code, message: expect.any(String), requestId: expect.any(String) },
  });
});
