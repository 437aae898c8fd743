import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createCookieSigner } from "../../agent-protocol/cookie.ts";
import {
  Access,
  Client,
  decodeCoordinatorMessage,
  encodeCoordinatorMessage,
  EndCause,
  LoginVerdict,
  TransferKind,
} from "../../agent-protocol/messages.ts";
import { pingServer } from "../../minecraft/ping.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { IndependentClient } from "../../test/support/independent-client.ts";
import { PracticePlayer } from "./player.ts";
import { startPracticeProxy } from "./proxy.ts";
import { startPracticeServer } from "./server.ts";

const host = "127.0.0.1";
const signer = await createCookieSigner();
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });
const refusal = async (player) => (await player.until(() => player.disconnect)).disconnect;

/** Two hubs and an arena, and a way to start proxies whose coordinator is the test. */
async function network(arena = {}) {
  const clock = new VirtualClock();
  const shared = { host, port: 0, motd: "", forwardingSecret: "secret", clock, print() {} };
  const servers = {};
  for (const name of ["hub-1", "hub-2", "arena-1"]) {
    const options = { ...shared, name, maxPlayers: 10, ...(name === "arena-1" && arena) };
    servers[name] = await startPracticeServer(options);
    onTestFinished(() => servers[name].close());
  }
  const table = {
    version: 1,
    network: "main",
    secretGeneration: "1",
    cookieKeys: [signer.key],
    fallbackGroups: ["hub"],
    groups: [{ name: "hub" }, { name: "arena" }],
    servers: Object.entries(servers).map(([name, { port }]) => {
      return { name, group: name.split("-")[0], host, port, slots: 10, access: Access.ACCESS_OPEN };
    }),
  };

  async function startProxy(config = {}) {
    const [heard, printed] = [[], []];
    let session;
    function send(message) {
      heard.push(message);
      const { connection } = message.loginRequest ?? {};
      if (connection) order({ loginReply: { connection, verdict: config.verdict } });
    }
    const proxy = await startPracticeProxy({
      ...shared,
      onlineMode: false,
      showMaxPlayers: 500,
      compressionThreshold: 64,
      loginRateLimitMs: 0,
      readTimeoutMs: 30_000,
      kicksExistingPlayers: false,
      proxyProtocol: false,
      acceptsTransfers: true,
      print: (line) => printed.push(line),
      openSession(events) {
        session = events;
        return { send, stop: async () => {} };
      },
      ...config,
    });
    onTestFinished(() => proxy.close());
    const order = (message) =>
      session.onMessage(decodeCoordinatorMessage(encodeCoordinatorMessage(message)));
    session.onOpen();
    order({ table });
    const address = { host, port: proxy.port };
    const hangUp = () => session.onClose();
    return {
      ...proxy,
      address,
      order,
      hangUp,
      heard,
      printed,
      steve: { name: "Steve", ...address },
    };
  }

  async function transferOf(sub, server, knd, port) {
    const exp = clock.nowMs() / 1_000 + 60;
    const cookie = await signer.sign({
      jti: "t",
      sub,
      srv: server,
      knd,
      net: "main",
      gen: "1",
      exp,
    });
    const kind = TransferKind[`TRANSFER_KIND_${knd.toUpperCase()}`];
    return { id: "t", connection: 1, kind, server, cookie, port };
  }

  return { clock, servers, table, startProxy, transferOf };
}

async function switchTo(player, server) {
  player.command(`/server ${server}`);
  await player.until(() => player.server === server);
}

async function reply(player, command) {
  const index = player.chat.length;
  player.command(command);
  return (await player.until(() => player.chat[index])).chat[index];
}

const passTimeUntil = (clock, condition) =>
  eventually(async () => {
    if (!condition()) await clock.advance(250);
    expect(condition()).toBeTruthy();
  });

const changesOf = ({ heard }, field) => heard.flatMap(({ change }) => change?.[field] || []);
const expectEndings = (proxy, endings) =>
  eventually(() => expect(changesOf(proxy, "ending")).toMatchObject(endings));

const lastEntry = (proxy) => proxy.heard.findLast(({ change }) => change?.player).change.player;

