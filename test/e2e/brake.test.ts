import { expect, test } from "vitest";
import { formatAddress } from "../../model/address.ts";
import { conditionOf } from "../../operator/decide/conditions.ts";
import { expectSoon, openFrontEnd, useNetwork } from "../support/e2e.ts";
import { PROXY_GROUP } from "../support/network-shape.ts";
import { allLanded } from "../support/player-steps.ts";

const network = useNetwork({ servers: { hub: { maxPlayers: 200 } } });

function group() {
  return network.local.store.find("ProxyGroup", network.local.namespace, PROXY_GROUP)!;
}

test("players who quit just as their turn comes do not pause the pass", async () => {
  const players = await network.joinCrowd(20);
  const quitters = new Set();
  // The cookie comes just before the transfer. The first five to get one quit there and then.
  for (const player of players) {
    const stop = player.onChange(() => {
      if (player.cookies.size === 0 || quitters.size === 5) return;
      stop();
      quitters.add(player);
      void player.quit();
    });
  }

  const old = await network.roll();
  await expectSoon(() => quitters.size).toBe(5);
  const others = players.filter((player) => !quitters.has(player));
  await allLanded(others);
  await network.settled();

  expect(network.transfersFrom(...old)).toMatchObject(others.map(() => ({ outcome: "landed" })));
  expect(group().status?.transferPause).toBeUndefined();
});

// The last test, since the ledger waits a minute for those who were lost.
test("a broken front end costs three players of 200, and resuming then moves the rest", async () => {
  let isBroken = true;
  const backends = () => (isBroken ? [] : [network.address]);
  const address = formatAddress(await openFrontEnd(backends, { proxyProtocol: false }));
  const players = await network.joinCrowd(200);

  await network.roll({ transfer: { address, maxPerSecond: 200 } });
  await expectSoon(() => conditionOf(group(), "Transferring")?.reason).toBe("Paused");

  const kept = players.filter(({ disconnect }) => !disconnect);
  expect(kept).toHaveLength(197);
  expect(kept.flatMap(({ transfers }) => transfers)).toEqual([]);

  isBroken = false;
  await network.execute({ verb: "resume", name: PROXY_GROUP });
  await allLanded(kept);

  expect(kept.filter(({ server }) => server === network.serverOf("hub"))).toHaveLength(197);
});
