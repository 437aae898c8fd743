import { expect, test } from "vitest";
import { useNetwork } from "../support/e2e.ts";
import { landed, warningsOf } from "../support/player-steps.ts";

const loginRateLimitMs = 1_000;
const network = useNetwork({
  proxies: 2,
  loginRateLimitMs,
  transfer: { admission: "Windows" },
  servers: { hub: {} },
});

test("a household split over two leaving proxies moves a window apart, and nobody is refused", async () => {
  const household = await network.joinHousehold(4);
  expect(network.proxies().map(({ players }) => players)).toEqual([2, 2]);

  // With one proxy to land on, every transfer meets the same limiter.
  const old = await network.roll({ proxies: 1 });
  await Promise.all(household.map(landed));
  await network.settled();

  for (const player of household) {
    expect(player).toMatchObject({ server: network.serverOf("hub"), disconnect: undefined });
    expect(warningsOf(player)).toHaveLength(1);
  }
  const sentAtMs = household.map(({ transfers }) => transfers[0].atMs).toSorted((a, b) => a - b);
  const gapsMs = sentAtMs.slice(1).map((atMs, index) => atMs - sentAtMs[index]);
  expect(Math.min(...gapsMs)).toBeGreaterThan(loginRateLimitMs);
  expect(network.transfersFrom(...old)).toMatchObject(household.map(() => ({ outcome: "landed" })));
});