describe.each([
  ["the practice player on 1.21.1", PracticePlayer, {}],
  ["the practice player on 1.20.4", PracticePlayer, { protocol: 765 }],
  ["minecraft-protocol on 1.21.1", IndependentClient, {}],
  ["minecraft-protocol on 1.20.4", IndependentClient, { version: "1.20.4" }],
])("with %s", (_, Player, version) => {
  test("joins, switches, and falls back when the server stops", async () => {
    const { servers, startProxy } = await network();
    const steve = await Player.join({ ...(await startProxy()).steve, ...version });
    await switchTo(steve, "arena-1");
    expect((await reply(steve, "/whoami")).text).toContain("You are Steve");
    await servers["arena-1"].close();
    await steve.until(() => steve.joined.length === 3);
    expect(steve.joined).toEqual(["hub-1", "arena-1", "hub-1"]);
  });

  test("passes on a kick with its reason", async () => {
    const { clock, startProxy } = await network();
    const proxy = await startProxy();
    const steve = await Player.join({ ...proxy.steve, ...version });
    steve.command("/kick Banned");
    await passTimeUntil(clock, () => steve.disconnect);
    expect(steve.disconnect.text).toBe("Banned");
    await expectEndings(proxy, [{ cause: EndCause.END_CAUSE_KICKED_BY_SERVER, reason: "Banned" }]);
  });
});

describe.each([PracticePlayer, IndependentClient])("transferring $name", (Player) => {
  test("by force lands on the same server through another proxy", async () => {
    const { startProxy, transferOf } = await network();
    const [old, fresh] = [await startProxy(), await startProxy()];
    const steve = await Player.join(old.steve);
    await switchTo(steve, "arena-1");
    old.order({ warn: { connection: 1, seconds: 10 } });
    old.order({ transfer: await transferOf(lastEntry(old).uuid, "arena-1", "forced", fresh.port) });
    await steve.until(() => steve.joined.length === 3);

    expect(steve.server).toBe("arena-1");
    expect(steve.chat.map((line) => line.text)).toEqual(["You will be reconnected in 10 seconds."]);
    expect(old.printed).toEqual([
      "usher: transferred 'Steve' (forced) toward 'arena-1'",
      "usher: transfer t: 'Steve' leaves",
    ]);
    await eventually(() => expect(old.heard.at(-1).change.left).toBe(1));
  });

  test("on a switch lands on the new server through another proxy", async () => {
    const { startProxy, transferOf } = await network();
    const [old, fresh] = [await startProxy(), await startProxy()];
    const steve = await Player.join(old.steve);
    old.order({ leaving: { transfers: true } });
    steve.command("/server arena");
    await eventually(() => expect(old.heard.at(-1).switchRequest?.server).toBe("arena-1"));
    const transfer = await transferOf(lastEntry(old).uuid, "arena-1", "switch", fresh.port);
    old.order({ switchReply: { connection: 1, request: 1, transfer } });
    await steve.until(() => steve.joined.length === 2);
    expect(lastEntry(fresh)).toMatchObject({ name: "Steve", server: "arena-1" });
  });
});

test.each([
  ["is full", { maxPlayers: 0 }, "server_full"],
  ["has another secret", { forwardingSecret: "another" }, "Unable to verify"],
  ["has forwarding off", { forwardingSecret: undefined }, "not set up for"],
])("a switch to a server that %s leaves the player where they were", async (_, arena, why) => {
  const steve = await PracticePlayer.join((await (await network(arena)).startProxy()).steve);
  expect((await reply(steve, "/server arena-1")).text).toContain(why);
  expect((await reply(steve, "/server")).text).toBe("You are currently connected to hub-1.");
});

test("a join skips a server that is down", async () => {
  const { servers, startProxy } = await network();
  await servers["hub-1"].close();
  expect((await PracticePlayer.join((await startProxy()).steve)).joined).toEqual(["hub-2"]);
});

test("a server's own cookies pass through", async () => {
  const steve = await PracticePlayer.join((await (await network()).startProxy()).steve);
  steve.command("/cookie game:team red");
  expect((await reply(steve, "/cookie game:team")).text).toBe("Cookie game:team is 'red'");
});

test("a client that keeps quiet about its cookie joins like anyone else, after a wait", async () => {
  const { clock, startProxy } = await network();
  const proxy = await startProxy();
  const steve = new PracticePlayer({
    ...proxy.steve,
    transferIntent: true,
    ignoreCookieRequests: true,
  });
  await eventually(async () => {
    await clock.advance(500);
    expect(steve.server).toBe("hub-1");
  });
  expect(proxy.printed).toEqual(["usher: transfer cookie from 'Steve' refused: no answer"]);
});

