import { describe, expect, it } from "vitest";
import { Sim } from "./world/sim.ts";

const TRANSFER_AT_ONCE = { update: { transfer: { forceAfterSeconds: 0 } } };

describe("a proxy roll", () => {
  it("starts a whole new set, and drains the old ones together once it is Ready", async () => {
    const sim = await Sim.start();
    await sim.joinMany(4);

    await sim.edit("edge", { image: "proxy:slow" });
    await sim.pass(30);
    expect(sim.phases("edge")).toEqual(["old Ready", "old Ready", "new Starting", "new Starting"]);
    expect(sim.changeover("edge")).toBe("Begun");

    await sim.pass(35);
    expect(sim.phases("edge")).toEqual(["old Draining", "old Draining", "new Ready", "new Ready"]);
    const [first, second] = sim.edge();
    expect(first!.drain!.startedAtMs).toBe(second!.drain!.startedAtMs);
    expect(sim.changeover("edge")).toBe("Deferred");
  });

  it("waits for the last player however long that takes, and then ends", async () => {
    const sim = await Sim.start({ edge: { replicas: 1 } });
    const player = await sim.join();

    await sim.edit("edge", { image: "proxy:2" });
    await sim.pass(3600);
    expect(sim.phases("edge")).toEqual(["old Draining", "new Ready"]);
    expect(sim.condition("edge", "ChangingOver")?.reason).toBe("WaitingForPlayers");

    player.quit();
    await sim.settle();
    expect(sim.phases("edge")).toEqual(["new Ready"]);
    expect(sim.changeover("edge")).toBeUndefined();
  });

  it("keeps the old proxies through a broken image, and drops the broken ones for the fix", async () => {
    const sim = await Sim.start({ edge: TRANSFER_AT_ONCE });
    const players = await sim.joinMany(4);

    await sim.edit("edge", { image: "proxy:hangs" });
    await sim.pass(60);
    await sim.edit("edge", { image: "proxy:slow" });
    await sim.pass(5);
    expect(sim.phases("edge")).toEqual(["old Ready", "old Ready", "new Starting", "new Starting"]);

    await sim.pass(90);
    expect(sim.phases("edge")).toEqual(["new Ready", "new Ready"]);
    expect(players.map(({ transfers }) => transfers.length)).toEqual([1, 1, 1, 1]);
  });

  it("backs off when the new proxies crash, and counts a round as one failure", async () => {
    const sim = await Sim.start();
    await sim.edit("edge", { image: "proxy:broken" });
    await sim.pass(8);

    expect(sim.group("edge").status?.startFailures?.count).toBe(1);
    expect(sim.condition("edge", "BackingOff")).toMatchObject({
      status: "True",
      message: "exited with code 1",
    });
    expect(sim.phases("edge")).toEqual(["old Ready", "old Ready"]);
  });

  it("lets an empty old proxy make room on a full cluster, but never the last one", async () => {
    const sim = await Sim.start();
    sim.nodes.setCapacity(sim.nodes.used);

    await sim.edit("edge", { image: "proxy:2" });
    await sim.until(() => {
      expect(sim.edge().some(({ phase }) => phase === "Ready")).toBe(true);
      return sim.phases("edge").join() === "new Ready,new Ready";
    });
  });

  it("removes only new pods when the group shrinks before they are Ready", async () => {
    const sim = await Sim.start({ edge: { replicas: 3 } });
    await sim.edit("edge", { image: "proxy:slow" });
    await sim.pass(10);

    await sim.edit("edge", { replicas: 1 });
    await sim.pass(10);
    expect(sim.phases("edge")).toEqual(["old Ready", "old Ready", "old Ready", "new Starting"]);
  });

  it("stops a proxy at maxStaleSeconds, and names who was on it", async () => {
    const sim = await Sim.start({ edge: { replicas: 1, update: { maxStaleSeconds: 100 } } });
    const player = await sim.join();
    await sim.edit("edge", { image: "proxy:2" });
    await sim.until(() => sim.edge()[0]!.drain);

    // Neither restart gives it more time.
    await sim.pass(50);
    sim.services.crashOperator();
    sim.services.crashCoordinator();
    sim.services.startOperator();
    sim.services.startCoordinator();
    await sim.pass(49);
    expect(player.disconnect).toBeUndefined();
    await sim.pass(2);

    expect(player.disconnect).toMatch(/stopped/);
    expect(sim.events("DrainDeadline")[0]?.message).toMatch(/with 1 player on it: Player1$/);
    expect(sim.disconnects().disconnects).toMatchObject([{ player: "Player1", cause: "Deadline" }]);
  });
});

