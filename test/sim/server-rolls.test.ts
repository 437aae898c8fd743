import { describe, expect, it } from "vitest";
import { Sim } from "./world/sim.ts";

/** Rolls the hub to its end, and returns the extremes that it went through. */
async function watchRoll(sim: Sim, change: object) {
  const seen = { leaving: 0, starting: 0, size: 0, fewestReady: Infinity };
  await sim.edit("hub", change);
  await sim.clock.advance(900_000, () => {
    const count = (...phases: string[]) =>
      sim.serversOf("hub").filter(({ phase }) => phases.includes(phase)).length;
    if (!sim.serversOf("hub").some(({ stale }) => stale)) return;
    seen.leaving = Math.max(seen.leaving, count("Retiring", "Draining", "Terminating"));
    seen.starting = Math.max(seen.starting, count("Pending", "Starting"));
    seen.size = Math.max(seen.size, count("Pending", "Starting", "Ready"));
    seen.fewestReady = Math.min(seen.fewestReady, count("Ready"));
  });
  return seen;
}

const times = (count: number, phase: string) => Array.from({ length: count }, () => phase);

describe("a server is stale", () => {
  it("when a Network default or an overlay's contents change", async () => {
    const configMaps = { tuning: { "server.properties": "view-distance=8" } };
    const sim = await Sim.start({
      configMaps,
      servers: { hub: { configOverlay: { name: "tuning" } } },
    });
    const names = new Set([sim.serversOf("hub")[0]!.name]);

    await sim.edit("main", { defaults: { env: [{ name: "TZ", value: "UTC" }] } });
    await sim.settle();
    names.add(sim.serversOf("hub")[0]!.name);
    await sim.setConfigMap("tuning", { "server.properties": "view-distance=12" });
    await sim.settle();
    expect(names.add(sim.serversOf("hub")[0]!.name).size).toBe(3);
  });

  it("but not for a change of size, update policy or routing", async () => {
    const sim = await Sim.start();
    await sim.edit("hub", {
      replicas: 2,
      update: { maxSurge: 3 },
      routing: { strategy: "Fill" },
      changeoverStage: 4,
    });
    await sim.pass(1);
    expect(sim.phases("hub")).toEqual(["new Ready", "new Starting"]);
  });
});