test("limits logins by the address in the PROXY header, and a refusal extends nothing", async () => {
  const { clock, startProxy } = await network();
  const { address } = await startProxy({ loginRateLimitMs: 3_000, proxyProtocol: true });
  const join = (name, claimAddress) => PracticePlayer.join({ name, claimAddress, ...address });
  await join("Player1", "192.0.2.1");
  await clock.advance(2_999);
  await expect(join("Player2", "192.0.2.1")).rejects.toThrow("logging in too fast");
  await join("Player3", "192.0.2.2");
  await clock.advance(1);
  const player = await join("Player2", "192.0.2.1");
  expect((await reply(player, "/whoami")).text).toContain("at 192.0.2.1");
});

test("refuses a name that is already connected, and keeps the first", async () => {
  const { address, steve } = await (await network()).startProxy();
  await PracticePlayer.join(steve);
  await expect(PracticePlayer.join({ ...steve, name: "STEVE" })).rejects.toThrow(
    "already connected",
  );
  expect(await pingServer(address, 20_000)).toEqual({ online: 1, max: 500 });
});

test.each([
  ["a transfer unless it accepts them", { acceptsTransfers: false }, "transfers_disabled"],
  ["everyone in online mode", { onlineMode: true }, "cannot check Minecraft accounts"],
])("refuses %s", async (_, config, why) => {
  const { steve } = await (await network()).startProxy(config);
  await expect(PracticePlayer.join({ ...steve, transferIntent: true })).rejects.toThrow(why);
});

test("closing kicks everyone and frees their seats", async () => {
  const { servers, startProxy } = await network();
  const proxy = await startProxy();
  const steve = await PracticePlayer.join(proxy.steve);
  await proxy.close();
  expect((await refusal(steve)).text).toBe("Proxy shutting down.");
  await expectEndings(proxy, [{ cause: EndCause.END_CAUSE_PROXY_LOST }]);
  const hub = { host, port: servers["hub-1"].port };
  await eventually(async () => expect((await pingServer(hub, 20_000)).online).toBe(0));
});

test("the server list counts the whole network, and this proxy alone with no coordinator", async () => {
  const { address, steve, order, hangUp } = await (await network()).startProxy();
  await PracticePlayer.join(steve);

  order({ loads: { networkPlayers: 42 } });
  expect((await pingServer(address, 20_000)).online).toBe(42);

  hangUp();
  expect((await pingServer(address, 20_000)).online).toBe(1);
});

test("an alert reaches every player as plain text", async () => {
  const { steve, order } = await (await network()).startProxy();
  const players = [
    await PracticePlayer.join(steve),
    await PracticePlayer.join({ ...steve, name: "Alex" }),
  ];
  const message = '<red>100%s {"text":"off"}';

  order({ alert: { message: `§k\x07${message.replace(" ", "\n")}` } });

  for (const player of players) {
    await player.until(({ chat }) => chat.length);
    expect(player.chat).toEqual([
      { key: "usher.alert", args: [message], text: `[Alert] ${message}` },
    ]);
  }
});

test("a kick that leads to a fallback shows its reason in chat", async () => {
  const { table, startProxy } = await network();
  const proxy = await startProxy();
  const steve = await PracticePlayer.join(proxy.steve);
  await switchTo(steve, "arena-1");
  const servers = table.servers.filter(({ group }) => group === "hub");
  proxy.order({ table: { ...table, version: 2, servers } });

  expect((await reply(steve, "/kick Round over")).text).toBe("Round over");
  expect(steve.server).toBe("hub-1");
});

test.each([false, true])("a client that closes has quit, with reset: %s", async (reset) => {
  const proxy = await (await network()).startProxy();
  await (await PracticePlayer.join(proxy.steve)).quit({ reset });

  await eventually(() => expect(changesOf(proxy, "left")).toEqual([1]));
  expect(changesOf(proxy, "ending")).toEqual([]);
});

test("a client that falls silent is put out at the read timeout", async () => {
  const proxy = await (await network()).startProxy({ readTimeoutMs: 1_500 });
  const steve = new PracticePlayer({
    ...proxy.steve,
    transferIntent: true,
    ignoreCookieRequests: true,
  });

  expect((await refusal(steve)).key).toBe("disconnect.lost");
  await expectEndings(proxy, [{ cause: EndCause.END_CAUSE_KICKED_BY_PROXY }]);
});

