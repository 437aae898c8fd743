// A switch and a kick that meet: each makes the proxy connect the player somewhere.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { useNetwork } from "../support/e2e.ts";

const CROWD = 60;
const ARENA = { hostname: "arena.example.net" };

const network = useNetwork({
  servers: {
    hub: { maxPlayers: CROWD },
    arena: { maxPlayers: CROWD, routing: { hostnames: [ARENA.hostname] } },
  },
});

test("players who ask for another server just as theirs dies all get there, once", async () => {
  const [arena, hub] = [network.serverOf("arena"), network.serverOf("hub")];
  const players = await network.joinCrowd(CROWD, ARENA);

  for (const [index, player] of players.entries()) {
    player.command("/server hub");
    if (index === CROWD / 2) network.signal(arena, "SIGKILL");
    // Spread out, so that the death finds a switch at each of its steps.
    if (index % 5 === 0) await sleep(1);
  }
  for (const player of players)
    await player.until(({ server, disconnect }) => server === hub || disconnect);
  for (const player of players) if (!player.disconnect) await network.sees(player);

  expect(players.flatMap(({ disconnects }) => disconnects)).toEqual([]);
  expect(players.map(({ joined }) => joined)).toEqual(players.map(() => [arena, hub]));
});
