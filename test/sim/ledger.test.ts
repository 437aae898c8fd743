import { describe, expect, it } from "vitest";
import { roll, startWith } from "./world/transfer-steps.ts";

describe("the ledger", () => {
  it("waits while the front end still sends logins to a leaving proxy", async () => {
    const sim = await startWith(
      { forceAfterSeconds: 0 },
      { edge: { replicas: 1 }, servers: { hub: { maxPlayers: 100 } } },
    );
    await sim.join();
    sim.faults.frontEndLagMs = 60_000;
    await roll(sim);
    for (let i = 0; i < 60; i++) {
      sim.dial();
      await sim.pass(1);
    }
    expect(sim.condition("edge", "Transferring")?.reason).toBe("FrontEndStillRouting");
    expect(sim.ledger()).toEqual([]);

    await sim.settle();
    expect(new Set(sim.ledger().map(({ outcome }) => outcome))).toEqual(new Set(["landed"]));
  });

  it("records a client that stays as ignored, and never tries it again", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const player = await sim.join({ client: "ignores transfers" });
    await roll(sim);
    await sim.pass(300);
    expect(sim.ledger()).toMatchObject([{ outcome: "ignored" }]);
    expect(player.transfers).toHaveLength(1);
  });

  it("records a player who comes back to a leaving proxy as bounced", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    await sim.join();
    sim.faults.frontEndLagMs = 60_000;
    // Or the proxy could refuse them as already connected.
    sim.faults.quitLagMs = 2;
    await roll(sim);
    await sim.pass(5);
    expect(sim.ledger()).toMatchObject([{ outcome: "bounced" }]);
  });

  it("records a player whose server went away meanwhile as rerouted", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const player = await sim.join({ to: "arena" });
    const arena = player.server!;
    await roll(sim);
    await sim.clock.advance(
      10_000,
      () => player.inTransit && sim.servers.has(arena) && sim.crash(arena),
    );
    expect(sim.ledger()).toMatchObject([
      { outcome: "rerouted", reason: expect.stringContaining(`arrived on ${player.server}`) },
    ]);
  });

  it("holds the seat of a player who is not seen again for a minute, and then names them", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 }, { edge: { replicas: 1 } });
    const player = await sim.join();
    const hub = player.server!;
    await roll(sim);
    sim.frontEnd.broken = true;

    await sim.pass(60);
    expect(sim.ledger()).toMatchObject([{ outcome: null }]);
    expect(sim.server(hub)?.status?.players).toBe(1);
    expect(sim.phases("edge")).toContain("old Draining");

    await sim.pass(10);
    expect(sim.ledger()).toMatchObject([{ outcome: "lost" }]);
    expect(sim.events("PlayerLost")[0]?.message).toContain("Player1");
    expect(sim.phases("edge")).toEqual(["new Ready"]);
  });

  it("names a player who was lost while the operator was away, once it is back", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    await sim.join();
    await roll(sim);
    sim.frontEnd.broken = true;
    sim.services.crashOperator();
    await sim.pass(120);

    sim.faults.conflictRate = 0.5;
    sim.services.startOperator();
    await sim.pass(60);
    expect(sim.events("PlayerLost")).toHaveLength(1);
  });

  it("counts each player once at every moment of a roll", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    await sim.joinMany(10);
    await roll(sim);
    const counts = new Set<number>();
    await sim.clock.advance(10_000, () =>
      counts.add(sim.services.coordinator!.players(sim.namespace).length),
    );
    expect(counts).toEqual(new Set([10]));
    expect(sim.ledger()).toHaveLength(10);
  });
});
