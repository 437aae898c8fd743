import { describe, expect, it } from "vitest";
import { claimed, COLD, KEPT, start, startMatch } from "../world/allocation-steps.ts";

const ISLANDS = { type: "OnDemand", maxInstances: 1, storage: { size: "1Gi" } };

describe("a claim that nobody joins", () => {
  it("gives a repeat the same server, and ends with it when nobody joins", async () => {
    const sim = await start();
    const request = { idempotencyKey: "round 7", claimTimeoutSeconds: 20 };
    const [first, second] = await sim.answerTo(Promise.all([sim.ask(request), sim.ask(request)]));
    expect(second).toEqual(first);
    await sim.pass(30);
    expect(sim.server(first.server)).toBeUndefined();
    expect(sim.allocation(first.name)?.status).toMatchObject({
      state: "Ended",
      reason: "Unclaimed",
    });
    await expect(sim.allocate(request)).rejects.toMatchObject({ code: "AllocationEnded" });
    await sim.pass(300);
    expect(sim.store.all("Allocation")).toEqual([]);
  });

  it("lasts for ever with a timeout of 0", async () => {
    const sim = await start();
    await sim.allocate({ name: "match", ...KEPT });
    await sim.pass(900);
    expect(sim.allocation("match")?.status?.state).toBe("Allocated");
  });

  it("ends on a held server too", async () => {
    const sim = await start({ replicas: 1 });
    const { server } = await sim.allocate({ claimTimeoutSeconds: 5 });
    await sim.store.patch(sim.server(server)!, { spec: { hold: true } });
    await sim.pass(30);
    expect(sim.server(server)).toBeUndefined();
  });

  it("stands when its player joins at the last moment", async () => {
    const sim = await start();
    const player = await sim.join();
    const { server } = await sim.allocate({ name: "match", claimTimeoutSeconds: 20 });
    player.quit();
    await sim.command({ verb: "invite", name: server, guests: [player.uuid] });
    await sim.pass(19.5);
    player.rejoin();
    await sim.until(() => sim.server(server)?.status?.phase === "Retiring", 5, 0.001);
    player.switchTo(server);
    await sim.pass(60);
    expect([player.server, sim.allocation("match")?.status?.state]).toEqual([server, "Allocated"]);
  });

  it("outlasts a coordinator that is away, and its party is then sent", async () => {
    const sim = await start();
    const player = await sim.join();
    const { server } = await sim.allocate(
      { players: [player.name], claimTimeoutSeconds: 5 },
      0.001,
    );
    sim.services.crashCoordinator();
    await sim.pass(60);
    expect(player.server).toMatch(/^hub-/);
    sim.services.startCoordinator();
    await sim.pass(20);
    expect(player.server).toBe(server);
  });
});

