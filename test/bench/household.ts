// How long the players of one address take to move, when the login rate limit lets in one at a time.
import assert from "node:assert/strict";
import type { LiveNetwork, ProxyKind } from "../support/live-network.ts";
import { landed } from "../support/player-steps.ts";
import { type Figure, onNetwork } from "./benchmark.ts";

const PLAYERS = 8;
/** Velocity's default. */
const LOGIN_RATE_LIMIT_MS = 3_000;
const WINDOW_SECONDS = 3.5;
const BOUND_SECONDS = 1.05 * (PLAYERS - 1) * WINDOW_SECONDS;

export async function household(proxy: ProxyKind): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const proxies of [1, 2, 4]) {
    const shape = {
      proxies,
      loginRateLimitMs: LOGIN_RATE_LIMIT_MS,
      transfer: { admission: "Windows" as const },
      servers: { hub: {} },
    };
    figures.push({
      what: `${PLAYERS} players on one address leave ${proxies} ${proxies > 1 ? "proxies" : "proxy"}`,
      measured: await onNetwork(proxy, shape, secondsToMove),
      bound: BOUND_SECONDS,
      unit: "s",
    });
  }
  return figures;
}

async function secondsToMove(network: LiveNetwork): Promise<number> {
  const players = await network.joinHousehold(PLAYERS);
  const counts = network.proxies().map((proxy) => proxy.players);
  assert.equal(new Set(counts).size, 1, `the proxies hold ${counts.join(", ")} players`);

  // With one proxy to land on, every transfer meets the same limiter.
  await network.roll({ proxies: 1 });
  await Promise.all(players.map(landed));
  await network.settled();

  const [receiver] = network.state.proxies.values();
  assert.equal(receiver.heard?.hello?.loginRateLimitMs, LOGIN_RATE_LIMIT_MS);
  for (const { name, server } of players) assert.ok(server, `${name} was disconnected`);

  const transfers = players.flatMap((player) => player.transfers);
  const firstSentAtMs = Math.min(...transfers.map(({ atMs }) => atMs));
  const lastLandedAtMs = Math.max(...transfers.map(({ landedAtMs }) => landedAtMs!));
  return (lastLandedAtMs - firstSentAtMs) / 1000;
}
