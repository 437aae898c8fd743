import { connect } from "node:net";
import minecraft from "minecraft-protocol";
import { describe, expect, onTestFinished, test } from "vitest";
import { pingServer } from "../../minecraft/ping.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { IndependentClient } from "../../test/support/independent-client.ts";
import { ask } from "../../test/support/player-steps.ts";
import { PracticePlayer } from "./player.ts";
import { KEEP_ALIVE_MS, startPracticeServer } from "./server.ts";

const host = "127.0.0.1";
const POLL = { timeout: 20_000, interval: 10 };

async function start(options = {}) {
  const clock = new VirtualClock();
  const defaults = { host, port: 0, name: "hub-1", maxPlayers: 2, motd: "Hub", print() {} };
  const server = await startPracticeServer({ ...defaults, clock, ...options });
  onTestFinished(() => server.close());
  return { ...server, clock, address: { host, port: server.port } };
}

const refusal = async (player) => (await player.until(() => player.disconnect)).disconnect;

describe.each([
  ["the practice player on 1.21.1", PracticePlayer, {}],
  ["the practice player on 1.20.4", PracticePlayer, { protocol: 765 }],
  ["minecraft-protocol on 1.21.1", IndependentClient, {}],
  ["minecraft-protocol on 1.20.4", IndependentClient, { version: "1.20.4" }],
])("with %s", (_, Player, version) => {
  test("names itself, answers a command and kicks with a reason", async () => {
    const { address } = await start();
    const steve = await Player.join({ name: "Steve", ...address, ...version });
    expect(steve.server).toBe("hub-1");
    steve.command("/whoami");
    steve.command("/kick Banned for a day");
    expect((await refusal(steve)).text).toBe("Banned for a day");
    expect(steve.chat[0].text).toMatch(/^You are Steve \(.{36}\) at 127.0.0.1$/);
  });

  test("refuses a player when it is full", async () => {
    const { address } = await start({ maxPlayers: 1 });
    await Player.join({ name: "Steve", ...address, ...version });
    const alex = new Player({ name: "Alex", ...address, ...version });
    expect((await refusal(alex)).key).toBe("multiplayer.disconnect.server_full");
  });
});

test.each([PracticePlayer, IndependentClient])(
  "stores and reads a cookie on $name",
  async (Player) => {
    const steve = await Player.join({ name: "Steve", ...(await start()).address });
    for (const line of ["cookie game:team", "cookie game:team red", "cookie game:team"]) {
      steve.command(line);
    }
    await steve.until(() => steve.chat.length === 2);
    expect(steve.chat.map((line) => line.text)).toEqual([
      "Cookie game:team is not set",
      "Cookie game:team is 'red'",
    ]);
  },
);

test("counts players as they come and go", async () => {
  const { address } = await start();
  const steve = await PracticePlayer.join({ name: "Steve", ...address });
  expect(await minecraft.ping({ ...address, version: "1.21.1" })).toMatchObject({
    players: { online: 1, max: 2 },
    description: { text: "Hub" },
  });
  await steve.quit();
  await expect
    .poll(() => pingServer(address, 5_000), { timeout: 20_000 })
    .toEqual({ online: 0, max: 2 });
});

test("a second login takes the seat of the first, even on a full server", async () => {
  const { address } = await start({ maxPlayers: 1 });
  const older = await PracticePlayer.join({ name: "Steve", ...address });
  await PracticePlayer.join({ name: "Steve", ...address });
  expect((await refusal(older)).key).toBe("multiplayer.disconnect.duplicate_login");
  expect(await pingServer(address, 5_000)).toEqual({ online: 1, max: 1 });
});

test("with forwarding on, refuses a player who comes without a proxy", async () => {
  const { address } = await start({ forwardingSecret: "secret" });
  await expect(PracticePlayer.join({ name: "Steve", ...address })).rejects.toThrow(
    "requires you to connect with Velocity",
  );
});

test("refuses a version that it does not speak", async () => {
  const steve = new PracticePlayer({ name: "Steve", ...(await start()).address, protocol: 770 });
  expect((await refusal(steve)).args).toEqual(["1.20.4 or 1.21.1"]);
});

test("sends the time every second, and keep-alives", async () => {
  const { address, clock } = await start();
  const client = minecraft.createClient({ ...address, username: "Steve", version: "1.21.1" });
  await new Promise((resolve) => client.once("login", resolve));
  const time = new Promise((resolve) => client.once("update_time", resolve));
  await clock.advance(1_000);
  expect(await time).toHaveProperty("age");
  const heard = new Promise((resolve) => client.once("keep_alive", resolve));
  await clock.advance(KEEP_ALIVE_MS);
  expect(await heard).toHaveProperty("keepAliveId");
});

test("garbage closes only the connection that sent it", async () => {
  const { address } = await start();
  await PracticePlayer.join({ name: "Steve", ...address });
  const garbage = connect(address);
  garbage.write(Buffer.alloc(100, 0xff));
  expect(await garbage.toArray()).toEqual([]);
  expect(await pingServer(address, 5_000)).toEqual({ online: 1, max: 2 });
});

test("refuses whoever is not on its whitelist, or is still being saved", async () => {
  const { address, clock } = await start();
  const steve = await PracticePlayer.join({ name: "Steve", ...address });
  await ask(steve, "/whitelist Steve");
  await ask(steve, "/saving 2");
  await steve.quit();

  await expect(PracticePlayer.join({ name: "Alex", ...address })).rejects.toThrow("whitelisted");
  await expect(PracticePlayer.join({ name: "Steve", ...address })).rejects.toThrow("being saved");
  await clock.advance(2_000);
  expect((await PracticePlayer.join({ name: "Steve", ...address })).server).toBe("hub-1");
});

test.each(["/hang 5", "/pack 5"])("after %s a join waits, and a ping does not", async (line) => {
  const { address, clock } = await start();
  await ask(await PracticePlayer.join({ name: "Steve", ...address }), line);
  const alex = new PracticePlayer({ name: "Alex", ...address });
  const startedAtMs = clock.monotonicMs();

  expect(await pingServer(address, 5_000)).toEqual({ online: 1, max: 2 });
  await expect.poll(() => clock.advance(500).then(() => alex.server), POLL).toBe("hub-1");
  expect(clock.monotonicMs() - startedAtMs).toBeGreaterThanOrEqual(5_000);
});
