import { describe, expect, it } from "vitest";
import { Sim } from "./world/sim.ts";

const ONE_PLACE = { update: { maxConcurrentChangeovers: 1 } };
const SLOW = { image: "server:slow" };

function states(sim: Sim, ...groups: string[]) {
  return groups.map((group) => sim.changeover(group));
}

describe("the changeover budget", () => {
  it("lets groups through by name, and tells the rest who is ahead", async () => {
    const network = { update: { maxConcurrentChangeovers: 2 } };
    const sim = await Sim.start({ network, servers: { lobby: {}, survival: {} } });
    for (const group of ["survival", "lobby", "hub"]) {
      await sim.edit(group, SLOW);
      await sim.pass(0.1);
    }
    await sim.pass(5);

    expect(states(sim, "hub", "lobby", "survival")).toEqual(["Begun", "Begun", "Waiting"]);
    expect(sim.condition("survival", "Progressing")).toMatchObject({
      reason: "WaitingForChangeoverBudget",
      message: "waiting for a changeover place; changing over: hub, lobby",
    });
    const metrics = await sim.services.operator!.metrics.registry.metrics();
    expect(metrics).toContain(
      'usher_network_changeovers_in_flight{namespace="minecraft",network="main"} 2',
    );
    expect(metrics).toContain(
      'usher_network_changeovers_waiting{namespace="minecraft",network="main"} 1',
    );

    await sim.pass(150);
    expect(sim.phases("survival")).toEqual(["new Ready"]);
  });

  it("never displaces a group halfway, even for an earlier stage", async () => {
    const sim = await Sim.start({ network: ONE_PLACE, edge: { changeoverStage: -10 } });
    await sim.edit("hub", SLOW);
    await sim.pass(10);
    await sim.edit("edge", { image: "proxy:2" });
    await sim.pass(10);
    expect(states(sim, "hub", "edge")).toEqual(["Begun", "Waiting"]);
    expect(sim.condition("edge", "ChangingOver")?.reason).toBe("WaitingForChangeoverBudget");
  });

  it("gives the last place to one group only, wherever the operator crashes", async () => {
    for (let writes = 1; writes <= 12; writes++) {
      const sim = await Sim.start({ network: ONE_PLACE, servers: { arena: {} } });
      let left = writes;
      sim.afterWrite = () => {
        if (--left !== 0) return;
        sim.services.crashOperator();
        sim.services.startOperator();
      };
      await sim.edit("main", { defaults: { env: [{ name: "TZ", value: "UTC" }] } });
      let most = 0;
      await sim.clock.advance(60_000, () => {
        most = Math.max(
          most,
          states(sim, "arena", "edge", "hub").filter((state) => state === "Begun").length,
        );
      });
      expect([most, sim.phases("hub")]).toEqual([1, ["new Ready"]]);
    }
  });

  it("lets a waiting group scale, which makes it Begun even over the cap", async () => {
    const hub = { maxPlayers: 2, scaling: { minReplicas: 1, maxReplicas: 5, spareSlots: 1 } };
    const sim = await Sim.start({ network: ONE_PLACE, servers: { arena: {}, hub } });
    await sim.edit("arena", SLOW);
    await sim.edit("hub", SLOW);
    await sim.pass(5);
    expect(states(sim, "arena", "hub")).toEqual(["Begun", "Waiting"]);

    await sim.joinMany(2);
    expect(states(sim, "arena", "hub")).toEqual(["Begun", "Begun"]);
    expect(sim.phases("hub")).toEqual(["old Ready", "new Starting"]);
  });
});

describe("stages", () => {
  const STAGED = { edge: { changeoverStage: -10 }, servers: { arena: {} } };

  it("hold later groups back with no budget set, and one stage goes together", async () => {
    const sim = await Sim.start(STAGED);
    // The earlier stage comes last in the manifest.
    for (const group of ["hub", "arena", "edge"]) {
      await sim.edit(group, SLOW);
      await sim.pass(0.1);
    }
    await sim.pass(30);
    expect(states(sim, "edge", "arena", "hub")).toEqual(["Begun", "Waiting", "Waiting"]);
    expect(sim.condition("hub", "Progressing")).toMatchObject({
      reason: "WaitingForEarlierStage",
      message: "waiting for stage -10: edge",
    });

    await sim.pass(40);
    expect(states(sim, "arena", "hub")).toEqual(["Begun", "Begun"]);
  });

  it("are not held by a Deferred group, which stays so when a new pod dies", async () => {
    const sim = await Sim.start({ ...STAGED, network: ONE_PLACE });
    await sim.join();
    await sim.edit("main", { defaults: { env: [{ name: "TZ", value: "UTC" }] } });
    await sim.settle();
    expect(states(sim, "edge", "arena", "hub")).toEqual(["Deferred", undefined, "Deferred"]);
    expect(sim.condition("edge", "Reconciling")?.status).toBe("False");

    sim.crash(sim.edge().at(-1)!.name);
    sim.crash(sim.serversOf("hub").at(-1)!.name);
    await sim.pass(1);
    expect(states(sim, "edge", "hub")).toEqual(["Deferred", "Deferred"]);
  });

  it.each([
    ["failing", { image: "broken" }],
    ["paused", { image: "server:2", update: { paused: true } }],
    ["not accepted", { configOverlay: { name: "missing" } }],
    [
      "at its ceiling",
      { image: "server:2", replicas: null, scaling: { minReplicas: 1, maxReplicas: 1 } },
    ],
  ])("are not held by a group that is %s, and nor is a place", async (_, change) => {
    const sim = await Sim.start({
      network: ONE_PLACE,
      servers: { arena: { changeoverStage: -1 } },
    });
    await sim.edit("arena", change);
    await sim.edit("hub", { image: "server:2" });
    await sim.pass(30);
    expect([sim.phases("hub"), sim.changeover("arena")]).toEqual([["new Ready"], undefined]);
  });

  it("are held by a failing group with haltOnFailure, until it is fixed", async () => {
    const sim = await Sim.start({ ...STAGED, network: { update: { haltOnFailure: true } } });
    await sim.edit("edge", { image: "broken" });
    await sim.edit("hub", { image: "server:2" });
    await sim.pass(600);
    expect(sim.condition("hub", "Progressing")?.message).toBe("waiting for stage -10: edge");

    await sim.edit("edge", { image: "proxy:2" });
    await sim.settle();
    expect(sim.phases("hub")).toEqual(["new Ready"]);
  });
});
