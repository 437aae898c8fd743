import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import minecraft from "minecraft-protocol";
import { expect, onTestFinished, test } from "vitest";
import { chunksOf, cuts, mangled, seeded } from "../test/support/fuzz/seeded.ts";
import { ProtocolError, string, varInt } from "./fields.ts";
import { Framing } from "./framing.ts";
import { pingServer } from "./ping.ts";

const host = "127.0.0.1";
const reply = (json: string) =>
  new Framing().frame(Buffer.concat([varInt.write(0), string().write(json)]));

/** Never hangs up by itself, so `closed` resolves only if the ping closes its socket. */
async function serverSending(bytes: Buffer) {
  const server = createServer((socket) => {
    socket.on("error", () => {}).resume();
    socket.write(bytes);
    server.close();
  });
  await once(server.listen(0, host), "listening");
  return { host, port: (server.address() as AddressInfo).port, closed: once(server, "close") };
}

test("reads the counts of a minecraft-protocol server", async () => {
  const options = { host, port: 0, version: "1.21.1", "online-mode": false, maxPlayers: 16 };
  const server = minecraft.createServer(options);
  onTestFinished(() => server.close());
  await once(server, "listening");
  server.playerCount = 3;
  const { port } = server.socketServer.address();
  expect(await pingServer({ host, port }, 20_000)).toEqual({ online: 3, max: 16 });
});

test("closes its socket after a good reply, and rejects once nothing listens", async () => {
  const server = await serverSending(reply('{"players": {"online": 0, "max": 20}}'));
  expect(await pingServer(server, 20_000)).toEqual({ online: 0, max: 20 });
  await server.closed;
  await expect(pingServer(server, 20_000)).rejects.toMatchObject({ code: "ECONNREFUSED" });
});

test.each([
  ["has no players", reply('{"description": "Starting"}'), "no player counts"],
  ["has a negative count", reply('{"players": {"online": -1, "max": 20}}'), "no player counts"],
  ["has a count in quotes", reply('{"players": {"online": "0", "max": 20}}'), "no player counts"],
  ["is not JSON", reply("hello"), "not valid JSON"],
  ["is oversized", varInt.write(2_000_000), "longer than"],
  ["is another packet", Buffer.of(1, 0x7f), "expected statusResponse"],
])("rejects a reply that %s, and closes its socket", async (_, bytes, message) => {
  const server = await serverSending(bytes);
  await expect(pingServer(server, 20_000)).rejects.toThrow(message);
  await server.closed;
});

test("gives up on a reply that never ends", async () => {
  const server = await serverSending(reply("{}").subarray(0, 2));
  await expect(pingServer(server, 200)).rejects.toThrow("no status reply within 200 ms");
  await server.closed;
});

async function pingOf(chunks: Buffer[]) {
  const answer = async (socket) => {
    for (const chunk of chunks) await setImmediate(socket.write(chunk));
    socket.end();
  };
  const server = createServer({ noDelay: true }, (socket) => {
    server.close();
    socket.on("error", () => {}).once("data", () => void answer(socket));
  });
  await once(server.listen(0, host), "listening");
  return pingServer({ host, port: server.address().port }, 20_000).catch((error) =>
    error instanceof ProtocolError || error.message === "the connection closed" ? "none" : error,
  );
}

const counts = fc.record({ online: fc.nat(), max: fc.nat() }, { noNullPrototype: true });
const replyOf = (players, description) => reply(JSON.stringify({ description, players }));

test("the counts are read beside any description, however the reply is cut", async () => {
  const read = fc.asyncProperty(counts, fc.jsonValue(), cuts, async (players, beside, where) => {
    expect(await pingOf(chunksOf(replyOf(players, beside), where))).toEqual(players);
  });
  await fc.assert(read, seeded(60));
});

test("a damaged reply gives whole counts or none, the same however it is cut", async () => {
  const damaged = mangled(counts.map((players) => replyOf(players, "A server")));
  const whole = expect.toSatisfy((count) => Number.isInteger(count) && count >= 0);
  const safe = fc.asyncProperty(damaged, cuts, async (bytes, where) => {
    const answer = await pingOf([bytes]);
    expect(answer).toBeOneOf(["none", { online: whole, max: whole }]);
    expect(await pingOf(chunksOf(bytes, where))).toEqual(answer);
  });
  await fc.assert(safe, seeded(60));
});