describe("RollingUpdate", () => {
  it("retires nothing until a new server is Ready, and then the empty one first", async () => {
    const sim = await Sim.start({ servers: { hub: { replicas: 2 } } });
    const player = await sim.join({ to: sim.serversOf("hub")[0]!.name });

    await sim.edit("hub", { image: "server:slow" });
    await sim.pass(59);
    expect(sim.phases("hub")).toEqual(["old Ready", "old Ready", "new Starting"]);
    await sim.pass(3);
    expect(sim.phases("hub")).toEqual(["old Ready", "old Terminating", "new Ready"]);

    await sim.pass(120);
    expect(sim.phases("hub")).toEqual(["old Retiring", "new Ready", "new Ready"]);
    expect([player.joined.at(-1), sim.changeover("hub")]).toEqual([
      sim.serversOf("hub")[0]!.name,
      "Deferred",
    ]);
  });

  it("counts a Retiring server against maxUnavailable for as long as its players stay", async () => {
    const sim = await Sim.start({ servers: { hub: { replicas: 2 } } });
    for (const { name } of sim.serversOf("hub")) await sim.join({ to: name });
    await sim.edit("hub", { image: "server:2" });
    await sim.pass(3600);
    expect(sim.phases("hub").toSorted()).toEqual(["new Ready", "old Ready", "old Retiring"]);
    expect(sim.condition("hub", "Progressing")?.reason).toBe("WaitingForPlayers");
  });

  it("keeps to maxUnavailable and maxSurge when servers start slowly", async () => {
    const sim = await Sim.start({
      servers: { hub: { replicas: 6, update: { maxUnavailable: 2, maxSurge: 1 } } },
    });
    expect(await watchRoll(sim, { image: "server:slow" })).toEqual({
      leaving: 2,
      starting: 1,
      size: 7,
      fewestReady: 4,
    });
    expect(sim.phases("hub")).toEqual(times(6, "new Ready"));
  });

  it("rounds a percentage up for surge, and down for unavailable", async () => {
    const update = { maxUnavailable: "39%", maxSurge: "11%" };
    const sim = await Sim.start({ servers: { hub: { replicas: 10, update } } });
    expect(await watchRoll(sim, { image: "server:slow" })).toMatchObject({
      leaving: 3,
      starting: 2,
    });
  });

  it("builds an extra server first where minAvailable needs one", async () => {
    const sim = await Sim.start({
      servers: { hub: { replicas: 3, update: { minAvailable: 3, maxUnavailable: 3 } } },
    });
    expect(await watchRoll(sim, { image: "server:slow" })).toMatchObject({
      fewestReady: 3,
      size: 4,
    });
    expect(sim.phases("hub")).toEqual(times(3, "new Ready"));
  });

  it("says so when the ceiling leaves no room for that extra", async () => {
    const hub = { scaling: { minReplicas: 2, maxReplicas: 3 }, update: { minAvailable: 2 } };
    const sim = await Sim.start({ servers: { hub } });
    for (const { name } of sim.serversOf("hub")) await sim.door(name, "Closed");
    await sim.edit("hub", { image: "server:2" });
    await sim.settle();
    expect(sim.condition("hub", "Progressing")?.reason).toBe("WaitingForMinAvailable");
    expect(sim.condition("hub", "ScalingLimited")?.status).toBe("True");
  });

  it("brings the retired servers back, with no hold, when the edit is reverted", async () => {
    const sim = await Sim.start();
    const { server: name } = await sim.join();
    await sim.edit("hub", { image: "server:2" });
    await sim.settle();

    await sim.edit("hub", { image: "server:1" });
    await sim.settle();
    expect(sim.serversOf("hub")).toEqual([{ name, phase: "Ready", stale: false }]);
    expect(sim.server(name!)?.spec.hold).toBe(false);
  });

  it("retires nothing more while it is paused", async () => {
    const sim = await Sim.start({ servers: { hub: { replicas: 2 } } });
    await sim.edit("hub", { image: "server:slow" });
    await sim.pass(10);
    await sim.edit("hub", { update: { paused: true } });
    await sim.pass(600);
    expect(sim.phases("hub")).toEqual(["old Ready", "old Ready", "new Ready"]);
    expect([sim.changeover("hub"), sim.condition("hub", "Progressing")?.reason]).toEqual([
      undefined,
      "Paused",
    ]);

    await sim.edit("hub", { update: { paused: false } });
    await sim.pass(300);
    expect(sim.phases("hub")).toEqual(["new Ready", "new Ready"]);
  });

  it("survives a good, a broken and a fixed image on a cluster with room for one more pod", async () => {
    const sim = await Sim.start({
      servers: { hub: { replicas: 3, startup: { timeoutSeconds: 90 } } },
    });
    sim.nodes.setCapacity(sim.nodes.used + 1);
    await sim.edit("hub", { image: "server:slow" });
    await sim.pass(70);
    await sim.edit("hub", { image: "server:hangs" });
    await sim.pass(300);
    expect(
      sim.phases("hub").filter((phase) => phase === "old Ready").length,
    ).toBeGreaterThanOrEqual(2);
    expect(sim.condition("hub", "BackingOff")?.message).toMatch(/^not Ready in 90 s/);

    await sim.edit("hub", { image: "server:fixed" });
    await sim.settle();
    expect(sim.phases("hub").filter((phase) => !phase.endsWith("Failed"))).toEqual(
      times(3, "new Ready"),
    );
  });
});

describe("WhenEmpty", () => {
  it("starts one new server, and leaves each occupied one joinable until it is idle", async () => {
    const sim = await Sim.start({
      servers: { hub: { replicas: 2, update: { strategy: "WhenEmpty" } } },
    });
    const old = sim.serversOf("hub")[0]!.name;
    const player = await sim.join({ to: old });

    await sim.edit("hub", { image: "server:2" });
    await sim.settle();
    expect([sim.phases("hub"), sim.changeover("hub")]).toEqual([
      ["old Ready", "new Ready"],
      "Deferred",
    ]);
    const friend = await sim.join({ to: old });

    player.quit();
    friend.quit();
    await sim.settle();
    expect([sim.phases("hub"), sim.changeover("hub")]).toEqual([
      ["new Ready", "new Ready"],
      undefined,
    ]);
  });
});

describe("Recreate", () => {
  it("retires every stale server at once, and they keep their players", async () => {
    const sim = await Sim.start({
      servers: { hub: { replicas: 2, update: { strategy: "Recreate" } } },
    });
    const players = await sim.joinMany(2);
    await sim.edit("hub", { image: "server:slow" });
    await sim.pass(2);
    expect(sim.phases("hub")).toEqual([
      "old Retiring",
      "old Retiring",
      "new Starting",
      "new Starting",
    ]);
    expect(players.map(({ joined }) => joined.length)).toEqual([1, 1]);
  });
});
