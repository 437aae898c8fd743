import { describe, expect, it } from "vitest";
import { claimed, COLD, KEPT, nodeOf, start, startMatch } from "../world/allocation-steps.ts";

describe("a cold start", () => {
  it("starts a server when none is warm, and answers when that is Ready", async () => {
    const sim = await start({ scaling: { minReplicas: 0, maxReplicas: 1 } });
    const { server } = await sim.allocate();
    expect(sim.serversOf("arena")).toMatchObject([{ name: server, phase: "Ready" }]);
    await expect(sim.allocate()).rejects.toMatchObject({ code: "Unavailable" });
  });

  it("takes a server that is starting already, and makes no other", async () => {
    const sim = await start(COLD);
    await sim.edit("arena", { image: "slow", scaling: { spareServers: 1 } });
    await sim.pass(5);
    const [{ name } = { name: "" }] = sim.serversOf("arena");
    expect(await sim.allocate()).toMatchObject({ server: name });
    expect(sim.phases("arena")).toEqual(["new Ready"]);
  });

  it("does not call a group full whose only server is just becoming Ready", async () => {
    const sim = await start({ replicas: 0 });
    await sim.edit("arena", { replicas: 1 });
    sim.faults.messageLatencyMs = 400;
    await sim.until(() => sim.phases("arena")[0] === "new Ready", 20, 0.001);
    expect(await sim.allocate()).toMatchObject({ state: "Allocated" });
  });

  it("says why it failed, and the next caller hears of the backoff", async () => {
    const sim = await start({ ...COLD, image: "broken" });
    await expect(sim.allocate({ name: "match" })).rejects.toThrow(/failed to start: .*code 1/);
    await sim.pass(1);
    expect(sim.allocation("match")?.status).toMatchObject({
      state: "Unavailable",
      reason: "StartFailed",
    });
    await expect(sim.allocate()).rejects.toThrow("is backing off");
  });

  it("gives up at the startup timeout when the cluster has no room", async () => {
    const sim = await start({ ...COLD, startup: { timeoutSeconds: 30 } });
    sim.nodes.setCapacity(sim.nodes.used);
    await expect(sim.allocate()).rejects.toThrow("Insufficient memory");
  });

  it("begins again with the new spec when that changes before it has a pod", async () => {
    const sim = await start(COLD);
    sim.faults.quotaIsUsedUp = true;
    const asked = sim.ask({ name: "match", ...KEPT });
    await sim.pass(2);
    await sim.edit("arena", { image: "server:2" });
    await sim.pass(2);
    sim.faults.quotaIsUsedUp = false;
    const { server } = await sim.answerTo(asked);
    await sim.settle();
    expect(sim.serversOf("arena")).toEqual([{ name: server, phase: "Ready", stale: false }]);
    expect(sim.allocation("match")?.status).toMatchObject({ state: "Allocated", server });
  });

  it("is finished, and not rolled, when the spec changes once its pod runs", async () => {
    const sim = await start({ ...COLD, image: "slow" });
    const asked = sim.ask(KEPT);
    await sim.pass(5);
    const [first] = claimed(sim);
    await sim.edit("arena", { image: "server:2" });
    expect(await sim.answerTo(asked)).toMatchObject({ server: first });
  });

  it("begins again elsewhere when its node departs", async () => {
    const sim = await start({ ...COLD, image: "slow" });
    const asked = sim.ask(KEPT);
    await sim.pass(5);
    const node = nodeOf(sim, claimed(sim)[0]!);
    await sim.nodes.edit(node, { unschedulable: true });
    const { server } = await sim.answerTo(asked);
    expect([claimed(sim), nodeOf(sim, server) === node]).toEqual([[server], false]);
  });

  it("keeps its party when a repeat comes just as its server is given up", async () => {
    const sim = await start({ ...COLD, image: "slow" });
    const player = await sim.join();
    const request = { name: "match", players: [player.name], ...KEPT };
    const asked = sim.ask(request);
    await sim.pass(5);
    sim.faults.messageLatencyMs = 400;
    await sim.nodes.edit(nodeOf(sim, claimed(sim)[0]!), { unschedulable: true });
    const [{ server }] = await sim.answerTo(Promise.all([asked, sim.ask(request)]));
    await sim.pass(5);
    expect(player.server).toBe(server);
  });

  it("counts the claim timeout from when the server is Ready", async () => {
    const sim = await start({ ...COLD, image: "slow" });
    const { server } = await sim.allocate({ claimTimeoutSeconds: 20 });
    await sim.pass(18);
    expect(sim.server(server)?.status?.phase).toBe("Ready");
  });
});

