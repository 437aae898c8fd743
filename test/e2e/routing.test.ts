import { expect, test } from "vitest";
import { completionsOf } from "../support/completions.ts";
import { expectSoon, IS_VELOCITY, useNetwork } from "../support/e2e.ts";
import { ask, disconnected, switchTo } from "../support/player-steps.ts";

const ARENA = { hostname: "arena.example.net" };
const network = useNetwork({
  servers: {
    hub: { maxPlayers: 2 },
    arena: { maxPlayers: 1, routing: { hostnames: [ARENA.hostname] } },
    admins: { routing: { permission: "network.admin" } },
  },
});

test("a hostname leads to its group in any letter case, and any other to the fallback", async () => {
  const steve = await network.join("Steve", { hostname: "ARENA.Example.net." });
  const alex = await network.join("Alex", { hostname: "play.example.net" });

  expect(steve.joined).toEqual([network.serverOf("arena")]);
  expect(alex.joined).toEqual([network.serverOf("hub")]);
});

test("/server takes the name of a group, and says when the group is full", async () => {
  const steve = await network.join("Steve");
  const alex = await network.join("Alex");

  await switchTo(steve, "arena");

  expect(steve.server).toBe(network.serverOf("arena"));
  expect((await ask(alex, "/server arena")).text).toBe("arena has no free seat right now.");
  expect(alex.joined).toEqual([network.serverOf("hub")]);
});

test("/server guesses at a typo, and refuses a group that needs a permission", async () => {
  const steve = await network.join("Steve");

  expect((await ask(steve, "/server areba")).text).toBe(
    "There is no server or group called areba. Did you mean arena?",
  );
  expect((await ask(steve, "/server admins")).key).toBe("usher.connect.forbidden");
});

test("/server lists servers, and takes the name of one", async () => {
  const arena = network.serverOf("arena");
  const steve = await network.join("Steve");

  steve.command("/server");
  await steve.until(({ chat }) => chat.some(({ text }) => text.includes(arena)));
  await switchTo(steve, arena);

  expect(steve.server).toBe(arena);
});

test.runIf(IS_VELOCITY)("Tab completes the groups and servers that a player may join", async () => {
  expect(await completionsOf("/server a", network.address)).toEqual([
    "arena",
    network.serverOf("arena"),
  ]);
});

test("with no seat anywhere, a player is told so", async () => {
  await network.join("Player1", ARENA);
  await network.join("Player2", ARENA);
  await network.join("Player3", ARENA);

  expect(await disconnected(network.dial("Player4", ARENA))).toMatchObject({
    key: "usher.join.no-seat",
    text: "No server has room for you right now. Try again shortly.",
  });
});

test("a kick reaches the player with its reason, and leads to no fallback", async () => {
  const steve = await network.join("Steve", ARENA);

  steve.command("/kick Banned for griefing");

  expect((await disconnected(steve)).text).toContain("Banned for griefing");
  expect(steve.joined).toEqual([network.serverOf("arena")]);
});

test("a player whose server is killed falls back, and can join its replacement", async () => {
  const [hub, arena] = [network.serverOf("hub"), network.serverOf("arena")];
  const steve = await network.join("Steve", ARENA);

  await network.kill(arena);
  await expectSoon(() => steve.joined).toEqual([arena, hub]);

  await network.settled();
  await switchTo(steve, "arena");
  expect(steve.server).toBe(network.serverOf("arena"));
});
