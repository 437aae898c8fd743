// Releases that are neither proven nor rejected when something else happens.
import { describe, expect, it } from "vitest";
import { disconnected, imagesOf, MOVING, release, stageOf, startWith, TRANSFERS } from "./steps.ts";

describe("a release that dropped its only player", () => {
  it("stays on probation through a restart of the coordinator, and for as long as it takes", async () => {
    const { sim } = await startWith(1, { hub: MOVING });
    await release(sim, "kicks");
    await sim.pass(30);
    sim.services.crashCoordinator();
    sim.services.startCoordinator();
    await sim.pass(1_000);
    expect(stageOf(sim, "hub")).toBe("Probation");
    expect(disconnected(sim)).toEqual([]);
  });

  it("gives up no old server when that player leaves", async () => {
    const { sim, players } = await startWith(1, { hub: MOVING });
    await release(sim, "kicks");
    await sim.pass(30);
    players[0].quit();
    await sim.pass(60);
    expect(sim.phases("hub")).toEqual(["old Ready", "old Ready", "new Ready"]);
  });

  it("is never called good, nor gone back to", async () => {
    const { sim } = await startWith(0);
    await release(sim, "kicks");
    await sim.settle();
    await sim.join();
    await sim.pass(320);
    expect(stageOf(sim, "hub")).toBe("Watched");

    await release(sim, "refuses");
    await sim.settle();
    await sim.joinMany(2);
    await sim.settle();
    expect(imagesOf(sim, "hub")).toEqual(["server:1", "server:1"]);
  });
});

describe("a second edit during probation", () => {
  it.each(["server:3", "kicks:2", "broken:1"])(
    "to %s sends nobody to the servers of the first",
    async (image) => {
      const { sim } = await startWith(12);
      await release(sim, "kicks");
      await sim.join();
      await sim.pass(6);
      await sim.edit("hub", { image });
      for (let wave = 0; wave < 3; wave++) {
        await sim.pass(4);
        await sim.joinMany(4);
      }
      await sim.pass(30);
      expect(disconnected(sim)).toEqual([]);
    },
  );

  it("transfers nobody else while the old proxies are called back one by one", async () => {
    const { sim, players } = await startWith(20, { edge: TRANSFERS });
    const moved = () => players.filter(({ transfers }) => transfers.length > 0);
    await sim.edit("edge", { image: "proxy:2" });
    await sim.until(() => moved().length === 3);
    await sim.pass(1);
    sim.faults.writeLatencyMs = 500;
    await sim.edit("edge", { image: "broken:1" });
    await sim.pass(60);
    expect(moved()).toHaveLength(3);
  });

  it("moves nobody else to the proxies of the first", async () => {
    const { sim } = await startWith(20, { edge: TRANSFERS });
    await sim.edit("edge", { image: "kicks" });
    await sim.until(() => disconnected(sim).length > 0);
    await sim.edit("edge", { image: "broken:1" });
    await sim.pass(120);
    await sim.joinMany(6);
    await sim.pass(30);
    expect(disconnected(sim).length).toBeLessThanOrEqual(3);
  });
});

describe("a secret rotation", () => {
  it("does not carry an untried release to everyone", async () => {
    const { sim } = await startWith(12, { hub: MOVING, edge: TRANSFERS });
    await sim.edit("hub", { image: "kicks" });
    await sim.command({ verb: "rotateSecret" });
    await sim.pass(200);
    expect(disconnected(sim)).toEqual([]);
  });
});