describe("an OnDemand group", () => {
  const ISLANDS = { type: "OnDemand", maxInstances: 1 };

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

  it("counts a released member towards maxInstances until its players have left", async () => {
    const sim = await start(ISLANDS);
    const { player, server: name } = await startMatch(sim, { key: "alex" });
    await sim.command({ verb: "release", name });
    await sim.pass(2);
    await expect(sim.allocate({ key: "sam" })).rejects.toThrow("is at its maxInstances of 1");
    player.quit();
    await sim.pass(2);
    expect(await sim.allocate({ key: "sam" })).toMatchObject({ server: "arena-sam" });
  });

  it("records only the request that starts a member, so a visitor's repeat is a new request", async () => {
    const sim = await start(ISLANDS);
    const visit = () => sim.allocate({ name: "visit", key: "alex" });
    await sim.allocate({ name: "first", key: "alex" });
    expect(await visit()).toMatchObject({ name: "first" });
    await sim.command({ verb: "end", name: "arena-alex" });
    await sim.settle();
    expect(await visit()).toMatchObject({ name: "visit", server: "arena-alex" });
  });

  it("needs a key", async () => {
    const sim = await start(ISLANDS);
    await expect(sim.allocate()).rejects.toThrow("needs a key");
  });

  it("starts one member for callers who ask at once", async () => {
    const sim = await start({ ...ISLANDS, maxInstances: 3 });
    const players = await sim.joinMany(3);
    await sim.answerTo(
      Promise.all(players.map(({ name }) => sim.ask({ key: "alex", players: [name] }))),
    );
    await sim.pass(1);
    expect(players.map(({ server }) => server)).toEqual(Array(3).fill("arena-alex"));
  });

  it("refuses a party that a member has no seats for, while it starts and once it runs", async () => {
    const sim = await start({ ...ISLANDS, maxPlayers: 1, image: "slow" });
    const [owner, visitor] = await sim.joinMany(2);
    const visit = () => sim.allocate({ key: "alex", players: [visitor.name] });
    const started = sim.ask({ key: "alex", players: [owner.name] });
    await sim.pass(5);
    await expect(visit()).rejects.toThrow("arena-alex has too few free seats");
    await sim.answerTo(started);
    await sim.pass(2);
    await expect(visit()).rejects.toThrow("arena-alex has too few free seats");
    expect(sim.server("arena-alex")?.spec.allocation?.guests).toEqual([owner.uuid]);

    owner.quit();
    await sim.pass(1);
    await visit();
    await sim.pass(1);
    expect(visitor.server).toBe("arena-alex");
  });

  it.each(["end", "release", "crash"] as const)(
    "starts a member afresh right after its %s",
    async (verb) => {
      const sim = await start(ISLANDS);
      const { server: name } = await sim.allocate({ key: "alex" });
      const { uid } = sim.server(name)!.metadata;
      if (verb === "crash") sim.crash(name);
      else await sim.command({ verb, name });
      await sim.pass(0.1);
      expect(await sim.allocate({ key: "alex" })).toMatchObject({ server: name });
      expect(sim.server(name)!.metadata.uid).not.toBe(uid);
    },
  );
});
