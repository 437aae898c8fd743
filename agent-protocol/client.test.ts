import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocketServer } from "ws";
import { silentLogger } from "../runtime/logger.ts";
import { seededRandom } from "../runtime/random.ts";
import { VirtualClock } from "../runtime/virtual-clock.ts";
import { connectAgent } from "./client.ts";
import { decodeAgentMessage, encodeCoordinatorMessage, STALE_MS } from "./messages.ts";
import { accessFromEnvironment } from "./reconnecting-socket.ts";

const heartbeat = encodeCoordinatorMessage({ heartbeat: {} });
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 2 });

async function start(serverOptions = {}) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, ...serverOptions });
  await once(server, "listening");
  const sessions = [];
  server.on("connection", (socket, request) => sessions.push({ socket, request }));

  const directory = mkdtempSync(join(tmpdir(), "usher-client-"));
  const tokenFile = join(directory, "token");
  writeFileSync(tokenFile, "first\n");
  const access = accessFromEnvironment({
    USHER_COORDINATOR_URL: `http://127.0.0.1:${server.address().port}/`,
    USHER_TOKEN_FILE: tokenFile,
  });

  const clock = new VirtualClock();
  const timers = vi.spyOn(clock, "after");
  const events = { onOpen: vi.fn(), onMessage: vi.fn(), onClose: vi.fn() };
  const client = connectAgent(access, events, {
    clock,
    random: seededRandom(1),
    log: silentLogger,
  });
  onTestFinished(async () => {
    await client.stop();
    server.close();
    rmSync(directory, { recursive: true });
  });

  const seen = (event, times) =>
    eventually(() => expect(events[event]).toHaveBeenCalledTimes(times));
  const retries = () => timers.mock.calls.map(([ms]) => ms).filter((ms) => ms !== STALE_MS);
  return { client, clock, events, sessions, tokenFile, seen, retries };
}

test("opens a session at the agent's path and carries messages both ways", async () => {
  const { client, events, sessions, seen } = await start();
  await seen("onOpen", 1);
  const [{ socket, request }] = sessions;
  expect([request.url, socket.protocol]).toEqual(["/v1/agent", "usher.agent.v1"]);

  client.send({ switchRequest: { connection: 1, request: 1, server: "arena" } });
  const [frame] = await once(socket, "message");
  expect(decodeAgentMessage(frame).switchRequest?.server).toBe("arena");
  socket.send(encodeCoordinatorMessage({ leaving: { transfers: true } }));
  await seen("onMessage", 1);
  expect(events.onMessage.mock.calls[0][0].leaving.transfers).toBe(true);
});

test("reads the token again for each session", async () => {
  const { clock, sessions, tokenFile, seen } = await start();
  await seen("onOpen", 1);
  writeFileSync(tokenFile, "second");
  sessions[0].socket.close();
  await seen("onClose", 1);
  await clock.advance(100);
  await seen("onOpen", 2);
  const tokens = sessions.map(({ request }) => request.headers.authorization);
  expect(tokens).toEqual(["Bearer first", "Bearer second"]);
});

test("backs off from 100 ms to 5 s while refused, and starts over after a good session", async () => {
  let refusing = true;
  const { clock, sessions, seen, retries } = await start({ verifyClient: () => !refusing });
  for (let attempt = 1; attempt <= 10; attempt++) {
    await eventually(() => expect(retries()).toHaveLength(attempt));
    refusing = attempt < 10;
    await clock.advance(Math.ceil(retries().at(-1)));
  }
  expect(retries()[0]).toBe(100);
  expect(
    retries()
      .slice(6)
      .every((ms) => ms >= 2_500 && ms <= 5_000),
  ).toBe(true);

  await seen("onOpen", 1);
  sessions[0].socket.send(heartbeat);
  sessions[0].socket.close();
  await seen("onClose", 1);
  expect(retries().at(-1)).toBe(100);
});

test("drops a session only once it has been silent for the stale time", async () => {
  const { clock, events, sessions, seen } = await start();
  await seen("onOpen", 1);
  for (let beat = 1; beat <= 3; beat++) {
    await clock.advance(STALE_MS - 1);
    sessions[0].socket.send(heartbeat);
    await seen("onMessage", beat);
  }
  expect(events.onClose).not.toHaveBeenCalled();
  await clock.advance(STALE_MS);
  await seen("onClose", 1);
});

test("a frame that does not decode ends the session, and what follows it is not read", async () => {
  const { events, sessions, seen } = await start();
  await seen("onOpen", 1);
  sessions[0].socket.send(Buffer.of(0x0a, 0x7f));
  sessions[0].socket.send(heartbeat);
  await seen("onClose", 1);
  expect(events.onMessage).not.toHaveBeenCalled();
});

test("once stopped, it does not reconnect", async () => {
  const { client, seen, retries } = await start();
  await seen("onOpen", 1);
  await client.stop();
  expect(retries()).toEqual([]);
});

test("names the variable that is missing or wrong", () => {
  const read = (url) => () => accessFromEnvironment({ USHER_COORDINATOR_URL: url });
  expect(read("127.0.0.1:8080")).toThrow("USHER_COORDINATOR_URL");
  expect(read("http://127.0.0.1:8080")).toThrow("USHER_TOKEN_FILE");
});
