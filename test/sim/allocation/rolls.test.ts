import { describe, expect, it } from "vitest";
import {
  allocateMany,
  claimed,
  COLD,
  KEPT,
  nodeOf,
  start,
  startMatch,
} from "../world/allocation-steps.ts";
import { roll } from "../world/transfer-steps.ts";

const NEW_IMAGE = { image: "server:2" };

describe("the warm pool", () => {
  it("refills behind allocations up to the ceiling, and shrinks around them", async () => {
    const sim = await start({
      scaling: {
        minReplicas: 0,
        maxReplicas: 4,
        spareServers: 2,
        scaleDownStabilizationSeconds: 5,
      },
    });
    const servers = await allocateMany(sim, 3);
    await sim.settle();
    expect(sim.group("arena").status).toMatchObject({ replicas: 4, allocatedReplicas: 3 });
    expect(sim.condition("arena", "ScalingLimited")?.status).toBe("True");

    await sim.edit("arena", { scaling: { spareServers: 0, maxReplicas: 1 } });
    await sim.settle();
    expect(
      sim
        .serversOf("arena")
        .map(({ name }) => name)
        .toSorted(),
    ).toEqual(servers.toSorted());
  });
});

describe("a roll of servers", () => {
  it.each(["RollingUpdate", "WhenEmpty", "Recreate"])(
    "by %s leaves an idle allocated server alone, and holds up no later stage",
    async (strategy) => {
      const update = { strategy, maxStaleSeconds: strategy === "WhenEmpty" ? 0 : 10 };
      const sim = await start(
        { replicas: 2, update },
        { servers: { duel: { changeoverStage: 1 } } },
      );
      await sim.allocate(KEPT);
      await sim.edit("arena", NEW_IMAGE);
      await sim.edit("duel", NEW_IMAGE);
      await sim.settle(60);
      expect([sim.changeover("arena"), ...sim.phases("arena")]).toEqual([
        "Deferred",
        "old Ready",
        "new Ready",
      ]);
      expect(sim.phases("duel")).toEqual(["new Ready"]);
    },
  );

  it.each([7, 10])(
    "ends with %i of 10 allocated, and new allocations get the new version",
    async (count) => {
      const sim = await start({ replicas: 10 });
      await allocateMany(sim, 7);
      await sim.edit("arena", NEW_IMAGE);
      await sim.pass(1);
      await allocateMany(sim, count - 7);
      await sim.settle();
      expect(sim.changeover("arena")).toBe("Deferred");

      const old = sim.serversOf("arena").filter(({ stale }) => stale);
      expect(old.map(({ name }) => name)).toEqual(claimed(sim));
      for (const { name } of old) sim.crash(name, 0);
      await sim.pass(1);
      await allocateMany(sim, 10);
      await sim.settle();
      expect([sim.changeover("arena"), ...sim.phases("arena")]).toEqual([
        undefined,
        ...Array(10).fill("new Ready"),
      ]);
    },
  );

  it("never empties the warm pool, with 95% allocated and a slow image", async () => {
    const sim = await start({ replicas: 20, update: { maxUnavailable: "25%", maxSurge: "25%" } });
    const taken = await allocateMany(sim, 19);
    const warm = () =>
      sim
        .serversOf("arena")
        .filter(({ name, phase }) => phase === "Ready" && !taken.includes(name));
    let fewest = Infinity;
    sim.afterWrite = () => (fewest = Math.min(fewest, warm().length));
    await sim.edit("arena", { image: "slow" });
    await sim.settle(70);
    expect([fewest, warm()]).toMatchObject([1, [{ stale: false }]]);
  });

  it("takes a percentage of the unallocated servers", async () => {
    const sim = await start({ replicas: 10, update: { maxUnavailable: "50%" } });
    await allocateMany(sim, 6);
    let most = 0;
    const leaving = () =>
      sim.serversOf("arena").filter(({ stale, phase }) => stale && phase !== "Ready");
    sim.afterWrite = () => (most = Math.max(most, leaving().length));
    await sim.edit("arena", NEW_IMAGE);
    await sim.settle();
    expect(most).toBe(2);
  });
});

