import { describe, expect, it } from "vitest";
import { Sim } from "../world/sim.ts";
import {
  claimsOf,
  heard,
  journeyOf,
  PERSISTENT,
  phaseOf,
  podOf,
  start,
  startAsleep,
  untilPhase,
} from "../world/world-steps.ts";

describe("a roll of worlds", () => {
  it("goes one at a time, highest first, with no surge", async () => {
    const sim = await start({ replicas: 3 });
    await sim.edit("survival", { image: "server:2" });
    await untilPhase(sim, "Starting", "survival-2");
    expect(sim.phases("survival")).toEqual(["old Ready", "old Ready", "new Starting"]);
    await untilPhase(sim, "Starting", "survival-1");
    expect(sim.phases("survival")).toEqual(["old Ready", "new Starting", "new Ready"]);
    await sim.settle();
    expect(sim.phases("survival")).toEqual(["new Ready", "new Ready", "new Ready"]);
    expect(sim.changeover("survival")).toBeUndefined();
  });

  it("leaves an occupied one joinable until it is idle", async () => {
    const sim = await start();
    const first = await sim.join({ to: "survival" });
    await sim.edit("survival", { image: "server:2" });
    await sim.pass(3_600);
    const second = await sim.join({ to: "survival" });
    expect(sim.phases("survival")).toEqual(["old Ready"]);
    expect(sim.condition("survival", "Progressing")?.reason).toBe("WaitingForPlayers");

    first.quit();
    second.quit();
    await sim.settle();
    expect(sim.phases("survival")).toEqual(["new Ready"]);
  });

  it("warns, parks the players in the hub, and brings them back at maxStaleSeconds", async () => {
    const sim = await start({ update: { maxStaleSeconds: 60 } });
    const players = await sim.joinMany(3, { to: "survival" });
    await sim.edit("survival", { image: "server:2" });
    await sim.pass(58);
    expect(players[0].server).toBe("survival-0");
    expect(heard(players[0])).toEqual([
      "survival-0 restarts in 30 seconds. You will be brought back.",
      "survival-0 restarts in 5 seconds. You will be brought back.",
    ]);
    await sim.settle();
    for (const player of players)
      expect(journeyOf(player)).toEqual(["hub", "survival", "hub", "survival"]);
    expect(sim.phases("survival")).toEqual(["new Ready"]);
  });

  it("stops at a broken image, and goes on when it is fixed", async () => {
    const sim = await start({ replicas: 2 });
    await sim.edit("survival", { image: "broken" });
    await sim.pass(120);
    expect(sim.phases("survival")[0]).toBe("old Ready");
    await sim.edit("survival", { image: "server:2" });
    await sim.settle();
    expect(sim.phases("survival")).toEqual(["new Ready", "new Ready"]);
  });

  it("wakes nothing, and the next start is of the new spec", async () => {
    const sim = await startAsleep();
    await sim.edit("survival", { image: "server:2" });
    await sim.settle();
    expect([podOf(sim), sim.changeover("survival")]).toEqual([undefined, undefined]);
    await sim.command({ verb: "wake", name: "survival" });
    expect(sim.store.find("Pod", sim.namespace, "survival-0")?.spec.containers[0].image).toBe(
      "server:2",
    );
  });

  it("gates later stages until every ordinal is current", async () => {
    const sim = await start({ changeoverStage: -1 });
    const player = await sim.join({ to: "survival" });
    await sim.edit("main", { defaults: { env: [{ name: "N", value: "2" }] } });
    await sim.settle();
    expect(sim.condition("hub", "Progressing")?.reason).toBe("WaitingForEarlierStage");
    player.quit();
    await sim.settle();
    expect(sim.phases("hub")).toEqual(["new Ready"]);
  });

  it("takes no place of the budget", async () => {
    const sim = await start({}, { network: { update: { maxConcurrentChangeovers: 1 } } });
    await sim.join({ to: "survival" });
    await sim.edit("survival", { image: "server:2" });
    await sim.pass(5);
    await sim.edit("hub", { image: "server:2" });
    await sim.settle();
    expect([...sim.phases("survival"), ...sim.phases("hub")]).toEqual(["old Ready", "new Ready"]);
  });
});

describe("a world's players come back by themselves", () => {
  it.each([
    ["a crash", (sim: Sim) => sim.crash("survival-0")],
    ["its own /stop", (sim: Sim) => sim.crash("survival-0", 0)],
    ["a deleted pod", (sim: Sim) => sim.remove("Pod", "survival-0")],
    ["a deleted Server", (sim: Sim) => sim.remove("Server", "survival-0")],
    [
      "a cordon",
      (sim: Sim) =>
        sim.nodes.edit(sim.store.find("Pod", sim.namespace, "survival-0")!.spec.nodeName!, {
          unschedulable: true,
        }),
    ],
    ["a rotation of the secret", (sim: Sim) => sim.command({ verb: "rotateSecret" })],
  ])("after %s", async (_, happen: (sim: Sim) => unknown) => {
    const sim = await start({}, { edge: { update: { transfer: { forceAfterSeconds: 0 } } } });
    const player = await sim.join({ to: "survival" });
    const before = podOf(sim);
    await happen(sim);
    await sim.settle(45);
    expect([player.server, player.disconnect]).toEqual(["survival-0", undefined]);
    expect(podOf(sim)).not.toBe(before);
  });

  it("although both services restart while they wait", async () => {
    const sim = await start({ update: { maxStaleSeconds: 30 } });
    const player = await sim.join({ to: "survival" });
    await sim.edit("survival", { image: "slow" });
    await untilPhase(sim, "Starting");
    sim.services.crashCoordinator();
    sim.services.crashOperator();
    await sim.pass(20);
    sim.services.startOperator();
    sim.services.startCoordinator();
    await sim.settle(70);
    expect(player.server).toBe("survival-0");
  });

  it("unless they have gone on to another game", async () => {
    const sim = await start({ update: { maxStaleSeconds: 30 } }, { servers: { arena: {} } });
    const player = await sim.join({ to: "survival" });
    await sim.edit("survival", { image: "slow" });
    await untilPhase(sim, "Starting");
    player.switchTo("arena");
    await sim.settle(70);
    expect(player.server).toMatch(/^arena/);
    expect(heard(player).at(-1)).toBe("survival-0 is ready. Join it with /server survival-0.");
  });
});

describe("a claim", () => {
  it("outlives a scale-down and its group, and is used again", async () => {
    const sim = await start({ replicas: 2 });
    const claims = claimsOf(sim);
    expect(claims.map(({ metadata }) => metadata.name)).toEqual([
      "world-survival-0",
      "world-survival-1",
    ]);
    await sim.edit("survival", { replicas: 1 });
    await sim.settle();
    expect(sim.serversOf("survival").map(({ name }) => name)).toEqual(["survival-0"]);
    await sim.remove("ServerGroup", "survival");
    await sim.settle();
    expect(sim.serversOf("survival")).toEqual([]);

    await sim.add("ServerGroup", "survival", { ...PERSISTENT, replicas: 2 });
    await sim.settle();
    expect(phaseOf(sim, "survival-1")).toBe("Ready");
    expect(claimsOf(sim)).toEqual(claims);
  });

  it("grows with storage.size, which restarts nothing", async () => {
    const sim = await start();
    const before = podOf(sim);
    await sim.edit("survival", { storage: { size: "2Gi" } });
    await sim.settle();
    expect(claimsOf(sim)[0].spec.resources.requests.storage).toBe("2Gi");
    expect(podOf(sim)).toBe(before);
  });
});
