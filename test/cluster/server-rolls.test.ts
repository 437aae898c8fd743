import { expect } from "vitest";
import { conditionOf } from "../../operator/decide/conditions.ts";
import { expectOnline, test } from "../support/control-plane/fixtures.ts";
import { expectSoon } from "../support/e2e.ts";

const image = "itzg/minecraft-server:java25";

test("a rolling update leaves an occupied server Retiring until its players leave", async ({
  network,
}) => {
  await network.start();
  const [player] = await network.joinPlayers(1);
  const old = player.server!;
  const phases = network.history(() => network.find("Server", old)?.status?.phase);

  // A drain would be over at once, but retiring is not draining.
  await network.apply({ servers: { hub: { image, drain: { timeoutSeconds: 0 } } } });
  await expectSoon(() => network.group("hub").status?.changeover).toBe("Deferred");
  expect(conditionOf(network.group("hub"), "Progressing")?.reason).toBe("WaitingForPlayers");

  const [newcomer] = await network.joinPlayers(1);
  expect(newcomer.server).not.toBe(old);
  expect(phases).toEqual(["Ready", "Retiring"]);
  expect(player.joined).toEqual([old]);
  await expectOnline([player]);

  await player.quit();
  await network.settled();
  expect(phases).toEqual(["Ready", "Retiring", "Terminating", undefined]);
  await expectOnline([newcomer]);
});

test("groups change over in the order of their stages, one at a time", async ({ network }) => {
  // By name alone, the arena would go first.
  const servers = { hub: { changeoverStage: -1 }, arena: {}, duels: {} };
  const update = { maxConcurrentChangeovers: 1 };
  await network.start({ network: { update }, servers, proxyGroup: { changeoverStage: 1 } });
  const players = await network.joinPlayers(2);
  const groups = () => network.all("ServerGroup");
  const holders = network.history(() =>
    groups()
      .filter(({ status }) => status?.changeover === "Begun")
      .map(({ metadata }) => metadata.name),
  );
  const waits = network.history(() => conditionOf(network.group("duels"), "Progressing")?.message);

  // One edit that every group inherits.
  const defaults = { env: [{ name: "TZ", value: "UTC" }] };
  await network.apply({ network: { update, defaults } });
  await expectSoon(() => holders.flat()).toEqual(["hub", "arena", "duels"]);
  await expectSoon(() => network.group("duels").status?.changeover).toBeUndefined();

  expect(Math.max(...holders.map(({ length }) => length))).toBe(1);
  expect(waits).toContain("waiting for stage -1: hub");
  expect(waits).toContain("waiting for a changeover place; changing over: arena");
  // The hub's players still hold its old server, and have held up nobody.
  expect(network.group("hub").status?.changeover).toBe("Deferred");
  await expectOnline(players);
});