describe("a roll of proxies", () => {
  it("forces nobody off an allocated server until the round ends", async () => {
    const sim = await start({}, { edge: { update: { transfer: { forceAfterSeconds: 0 } } } });
    const { player, server: name } = await startMatch(sim);
    await roll(sim);
    await sim.pass(300);
    expect([player.warnings, player.transfers]).toEqual([[], []]);
    await sim.command({ verb: "release", name });
    await sim.pass(3);
    expect([player.transfers.length, player.server]).toEqual([1, name]);
  });

  it("brings them back to their match at last call", async () => {
    const update = {
      maxStaleSeconds: 100,
      transfer: { forceAfterSeconds: 0, lastCallSeconds: 30 },
    };
    const sim = await start({}, { edge: { update } });
    const { player, server } = await startMatch(sim);
    await roll(sim);
    await sim.pass(69);
    expect(player.transfers).toEqual([]);
    await sim.settle();
    expect([player.transfers.length, player.server]).toEqual([1, server]);
  });

  it("brings a party from leaving proxies to its server", async () => {
    const sim = await start({}, { edge: { update: { transfer: { forceAfterSeconds: 600 } } } });
    const party = await sim.joinMany(4);
    await roll(sim);
    await sim.pass(10);
    const { server } = await sim.allocate({ players: party.map(({ name }) => name) });
    await sim.pass(3);
    expect(party.map((player) => player.server)).toEqual(Array(4).fill(server));
  });
});

describe("a departing node", () => {
  it("gives a match its grace, and then drains it", async () => {
    const sim = await start({ drain: { nodeGraceSeconds: 120 } });
    const { player, server } = await startMatch(sim);
    await sim.nodes.edit(nodeOf(sim, server), { unschedulable: true });
    await sim.pass(55);
    expect([sim.server(server)?.status?.phase, player.server]).toEqual(["Ready", server]);
    await sim.pass(64);
    expect(sim.server(server)?.status?.phase).toBe("Ready");
    await sim.settle();
    expect(sim.allocation("match")?.status).toMatchObject({
      state: "Ended",
      reason: "NodeDeparting",
    });
  });

  it("has none of its servers given out", async () => {
    const sim = await start({ replicas: 2, image: "slow" });
    await sim.settle(70);
    await sim.nodes.edit("node-1", { unschedulable: true });
    await sim.pass(1);
    const servers = await allocateMany(sim, 2);
    expect(servers.map((server) => nodeOf(sim, server))).toEqual(["node-2", "node-2"]);
  });
});

describe("a secret rotation", () => {
  const edge = { update: { transfer: { forceAfterSeconds: 0 } } };

  it.each([
    ["with a fixed size", { replicas: 1 }, {}],
    ["with no spare server", COLD, {}],
    ["that is OnDemand", { type: "OnDemand", maxInstances: 1 }, { key: "alex" }],
  ])("goes ahead beside a match in a group %s, and ends after it", async (_, arena, request) => {
    const sim = await start(arena, { edge });
    const { player, server: name } = await startMatch(sim, request);
    const bystander = await sim.join();
    await sim.command({ verb: "rotateSecret" });
    await sim.settle(60);
    expect([bystander.transfers.length, player.transfers.length, player.server]).toEqual([
      1,
      0,
      name,
    ]);
    await sim.command({ verb: "end", name });
    await sim.settle();
    expect([sim.condition("main", "Rotating")?.status, player.gone]).toEqual(["False", false]);
  });

  it("gives a party a server that its proxies can reach, and refuses one that is split", async () => {
    const sim = await start();
    const early = await sim.join();
    await sim.command({ verb: "rotateSecret" });
    await sim.settle();
    const late = await sim.join();
    await expect(sim.allocate({ players: [early.name, late.name] })).rejects.toThrow(
      "is being rotated",
    );
    for (const player of [early, late]) {
      const { server } = await sim.allocate({ players: [player.name] });
      await sim.pass(1);
      expect(player.server).toBe(server);
    }
  });

  it("tells a visitor who cannot reach a running OnDemand member", async () => {
    const sim = await start({ type: "OnDemand", maxInstances: 1 });
    await startMatch(sim, { key: "alex" });
    await sim.command({ verb: "rotateSecret" });
    await sim.settle();
    const visitor = await sim.join();
    await expect(sim.allocate({ key: "alex", players: [visitor.name] })).rejects.toThrow(
      "is being rotated",
    );
  });
});
