import { once } from "node:events";
import minecraft from "minecraft-protocol";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Connection } from "../../minecraft/connection.ts";
import { Intent } from "../../minecraft/packets.ts";
import { IndependentClient } from "../../test/support/independent-client.ts";
import { listen } from "./listener.ts";
import { PracticePlayer } from "./player.ts";

const host = "127.0.0.1";
const key = "usher:transfer";
const value = Buffer.from("ticket");

/** Lets players in, notes how each arrived, and leaves the rest to the test. */
async function stage(proxyProtocol = false) {
  const arrivals = [];
  const askCookie = async (client: Connection) => {
    client.send({ type: "cookieRequest", key });
    return (await skipTo(client, "cookieResponse")).value?.toString();
  };
  async function serve(client: Connection, address: string) {
    const handshake = await client.expect("handshake");
    const profile = await client.expect("loginStart");
    const cookies = [await askCookie(client)];
    client.send({ ...profile, type: "loginSuccess" });
    await client.expect("loginAcknowledged");
    cookies.push(await askCookie(client));
    client.send({ type: "finishConfiguration" });
    await skipTo(client, "finishConfiguration");
    cookies.push(await askCookie(client));
    arrivals.push({ client, address, cookies, host: handshake.host, intent: handshake.intent });
    client.send({ type: "joinGame", entityId: 1, world: "usher:stage" });
    await client.closed;
  }
  const listener = await listen({ host, port: 0, proxyProtocol, farewell: { text: "" }, serve });
  onTestFinished(() => listener.close());
  return { ...listener, arrivals, steve: { name: "Steve", host, port: listener.port } };
}

async function skipTo(client: Connection, type: string) {
  const packet = await client.receive();
  return packet.type === type ? packet : skipTo(client, type);
}

describe.each([PracticePlayer, IndependentClient])("$name", (Player) => {
  test("follows a transfer, and shows its cookie in every state", async () => {
    const [from, to] = [await stage(), await stage()];
    const steve = await Player.join(from.steve);
    from.arrivals[0].client.send({ type: "storeCookie", key, value });
    from.arrivals[0].client.send({ type: "transfer", host, port: to.port });
    await steve.until(() => steve.joined.length === 2);
    await from.arrivals[0].client.closed;

    expect(from.arrivals[0].intent).toBe(Intent.login);
    expect(to.arrivals[0].intent).toBe(Intent.transfer);
    expect(to.arrivals[0].cookies).toEqual(["ticket", "ticket", "ticket"]);
    expect(steve.transfers).toMatchObject([
      { host, port: to.port, landedAtMs: expect.any(Number) },
    ]);
    expect(steve.disconnect).toBeUndefined();
  });

  test("counts a transfer that does not land as a disconnect", async () => {
    const [from, to] = [await stage(), await stage()];
    const steve = await Player.join(from.steve);
    await to.close();
    from.arrivals[0].client.send({ type: "transfer", host, port: to.port });
    await expect(steve.until(() => steve.joined.length === 2)).rejects.toThrow("ECONNREFUSED");
  });

  test("does not count quitting as a disconnect", async () => {
    const { steve: options, arrivals } = await stage();
    const steve = await Player.join(options);
    await steve.quit();
    await arrivals[0].client.closed;
    expect(steve).toMatchObject({ server: undefined, disconnect: undefined });
  });

  test("records a translatable chat line", async () => {
    const { steve: options, arrivals } = await stage();
    const steve = await Player.join(options);
    const text = { translate: "soon", fallback: "In %s seconds.", with: [{ text: "10" }] };
    arrivals[0].client.send({ type: "systemChat", text, actionBar: false });
    await steve.until(() => steve.chat.length > 0);
    expect(steve.chat).toEqual([{ key: "soon", args: ["10"], text: "In 10 seconds." }]);
  });
});

test("can arrive as if by transfer, with a claimed address and a cookie", async () => {
  const { steve, arrivals } = await stage(true);
  const story = { transferIntent: true, claimAddress: "192.0.2.7" };
  await PracticePlayer.join({ ...steve, ...story, cookies: [[key, value]] });
  expect(arrivals[0]).toMatchObject({ intent: Intent.transfer, address: "192.0.2.7" });
  expect(arrivals[0].cookies).toContain("ticket");
});

test("asks for its hostname, and finds that name again after a transfer", async () => {
  const { steve: options, arrivals, port } = await stage();
  const steve = await PracticePlayer.join({ ...options, hostname: "play.example.test" });
  arrivals[0].client.send({ type: "transfer", host: "play.example.test", port });
  await steve.until(() => steve.joined.length === 2);
  expect(arrivals.map((each) => each.host)).toEqual(["play.example.test", "play.example.test"]);
});

test.each([{ ignoreTransfers: true }, { onTransfer: () => undefined }])(
  "stays where it is with %o",
  async (stubborn) => {
    const { steve: options, arrivals, port } = await stage();
    const steve = await PracticePlayer.join({ ...options, ...stubborn });
    arrivals[0].client.send({ type: "transfer", host, port });
    arrivals[0].client.send({ type: "keepAlive", id: 7n });
    expect(await skipTo(arrivals[0].client, "keepAlive")).toMatchObject({ id: 7n });
    expect(steve).toMatchObject({ server: "stage", transfers: [{ port }] });
  },
);

test("goes where its hook says", async () => {
  const [from, to] = [await stage(), await stage()];
  const onTransfer = async () => ({ host, port: to.port });
  const steve = await PracticePlayer.join({ ...from.steve, onTransfer });
  from.arrivals[0].client.send({ type: "transfer", host, port: from.port });
  await steve.until(() => steve.joined.length === 2);
  expect(to.arrivals).toHaveLength(1);
});

test("a wait that times out says what it was for", async () => {
  const steve = await PracticePlayer.join((await stage()).steve);
  await expect(steve.until(() => steve.server === "arena", 10)).rejects.toThrow(/Steve.*arena/);
});

test("gets through the compressed login of a minecraft-protocol server", async () => {
  const server = minecraft.createServer({ host, port: 0, version: "1.21.1", "online-mode": false });
  onTestFinished(() => server.close());
  await once(server, "listening");
  const steve = new PracticePlayer({
    name: "Steve",
    host,
    port: server.socketServer.address().port,
  });
  const [client] = await once(server, "playerJoin");
  client.write("store_cookie", { key, value: Buffer.alloc(1_000, "x") });
  await steve.until(() => steve.cookies.has(key));
  expect(steve.cookies.get(key)).toEqual(Buffer.alloc(1_000, "x"));
  expect(steve.uuid).toBe(client.uuid);
});
