import { describe, expect, test } from "vitest";
import { Sim } from "./world/sim.ts";

const SEEDS = [1, 2, 3];

async function network(seed: number, strategy: string, replicas: number, maxPlayers: number) {
  const sim = await Sim.start({
    seed,
    servers: { hub: { replicas, maxPlayers, routing: { strategy } } },
  });
  sim.faults.messageLatencyMs = 40;
  return sim;
}

/** Resolves once each of them is in or has been turned away. */
async function burst(sim: Sim, size: number) {
  const crowd = Array.from({ length: size }, () => sim.dial());
  await sim.until(() => crowd.every(({ server, disconnect }) => server ?? disconnect));
  return crowd;
}

const refusals = (crowd) => crowd.flatMap(({ disconnect }) => disconnect ?? []);
const loads = (sim: Sim) => [...sim.servers.values()].map(({ players }) => players.size);

describe.each([
  ["Spread", 1, 200],
  ["Spread", 40, 5],
  ["Fill", 1, 200],
  ["Fill", 40, 5],
])("%s over %i servers of %i seats", (...shape) => {
  test.for(SEEDS)("200 joins at once fill every seat, with seed %i", async (seed) => {
    const sim = await network(seed, ...shape);

    const crowd = await burst(sim, 200);
    expect(refusals(crowd)).toEqual([]);
    expect(new Set(crowd.map(({ proxy }) => proxy)).size).toBe(2);

    const fullAtSeconds = sim.elapsedSeconds;
    expect(refusals(await burst(sim, 1))).toEqual(["usher.join.no-seat"]);
    expect(sim.elapsedSeconds - fullAtSeconds).toBeLessThan(1.5);

    // No proxy has heard yet of the seats that were given up through the other.
    const proxy = crowd[0].proxy;
    for (const player of crowd.filter((each) => each.proxy === proxy)) player.quit();
    expect(refusals(await burst(sim, 100))).toEqual([]);
  });

  test("of 230 joins at once, only 30 are turned away", async () => {
    const crowd = await burst(await network(4, ...shape), 230);
    expect(refusals(crowd)).toEqual(Array.from({ length: 30 }, () => "usher.join.no-seat"));
  });

  test("200 joins at once fill every seat with no coordinator", async () => {
    const sim = await network(5, ...shape);
    sim.services.crashCoordinator();
    await sim.pass(1);
    expect(refusals(await burst(sim, 200))).toEqual([]);
  });
});

test.for(SEEDS)("Spread shares out a burst evenly, with seed %i", async (seed) => {
  const sim = await network(seed, "Spread", 8, 200);
  await burst(sim, 200);
  expect(Math.max(...loads(sim)) - Math.min(...loads(sim))).toBeLessThanOrEqual(2);
});