test("a server that falls silent for the whole read timeout hands its player to another", async () => {
  // The servers' clock stands still, so they send nothing.
  const proxy = await (await network()).startProxy({ readTimeoutMs: 2_000 });
  const steve = await PracticePlayer.join(proxy.steve);

  await steve.until(({ joined }) => joined.length > 1);
  expect(steve.joined.slice(0, 2)).toEqual(["hub-1", "hub-2"]);
});

test("a server that hangs is given up by its player and by a newcomer", async () => {
  const { clock, startProxy } = await network();
  const proxy = await startProxy();
  const steve = await PracticePlayer.join(proxy.steve);
  await reply(steve, "/hang 999");
  proxy.order({ loads: { loads: [{ server: "hub-2", elsewhere: 5 }] } });
  const alex = new PracticePlayer({ ...proxy.steve, name: "Alex" });
  await eventually(() => expect(lastEntry(proxy)).toMatchObject({ connectingTo: "hub-1" }));

  await passTimeUntil(clock, () => alex.server && steve.server === "hub-2");
  expect([steve.joined, alex.joined]).toEqual([["hub-1", "hub-2"], ["hub-2"]]);
});

test("a server that stops after a kick in its own words is known to be gone", async () => {
  const { clock, startProxy } = await network();
  const steve = await PracticePlayer.join((await startProxy()).steve);
  steve.command("/restart See you soon");

  await passTimeUntil(clock, () => steve.server === "hub-2");
  expect(steve.disconnects).toEqual([]);
});

test("a login that the coordinator refuses reaches no server", async () => {
  const verdict = LoginVerdict.LOGIN_VERDICT_REFUSE;
  const proxy = await (await network()).startProxy({ verdict });

  await expect(PracticePlayer.join(proxy.steve)).rejects.toThrow("already connected");
  await expectEndings(proxy, [{ cause: EndCause.END_CAUSE_SECOND_LOGIN }]);
});

test("a probe keeps a live client, and drops a dead one so that it can join again", async () => {
  const { clock, startProxy } = await network();
  const proxy = await startProxy();
  const steve = await PracticePlayer.join(proxy.steve);
  proxy.order({ probe: 1 });
  await eventually(() => expect(changesOf(proxy, "alive")).toEqual([1]));

  steve.goDead();
  proxy.order({ probe: 1 });
  await clock.advance(2_000);
  await expectEndings(proxy, [{ cause: EndCause.END_CAUSE_SECOND_LOGIN }]);
  steve.rejoin();

  await steve.until(({ server }) => server);
  expect(steve.disconnects).toMatchObject([{ key: "disconnect.timeout" }]);
});

test("where the newer login wins, the older one is put out", async () => {
  const { steve } = await (await network()).startProxy({ kicksExistingPlayers: true });
  const older = await PracticePlayer.join(steve);
  await PracticePlayer.join(steve);

  expect((await refusal(older)).key).toBe("multiplayer.disconnect.duplicate_login");
});

test("a client's brand is passed to the agent", async () => {
  const proxy = await (await network()).startProxy();
  await PracticePlayer.join({ ...proxy.steve, brand: "Geyser" });

  expect(lastEntry(proxy).client).toBe(Client.CLIENT_BEDROCK);
});

test.each([
  ["takes them", "/whitelist", "arena-1"],
  ["refuses them", "/whitelist Alex", "hub-2"],
])("a switch outlives the old server, until the new one %s", async (_, whitelist, server) => {
  const { clock, servers, startProxy } = await network();
  const proxy = await startProxy();
  const steve = await PracticePlayer.join(proxy.steve);
  const alex = await PracticePlayer.join({ ...proxy.steve, name: "Alex" });
  await switchTo(alex, "arena-1");
  await reply(alex, whitelist);
  await reply(alex, "/hang 2");
  steve.command("/server arena-1");
  await eventually(() =>
    expect(lastEntry(proxy)).toMatchObject({ name: "Steve", connectingTo: "arena-1" }),
  );
  await servers["hub-1"].close();

  await passTimeUntil(clock, () => steve.joined.length === 2);
  expect(steve.joined).toEqual(["hub-1", server]);
});
