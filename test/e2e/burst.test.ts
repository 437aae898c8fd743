import { expect, test } from "vitest";
import { useNetwork } from "../support/e2e.ts";
import { disconnected } from "../support/player-steps.ts";

// Under Fill both proxies begin with the same server, and so overbook it.
const network = useNetwork({
  proxies: 2,
  loginRateLimitMs: 3_000,
  servers: { hub: { replicas: 4, maxPlayers: 50, routing: { strategy: "Fill" } } },
});

test("200 players who join at once through two proxies fill 200 seats, and the next is told", async () => {
  const crowd = Array.from({ length: 200 }, (_, index) => network.dial(`Player${index + 1}`));

  await Promise.all(crowd.map((player) => player.until(({ server }) => server)));
  const seen = await Promise.all(crowd.map((player) => network.sees(player)));

  expect(new Set(seen.map(({ proxy }) => proxy)).size).toBe(2);
  expect((await disconnected(network.dial("Player201"))).key).toBe("usher.join.no-seat");
  expect(crowd.filter(({ disconnect }) => disconnect)).toEqual([]);
});
