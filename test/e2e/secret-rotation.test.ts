import { expect, test } from "vitest";
import { conditionOf } from "../../operator/decide/conditions.ts";
import { expectSoon, useNetwork } from "../support/e2e.ts";
import { allLanded, switchTo } from "../support/player-steps.ts";

const network = useNetwork();

function rotating() {
  return conditionOf(network.local.store.all("Network")[0], "Rotating")?.status === "True";
}

test("rotating the forwarding secret moves everyone to a new server of their own group", async () => {
  const [oldHub, oldArena] = [network.serverOf("hub"), network.serverOf("arena")];
  const [steve, alex] = [await network.join("Steve"), await network.join("Alex")];
  await switchTo(alex, "arena");
  const [oldProxy] = network.proxies();

  await network.execute({ verb: "rotateSecret" });
  await expectSoon(rotating).toBe(true);
  await allLanded([steve, alex]);
  await expectSoon(rotating).toBe(false);
  await network.settled();

  const [hub, arena] = [network.serverOf("hub"), network.serverOf("arena")];
  expect(
    [...network.state.servers.keys()].filter((name) => [oldHub, oldArena].includes(name)),
  ).toEqual([]);
  expect(steve).toMatchObject({ joined: [oldHub, hub], disconnect: undefined });
  expect(alex).toMatchObject({ joined: [oldHub, oldArena, arena], disconnect: undefined });
  expect(network.transfersFrom(oldProxy.name)).toMatchObject([
    { outcome: "landed" },
    { outcome: "landed" },
  ]);
  expect((await network.join("Player1")).server).toBe(hub);
});
