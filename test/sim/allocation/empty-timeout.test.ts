import { describe, expect, it } from "vitest";
import { start, startMatch } from "../world/allocation-steps.ts";
import type { Sim } from "../world/sim.ts";
import { phaseOf } from "../world/world-steps.ts";

const TIMED = { emptyTimeoutSeconds: 100 };
const ISLANDS = { type: "OnDemand", maxInstances: 1, storage: { size: "1Gi" } };
const stateOf = (sim: Sim) => sim.allocation("match")?.status?.state;

describe("an allocation that everyone has left", () => {
  it.each([{}, { emptyTimeoutSeconds: 0 }])("waits for ever under %j", async (request) => {
    const sim = await start();
    const { player, server } = await startMatch(sim, request);
    player.switchTo("hub");
    await sim.pass(3600);
    player.switchTo("arena");
    await sim.pass(1);
    expect(player.server).toBe(server);
  });

  it("ends at its time, which a restart of both services does not put off", async () => {
    const sim = await start();
    const { player, server } = await startMatch(sim, TIMED);
    player.quit();
    await sim.pass(50);
    sim.services.crashCoordinator();
    sim.services.crashOperator();
    sim.services.startCoordinator();
    sim.services.startOperator();
    await sim.pass(45);
    expect(stateOf(sim)).toBe("Allocated");
    await sim.pass(15);
    expect(sim.allocation("match")?.status).toMatchObject({ state: "Ended", reason: "Empty" });
    expect(sim.servers.has(server)).toBe(false);
  });

  it("gets the whole time again when a guest comes back", async () => {
    const sim = await start();
    const { player, server } = await startMatch(sim, TIMED);
    for (let round = 0; round < 3; round++) {
      player.switchTo("hub");
      await sim.pass(90);
      player.switchTo("arena");
      await sim.pass(5);
      expect(player.server).toBe(server);
    }
    await sim.pass(600);
    expect([player.server, stateOf(sim)]).toEqual([server, "Allocated"]);
  });

  it("keeps a guest who came back while the coordinator was away", async () => {
    const sim = await start();
    const { player, server } = await startMatch(sim, TIMED);
    player.switchTo("hub");
    await sim.pass(50);
    sim.services.crashCoordinator();
    player.switchTo("arena");
    await sim.pass(200);
    sim.services.startCoordinator();
    await sim.pass(200);
    expect([player.server, stateOf(sim)]).toEqual([server, "Allocated"]);
  });

  it("ends although its world has fallen asleep, and the files stay", async () => {
    const sim = await start({ ...ISLANDS, idle: { stopAfterSeconds: 20 } });
    const { player, server } = await startMatch(sim, { ...TIMED, key: "alex" });
    player.quit();
    await sim.pass(90);
    expect([phaseOf(sim, server), stateOf(sim)]).toEqual(["Sleeping", "Allocated"]);
    await sim.pass(20);
    expect([sim.server(server), stateOf(sim)]).toEqual([undefined, "Ended"]);
    expect(sim.store.all("PersistentVolumeClaim")).toHaveLength(1);
  });

  it("is not one whose players wait for its world through maintenance", async () => {
    const sim = await start(ISLANDS);
    const { player, server } = await startMatch(sim, { ...TIMED, key: "alex" });
    await sim.maintainers.submitJob(server, 300);
    await sim.pass(500);
    expect([player.joined.length, player.server, stateOf(sim)]).toEqual([4, server, "Allocated"]);
  });
});
