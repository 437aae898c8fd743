import { describe, expect, it } from "vitest";
import { Sim } from "./world/sim.ts";

const scaling = { minReplicas: 0, maxReplicas: 4, spareServers: 2 };
const start = (arena: object = { scaling }) => Sim.start({ servers: { arena } });

describe("an allocation", () => {
  it("takes a warm server with one write, sends the party there, and the pool refills", async () => {
    const sim = await start();
    const party = await sim.joinMany(2);
    await sim.settle();
    const before = sim.writes.length;
    let writes = 0;
    const asked = sim.ask({ name: "match", players: ["player1", party[1].uuid] });
    const { server } = await sim.answerTo(
      asked.finally(() => (writes = sim.writes.length - before)),
    );
    expect(writes).toBe(1);

    await sim.settle();
    expect(party.map((player) => player.server)).toEqual([server, server]);
    expect(sim.allocation("match")?.status).toMatchObject({ state: "Allocated", server });
    expect(sim.server(server)?.status?.allocated).toBe(true);
    expect(sim.phases("arena")).toHaveLength(3);
  });

  it("gives each server to one of many callers, and tells the rest", async () => {
    const sim = await start({ replicas: 5 });
    const answers = await sim.answerTo(
      Promise.allSettled(Array.from({ length: 9 }, () => sim.ask({}))),
    );
    const given = answers.flatMap((answer) => ("value" in answer ? answer.value.server : []));
    expect(given.toSorted()).toEqual(
      sim
        .serversOf("arena")
        .map(({ name }) => name)
        .toSorted(),
    );
    expect(answers.flatMap((answer) => ("reason" in answer ? answer.reason.message : []))).toEqual(
      Array(4).fill("no server is free: arena is at its replicas of 5"),
    );
  });

  it("starts a server when none is warm, and answers when that is Ready", async () => {
    const sim = await start({ scaling: { minReplicas: 0, maxReplicas: 1 } });
    const { server } = await sim.allocate();
    expect(sim.serversOf("arena")).toMatchObject([{ name: server, phase: "Ready" }]);
    await expect(sim.allocate()).rejects.toMatchObject({ code: "Unavailable" });
  });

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

  it("starts an OnDemand member by its key, once, and it never rolls", async () => {
    const sim = await start({ type: "OnDemand", maxInstances: 1 });
    const [owner, visitor] = await sim.joinMany(2);
    await sim.allocate({ key: "alex", players: [owner.name] });
    await sim.allocate({ key: "alex", players: [visitor.name] });
    await expect(sim.allocate({ key: "sam" })).rejects.toThrow("is at its maxInstances of 1");
    await sim.edit("arena", { image: "server:2" });
    await sim.settle();
    expect([owner.server, visitor.server]).toEqual(["arena-alex", "arena-alex"]);
    expect(sim.changeover("arena")).toBeUndefined();

    await sim.command({ verb: "send", player: owner.name, target: "hub" });
    await sim.allocate({ key: "alex", players: [owner.name] });
    await sim.pass(1);
    expect(owner.server).toBe("arena-alex");
  });
});
