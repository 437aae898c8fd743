import { describe, expect, it } from "vitest";
import type { SimPlayer } from "./world/player.ts";
import { HOME, roll, startWith } from "./world/transfer-steps.ts";

const withWindows: typeof startWith = (transfer, setup) =>
  startWith({ ...transfer, admission: "Windows" }, setup);

describe("windows", () => {
  it.each([1, 2, 4])(
    "move a household split over %i proxies one window apart, and no slower",
    async (replicas) => {
      const sim = await withWindows({ forceAfterSeconds: 0 }, { edge: { replicas } });
      const household = await sim.joinMany(20, { address: HOME });
      await roll(sim);
      await sim.pass(10);
      expect(sim.condition("edge", "Transferring")?.reason).toBe("SharedAddress");
      await sim.settle();

      const times = household.map(({ transfers }) => transfers[0]!.atMs).toSorted((a, b) => a - b);
      const gaps = times.slice(1).map((atMs, index) => atMs - times[index]!);
      expect(Math.min(...gaps)).toBeGreaterThanOrEqual(3500);
      expect(Math.max(...gaps)).toBeLessThan(3600);
    },
  );

  it("follow the limit that the receivers really run with", async () => {
    const configMaps = { strict: { "velocity.toml": "[advanced]\nlogin-ratelimit = 8000" } };
    const sim = await withWindows({ forceAfterSeconds: 0 }, { configMaps });
    const household = await sim.joinMany(2, { address: HOME });
    await roll(sim, { configOverlay: { name: "strict" } });
    await sim.settle();
    expect(
      Math.abs(household[0]!.transfers[0]!.atMs - household[1]!.transfers[0]!.atMs),
    ).toBeGreaterThanOrEqual(8500);
  });

  it("never make one address wait for another", async () => {
    const sim = await withWindows({ forceAfterSeconds: 0 });
    await sim.joinMany(4, { address: HOME });
    const alone = await sim.join();
    const beganMs = await roll(sim);
    await sim.settle();
    expect(alone.transfers[0]!.atMs - beganMs).toBeLessThan(4500);
  });

  it("start again when a housemate joins", async () => {
    const sim = await withWindows({ forceAfterSeconds: 10 });
    const player = await sim.join({ address: HOME });
    await roll(sim);
    await sim.pass(9);
    sim.dial({ address: HOME });
    const joinedAtMs = sim.clock.nowMs();
    await sim.settle();
    expect(player.transfers[0]!.atMs - joinedAtMs).toBeGreaterThanOrEqual(3500);
  });

  it("say so when other logins leave an address none for a minute", async () => {
    const sim = await withWindows(
      { forceAfterSeconds: 0 },
      { servers: { hub: { maxPlayers: 100 } } },
    );
    const player = await sim.join({ address: HOME });
    await roll(sim);
    for (let i = 0; i < 22; i++) {
      sim.dial({ address: HOME });
      await sim.pass(3.2);
    }
    expect(player.transfers).toEqual([]);
    expect(sim.condition("edge", "Transferring")?.reason).toBe("SharedAddress");
  });
});

describe("Announced admission, the default,", () => {
  const ROOMY = { servers: { hub: { maxPlayers: 100 } } };

  it("moves thirty players of one address with no window", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 }, ROOMY);
    await sim.joinMany(30, { address: HOME });
    await roll(sim);
    await sim.pass(6);
    expect(sim.ledger().filter(({ outcome }) => outcome === "landed")).toHaveLength(30);
  });

  it("gives the front end time to learn of the only receiver", async () => {
    const sim = await startWith({}, { edge: { replicas: 1, image: "slow" } });
    await sim.pass(60);
    const player = await sim.join();
    sim.faults.frontEndLagMs = 1_500;
    await sim.remove("Pod", player.proxy);
    await sim.pass(90);
    expect(sim.ledger()).toMatchObject([{ outcome: "landed" }]);
  });

  it.each([
    ["between a transfer and its landing", (player: SimPlayer) => player.transfers.length > 0],
    ["just after a landing", (player: SimPlayer) => player.joined.length > 1],
  ])("loses neither when a housemate joins %s", async (_, isTime) => {
    const sim = await startWith({ forceAfterSeconds: 10 }, { edge: { replicas: 1 } });
    const player = await sim.join({ address: HOME });
    await roll(sim);
    await sim.until(() => isTime(player), 60, 0.001);
    const housemate = sim.dial({ address: HOME });
    await sim.settle();
    const playing = { server: expect.stringMatching(/^hub-/), disconnect: undefined };
    expect([player, housemate]).toMatchObject([playing, playing]);
  });

  it("limits every other login as before", async () => {
    const sim = await startWith({}, { edge: { replicas: 1 } });
    const burst = [
      sim.dial({ address: HOME }),
      sim.dial({ address: HOME }),
      sim.dial({ address: HOME }),
    ];
    await sim.pass(1);
    expect(burst.filter(({ server }) => server)).toHaveLength(1);
  });

  it("sends nobody whom a receiver has not acknowledged", async () => {
    const sim = await startWith({ forceAfterSeconds: 10 });
    const player = await sim.join();
    await roll(sim);
    await sim.pass(9);
    sim.proxies.get(sim.edge().at(-1)!.name)!.session.isolate();
    await sim.pass(15);
    expect(player.transfers).toEqual([]);
  });

  it("can be turned on and off under a household, and loses nobody", async () => {
    const sim = await withWindows({ forceAfterSeconds: 0 });
    const household = await sim.joinMany(6, { address: HOME });
    for (const admission of ["Announced", "Windows"]) {
      await roll(sim, { update: { transfer: { admission } } });
      await sim.settle();
    }
    expect(household.map(({ joined }) => joined.length)).toEqual([3, 3, 3, 3, 3, 3]);
  });
});
