import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { OVERDUE_MS } from "../../coordinator/roster/ledger.ts";
import { Protocol } from "../../minecraft/packets.ts";
import { expectSoon, openFrontEnd, useNetwork } from "../support/e2e.ts";
import { IndependentClient } from "../support/independent-client.ts";
import { expectDiscreetLogs, logLinesOf, watchForSecrets } from "../support/logs.ts";
import { ask, landed, switchTo, warningsOf } from "../support/player-steps.ts";

const ARENA = { hostname: "arena.example.net" };
const network = useNetwork({
  servers: { hub: {}, arena: { routing: { hostnames: [ARENA.hostname] } } },
});

test("a player is warned once, and at the deadline transferred back to their own server", async () => {
  const arena = network.serverOf("arena");
  const steve = await network.join("Steve");
  await switchTo(steve, arena);

  const [old] = await network.roll({ transfer: { forceAfterSeconds: 2 } });
  const deadlineMs = network.proxy(old)!.drain!.startedAtMs + 2_000;
  await landed(steve);
  await network.settled();

  expect(steve.joined).toEqual([network.serverOf("hub"), arena, arena]);
  expect(steve.transfers[0].atMs).toBeGreaterThanOrEqual(deadlineMs);
  const [{ args }] = steve.chat;
  expect(args).toEqual([expect.stringMatching(/^[12]$/)]);
  expect(steve.chat).toEqual([
    { key: "usher.transfer.warning", args, text: `You will be reconnected in ${args[0]} seconds.` },
  ]);
  expect(network.logOf(old)).toContain(`usher: transferred 'Steve' (forced) toward '${arena}'`);
  expect(network.transfersFrom(old)).toMatchObject([
    { player: "Steve", kind: "forced", outcome: "landed", to: network.proxies()[0].name },
  ]);
  expect(network.proxy(old)).toBeUndefined();
});

test("a transfer names the host that was typed, and one id follows it through logs that hold no secret or address", async () => {
  const secrets = watchForSecrets(network);
  const address = "198.51.100.77";
  // A front end has added to the host.
  const hostname = "play.example.net///203.0.113.9///1700000000";
  const steve = await network.join("Steve", { claimAddress: address, hostname });
  const [old] = await network.roll();
  await landed(steve);
  await network.settled();

  expect(steve.transfers).toMatchObject([{ host: "play.example.net", port: network.address.port }]);
  const [{ id, to }] = network.transfersFrom(old);
  expect(
    logLinesOf(network).filter(({ transfer, level }) => transfer === id && level === "info"),
  ).toMatchObject([
    { msg: "transfer ordered", player: "Steve", from: old, server: steve.server },
    { msg: "transfer ended", outcome: "landed", to, durationMs: expect.any(Number) },
  ]);
  expect(network.logOf(old)).toContain(`usher: transfer ${id}: 'Steve' leaves`);
  expect(network.logOf(to!)).toContain(`usher: transfer ${id}: 'Steve' arrives`);

  const [cookie] = steve.cookies.values();
  expectDiscreetLogs(network, [...secrets(), cookie.toString()], address);
});

test("a player who changes server on a leaving proxy is transferred there, unwarned", async () => {
  const [hub, arena] = [network.serverOf("hub"), network.serverOf("arena")];
  const steve = await network.join("Steve");
  const [old] = await network.roll({ transfer: { forceAfterSeconds: 120 } });

  // A proxy that gets no answer in 250 ms makes the switch itself, as it may on a busy machine.
  let target = arena;
  for (target of [arena, hub, arena, hub, arena]) {
    await switchTo(steve, target);
    await network.sees(steve);
    if (steve.transfers.length > 0) break;
  }

  expect(steve).toMatchObject({ server: target, chat: [] });
  expect(network.transfersFrom(old)).toMatchObject([
    { player: "Steve", kind: "switch", server: target, outcome: "landed" },
  ]);
  await expectSoon(() => network.logOf(old)).toContain(
    `usher: transferred 'Steve' (switch) toward '${target}'`,
  );
});

test("a client that we did not write follows its transfer back to its own server", async () => {
  const arena = network.serverOf("arena");
  // That client sends no PROXY header, so a front end of its own adds one.
  const frontEnd = await openFrontEnd(() => [network.address], { proxyProtocol: true });
  const alex = await IndependentClient.join({ name: "Alex", ...frontEnd });
  await network.sees(alex);
  await switchTo(alex, arena);

  const [old] = await network.roll();
  await landed(alex);
  await network.settled();

  expect(alex).toMatchObject({ server: arena, disconnect: undefined });
  expect(warningsOf(alex)).toMatchObject([{ text: "You will be reconnected in 1 seconds." }]);
  expect(network.transfersFrom(old)).toMatchObject([{ player: "Alex", outcome: "landed" }]);
});

test("a closed door keeps players in and newcomers out, until it opens", async () => {
  const arena = network.serverOf("arena");
  const steve = await network.join("Steve", ARENA);
  const alex = await network.join("Alex");
  await network.door(arena, "Closed");

  const [old] = await network.roll();
  await landed(alex);
  await network.sees(alex);
  await expectSoon(() => network.proxy(old)?.staying).toEqual([
    { name: "Steve", server: arena, reason: "DoorClosed" },
  ]);
  expect(await ask(alex, `/server ${arena}`)).toMatchObject({ key: "usher.connect.closed" });
  expect(steve).toMatchObject({ server: arena, transfers: [], chat: [] });

  await network.door(arena, "Open");
  await landed(steve);
  await network.settled();

  expect(steve.joined).toEqual([arena, arena]);
  expect(warningsOf(steve)).toMatchObject([{ args: ["1"] }]);
});

test("a client too old to transfer stays while the others move, and its proxy waits", async () => {
  const hub = network.serverOf("hub");
  const steve = await network.join("Steve", { protocol: Protocol.v1_20_4 });
  const alex = await network.join("Alex");

  const [old] = await network.roll();
  await landed(alex);

  await expectSoon(() => network.proxy(old)).toMatchObject({
    phase: "Draining",
    staying: [{ name: "Steve", server: hub, reason: "TooOld" }],
  });
  expect((await ask(steve, "/whoami")).text).toContain("You are Steve");
  expect(warningsOf(steve)).toEqual([]);

  await steve.quit();
  await network.settled();

  expect(network.proxy(old)).toBeUndefined();
  expect(network.transfersFrom(old)).toMatchObject([{ player: "Alex", outcome: "landed" }]);
});

test("a transfer names transfer.address when that is set", async () => {
  const steve = await network.join("Steve", {
    hostname: "srv-target.example.net",
    onTransfer: () => network.address,
  });

  await network.roll({ transfer: { address: "play.example.net:25599" } });
  await landed(steve);

  expect(steve.transfers).toMatchObject([{ host: "play.example.net", port: 25_599 }]);
});

test("a client that ignores its transfer stays, and still falls back when its server dies", async () => {
  const steve = await network.join("Steve", { ...ARENA, ignoreTransfers: true });
  const [old] = await network.roll();
  await steve.until(({ transfers }) => transfers.length > 0);

  await sleep(OVERDUE_MS);
  await expectSoon(() => network.transfersFrom(old)).toMatchObject([{ outcome: "ignored" }]);
  await network.kill(network.serverOf("arena"));

  await steve.until(({ server }) => server === network.serverOf("hub"));
  expect(steve.transfers).toHaveLength(1);
});
