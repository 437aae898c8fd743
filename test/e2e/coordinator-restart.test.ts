import { expect, test } from "vitest";
import type { Destination, PracticePlayer } from "../../local/practice/player.ts";
import { useNetwork } from "../support/e2e.ts";
import { landed, switchTo, warningsOf } from "../support/player-steps.ts";
import { until } from "../support/until.ts";

const network = useNetwork({ proxies: 2 });

test("a coordinator that dies in the middle of a forced pass costs nobody their connection", async () => {
  // No client follows its transfer until the test says so, which holds the pass where it is.
  const told: string[] = [];
  const released = new Set<string>();
  const players: PracticePlayer[] = [];
  for (const name of ["Player1", "Player2", "Player3", "Player4", "Player5", "Player6"]) {
    const onTransfer = async (to: Destination) => {
      told.push(name);
      await until(`${name} to be let go`, () => released.has(name));
      return to;
    };
    players.push(await network.join(name, { onTransfer }));
  }
  await Promise.all(players.map((player) => switchTo(player, "arena")));
  const release = (name: string) => {
    released.add(name);
    return landed(players.find((player) => player.name === name)!);
  };

  const old = await network.roll({ transfer: { maxInFlight: 2 } });
  // The pace starts at one, and a landing earns the second.
  await until("the first transfer", () => told.length >= 1);
  await release(told[0]);
  await until("two more to be under way", () => told.length >= 3);
  // This cuts every connection without a goodbye, and the next coordinator has a new key.
  await network.local.stopCoordinator();
  expect(told.length).toBeLessThan(players.length);

  // One lands while there is no coordinator, and the other under the next one.
  await release(told[1]);
  await network.local.startCoordinator();
  await Promise.all(players.map(({ name }) => release(name)));
  await network.settled();

  for (const player of players) {
    expect(player).toMatchObject({ server: network.serverOf("arena"), disconnect: undefined });
    expect(player.transfers).toHaveLength(1);
    expect(warningsOf(player)).toHaveLength(1);
  }
  // The first ended in the ledger of the coordinator that died.
  expect(network.transfersFrom(...old)).toMatchObject(
    players.slice(1).map(() => ({ outcome: "landed" })),
  );
  expect(network.proxies().filter(({ name }) => old.includes(name))).toEqual([]);
});