describe("a proxy", () => {
  it("joins its Service only once its agent has applied a table", async () => {
    const sim = await Sim.start({ edge: { replicas: 1 } });
    await sim.edit("edge", { replicas: 2 });
    await sim.until(() => sim.proxies.size === 2);
    const { session } = [...sim.proxies.values()][1]!;

    session.isolate();
    await sim.pass(60);
    expect(sim.edge()[1]).toMatchObject({ phase: "Starting", inService: false });

    session.rejoin();
    await sim.settle();
    expect(sim.edge()[1]).toMatchObject({ phase: "Ready", inService: true });
  });

  it("is not put into its Service by an operator that missed the start of its drain", async () => {
    const sim = await Sim.start({ edge: { replicas: 1 } });
    await sim.edit("edge", { replicas: 2 });
    await sim.until(() => sim.proxies.size === 2);
    const { name, session } = [...sim.proxies.values()][1]!;
    session.isolate();
    await sim.pass(1);

    sim.faults.watchLatencyMs = 6_000_000;
    await sim.store.patch(sim.store.find("Pod", sim.namespace, name)!, {
      metadata: {
        annotations: { "usher.cloud/drain-started-at": new Date(sim.clock.nowMs()).toISOString() },
      },
    });
    session.rejoin();
    await sim.pass(20);
    expect(sim.store.find("Pod", sim.namespace, name)?.metadata.labels).not.toHaveProperty(
      ["usher.cloud/serving"],
      "true",
    );
  });

  it("leaves when replicas drops, the emptiest first", async () => {
    const sim = await Sim.start();
    const player = await sim.join();

    await sim.edit("edge", { replicas: 1 });
    await sim.settle();
    expect(sim.edge().map(({ name }) => name)).toEqual([player.proxy]);
  });

  it("leaves when an admin retires it, but not before another can serve", async () => {
    const sim = await Sim.start({ edge: { replicas: 1, ...TRANSFER_AT_ONCE } });
    const player = await sim.join();
    const old = player.proxy!;

    await sim.command({ verb: "retire", name: old });
    await sim.pass(1);
    expect(sim.phases("edge")).toEqual(["new Ready", "new Starting"]);

    await sim.settle();
    expect(sim.edge().map(({ name }) => name)).toEqual([player.proxy]);
    expect(player.proxy).not.toBe(old);
    expect(sim.events("Retired")[0]?.message).toBe("Alex retired it");
  });

  it("leaves after 30 s of silence, and is stopped once it has been down and unreadable for the drain timeout", async () => {
    const sim = await Sim.start({ edge: { drain: { timeoutSeconds: 200 } } });
    const player = await sim.join();

    sim.proxies.get(player.proxy!)!.session.isolate();
    await sim.pass(35);
    expect(sim.phases("edge")).toEqual(["new Ready", "new Ready"]);
    await sim.pass(15);
    expect(sim.edge().find(({ name }) => name === player.proxy)).toMatchObject({
      phase: "Draining",
      players: "unknown",
    });

    const pod = sim.store.find("Pod", sim.namespace, player.proxy!)!;
    await sim.store.setStatus(pod, {
      ...pod.status,
      conditions: [{ type: "Ready", status: "False" }],
    });

    // This clock alone starts again with the coordinator.
    await sim.pass(150);
    sim.services.crashCoordinator();
    sim.services.startCoordinator();
    await sim.pass(190);
    expect(player.disconnect).toBeUndefined();
    await sim.pass(40);
    expect(player.disconnect).toMatch(/stopped/);
  });

  it("is replaced when it has served, and then stays unready for the startup timeout", async () => {
    const sim = await Sim.start({ edge: { startup: { timeoutSeconds: 100 } } });
    const pod = sim.store.find("Pod", sim.namespace, sim.edge()[0]!.name)!;
    const unready = {
      type: "Ready",
      status: "False",
      lastTransitionTime: new Date(sim.clock.nowMs()).toISOString(),
    };
    await sim.store.setStatus(pod, { ...pod.status, conditions: [unready] });
    await sim.pass(120);
    expect(sim.phases("edge")).toEqual(["new Ready", "new Ready"]);
  });

  it("gets time to move its players when its deadline passed while the coordinator was away", async () => {
    const sim = await Sim.start({ edge: { update: { maxStaleSeconds: 180, transfer: {} } } });
    const player = await sim.join();
    await sim.edit("edge", { image: "proxy:2" });
    await sim.pass(100);
    sim.services.crashCoordinator();
    await sim.pass(100);
    sim.services.startCoordinator();
    await sim.pass(60);
    expect([player.disconnect, player.joined.length]).toEqual([undefined, 2]);
  });

  it("stays when no agent at all is heard", async () => {
    const sim = await Sim.start();
    for (const { session } of sim.proxies.values()) session.isolate();
    await sim.pass(600);
    expect(sim.phases("edge")).toEqual(["new Ready", "new Ready"]);
  });

  it("drains before it is stopped when its pod is deleted, and forces its players at once", async () => {
    const sim = await Sim.start({ edge: { update: { transfer: { forceAfterSeconds: 120 } } } });
    const player = await sim.join();
    const old = player.proxy!;

    await sim.remove("Pod", old);
    await sim.pass(12);
    expect(sim.ledger()).toMatchObject([{ from: old, outcome: "landed" }]);
    expect(sim.proxies.has(old)).toBe(false);
  });

  it("names whoever is left when its deleted pod runs out of grace", async () => {
    const sim = await Sim.start({ edge: { terminationGracePeriodSeconds: 100 } });
    const player = await sim.join();
    await sim.remove("Pod", player.proxy);
    await sim.pass(90);
    expect(player.disconnect).toBeUndefined();
    await sim.pass(10);
    expect(sim.events("DrainDeadline")[0]?.message).toContain("Player1");
  });

  it("leaves no ghost behind when it is killed", async () => {
    const sim = await Sim.start();
    const player = await sim.join();
    const server = player.server!;

    sim.crash(player.proxy!);
    await sim.command({ verb: "retire", name: server });
    await sim.settle();
    expect(sim.services.coordinator!.players(sim.namespace)).toEqual([]);
    expect(sim.server(server)).toBeUndefined();
    expect(sim.phases("edge")).toEqual(["new Ready", "new Ready"]);
  });

  it("goes on routing joins while both services are away", async () => {
    const sim = await Sim.start();
    sim.services.crashOperator();
    sim.services.crashCoordinator();
    await sim.pass(600);
    expect((await sim.join()).server).toMatch(/^hub-/);
  });
});