describe("an allocation's end", () => {
  it.each([
    ["exits", 0, "Finished"],
    ["crashes", 137, "Crashed"],
  ])("comes when its server %s", async (_, exitCode, reason) => {
    const sim = await start({ replicas: 1 });
    const { player, server } = await startMatch(sim);
    sim.crash(server, exitCode);
    await sim.settle();
    expect(sim.allocation("match")?.status).toMatchObject({ state: "Ended", reason });
    expect(player.server).toMatch(/^hub-/);
    expect((await sim.allocate()).server).not.toBe(server);
  });

  it("comes when its server ends itself, which moves the players first", async () => {
    const sim = await start();
    const { player, server: name } = await startMatch(sim);
    await sim.command({ verb: "end", name });
    await sim.settle();
    expect([sim.server(name), sim.allocation("match")?.status?.state]).toEqual([
      undefined,
      "Ended",
    ]);
    expect(player.server).toMatch(/^hub-/);
  });

  it("can be a resource, whose deletion ends the server", async () => {
    const sim = await start();
    const player = await sim.join();
    await sim.add("Allocation", "match", { players: [player.name] });
    await sim.add("Allocation", "typo", { groups: ["arnea"] });
    await sim.settle();
    const { server } = sim.allocation("match")!.status!;
    expect(player.server).toBe(server);
    expect(sim.allocation("typo")?.status).toMatchObject({
      state: "Unavailable",
      message: "no server group is named 'arnea'; did you mean arena?",
    });
    await sim.remove("Allocation", "match");
    await sim.settle();
    expect(sim.server(server!)).toBeUndefined();
    expect(player.server).toMatch(/^hub-/);
  });

  it.each([
    ["ended", COLD, {}],
    ["deleted", COLD, {}],
    ["ended", ISLANDS, { key: "alex" }],
    ["deleted", ISLANDS, { key: "alex" }],
  ])("is final when it is %s during its cold start (%#)", async (how, arena, request) => {
    const sim = await start({ ...arena, image: "slow" });
    const player = await sim.join();
    const answer = sim
      .ask({ name: "match", players: [player.name], ...request })
      .catch((error: unknown) => error);
    await sim.pass(10);
    const [name = ""] = claimed(sim);
    if (how === "ended") await sim.command({ verb: "end", name, allocation: "match" });
    else await sim.remove("Allocation", "match");

    expect(await sim.answerTo(answer)).toMatchObject({ code: "AllocationEnded" });
    await sim.pass(120);
    expect(sim.serversOf("arena")).toEqual([]);
    expect(player.joined).toEqual([expect.stringMatching(/^hub-/)]);
  });

  it("is final for a resource that is ended during its cold start, though the operator then crashes", async () => {
    const sim = await start({ ...COLD, image: "slow" });
    await sim.add("Allocation", "match", KEPT);
    await sim.pass(10);
    sim.afterWrite = () => sim.services.crashOperator();
    await sim.command({ verb: "end", name: claimed(sim)[0]! }).catch(() => {});
    sim.afterWrite = undefined;
    sim.services.startOperator();
    await sim.pass(120);
    expect([sim.serversOf("arena"), sim.allocation("match")?.status?.state]).toEqual([[], "Ended"]);
  });

  it("returns to the pool when it is released, unless it is stale", async () => {
    const sim = await start({ replicas: 1 });
    const { server: name } = await sim.allocate({ name: "first", labels: { map: "desert" } });
    await sim.door(name, "Closed");
    await sim.pass(1);
    await sim.command({ verb: "release", name });
    expect(await sim.allocate({ claimTimeoutSeconds: 0 })).toMatchObject({ server: name });
    expect(sim.server(name)?.metadata.labels).not.toHaveProperty("map");
    expect(sim.allocation("first")?.status).toMatchObject({ state: "Ended", reason: "Released" });

    await sim.edit("arena", { image: "server:2" });
    await sim.settle();
    expect([sim.changeover("arena"), ...sim.phases("arena")]).toEqual(["Deferred", "old Ready"]);
    await sim.command({ verb: "release", name });
    await sim.settle();
    expect(sim.phases("arena")).toEqual(["new Ready"]);
  });

  it("leaves the players of a released server alone, and gives it out again once they have gone", async () => {
    const sim = await start({ replicas: 1 });
    const { player, server: name } = await startMatch(sim);
    await sim.command({ verb: "release", name });
    await sim.settle();
    await expect(sim.allocate()).rejects.toMatchObject({ code: "Unavailable" });
    expect(player.server).toBe(name);
    player.quit();
    await sim.pass(1);
    expect(await sim.allocate()).toMatchObject({ server: name });
  });

  it.each(["release", "end"] as const)(
    "is remembered when the %s comes right behind the answer",
    async (verb) => {
      const sim = await start();
      const request = { name: "match", ...KEPT };
      const { server: name } = await sim.allocate(request, 0.001);
      await sim.command({ verb, name });
      await sim.settle();
      await expect(sim.allocate(request)).rejects.toMatchObject({ code: "AllocationEnded" });
      expect(claimed(sim)).toEqual([]);
    },
  );

  it("does not serve a resource again whose server is released before its status is stored", async () => {
    const sim = await start();
    await sim.add("Allocation", "match", KEPT);
    await sim.until(() => sim.services.coordinator!.allocations(sim.namespace)[0], 5, 0.001);
    await sim.command({ verb: "release", name: claimed(sim)[0]! });
    await sim.settle();
    expect([claimed(sim), sim.allocation("match")?.status?.reason]).toEqual([[], "Released"]);
  });
});
