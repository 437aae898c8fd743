import { describe, expect, it } from "vitest";
import { Sim } from "./world/sim.ts";
import { HOME, roll, startWith } from "./world/transfer-steps.ts";

describe("the transfer policy", () => {
  it("rolls the group when it is turned on, and that roll drains by waiting", async () => {
    const sim = await Sim.start({ edge: { replicas: 1 } });
    const player = await sim.join();

    await roll(sim, { update: { transfer: { forceAfterSeconds: 0 } } });
    await sim.pass(300);
    expect(player.transfers).toEqual([]);
    expect(sim.edge()[0]!.staying).toMatchObject([{ name: "Player1", reason: "TransfersOff" }]);
  });

  it("rolls nothing when its timing is tuned", async () => {
    const sim = await startWith({});
    const before = sim.edge();
    await sim.edit("edge", {
      update: { transfer: { forceAfterSeconds: 5, settleSeconds: 9, maxPerSecond: 1 } },
    });
    await sim.settle();
    expect(sim.edge()).toEqual(before);
  });

  it("warns when a deadline would come before the forced pass", async () => {
    const sim = await startWith({ forceAfterSeconds: 120 });
    expect(sim.condition("edge", "ForcesTooLate")?.status).toBe("False");
    await sim.edit("edge", { update: { maxStaleSeconds: 120 } });
    await sim.settle();
    expect(sim.condition("edge", "ForcesTooLate")).toMatchObject({
      status: "True",
      message: expect.stringContaining("maxStaleSeconds"),
    });
  });
});

describe("a forced transfer", () => {
  it("warns once with ten seconds to go, and moves nobody before the deadline", async () => {
    const sim = await startWith({ forceAfterSeconds: 60 });
    const player = await sim.join({ to: "arena" });
    const arena = player.server;

    const beganMs = await roll(sim);
    await sim.pass(70);
    expect(player.warnings).toMatchObject([{ args: ["10"] }]);
    expect(player.warnings[0]!.atMs - beganMs).toBeCloseTo(50_000, -2.5);
    expect(player.transfers[0]!.atMs - beganMs).toBeGreaterThanOrEqual(60_000);
    expect(sim.ledger()).toMatchObject([
      { kind: "forced", outcome: "landed", server: arena, to: player.proxy },
    ]);
    expect(player.server).toBe(arena);
  });

  it("warns straight away when fewer than ten seconds remain", async () => {
    const sim = await startWith({ forceAfterSeconds: 6 });
    const player = await sim.join();
    await roll(sim);
    await sim.pass(0.2);
    expect(player.warnings).toMatchObject([{ args: ["6"] }]);
  });

  it("leaves a player behind a closed door alone, and takes them within a second of its opening", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const player = await sim.join({ to: "arena" });
    await sim.door(player.server!, "Closed");

    await roll(sim);
    await sim.pass(600);
    expect([player.warnings, player.transfers]).toEqual([[], []]);
    expect(sim.edge()[0]!.staying).toMatchObject([{ reason: "DoorClosed" }]);

    await sim.door(player.server!, "Open");
    await sim.pass(1);
    expect(player.warnings).toMatchObject([{ args: ["1"] }]);
    expect(sim.ledger()).toMatchObject([{ outcome: "landed" }]);
  });

  it("takes only the players of forceGroups", async () => {
    const sim = await startWith({ forceAfterSeconds: 0, forceGroups: ["hub"] });
    const [inHub, inArena] = [await sim.join(), await sim.join({ to: "arena" })];
    await roll(sim);
    await sim.settle();
    expect(inHub.transfers).toHaveLength(1);
    expect([inArena.warnings, inArena.transfers]).toEqual([[], []]);
  });

  it("passes over old and Bedrock clients, and says why", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 }, { edge: { replicas: 1 } });
    const stayers = [await sim.join({ client: "old" }), await sim.join({ client: "bedrock" })];
    const mover = await sim.join();
    await roll(sim);
    await sim.settle();
    expect(mover.transfers).toHaveLength(1);
    expect(stayers.flatMap(({ warnings, transfers }) => [...warnings, ...transfers])).toEqual([]);
    expect(sim.edge()[0]!.staying.map(({ reason }) => reason)).toEqual(["TooOld", "Bedrock"]);
  });

  it("leads back to a server that is Retiring and full, which is never taken for empty on the way", async () => {
    const sim = await startWith(
      { forceAfterSeconds: 0 },
      { servers: { arena: { maxPlayers: 1 } } },
    );
    const player = await sim.join({ to: "arena" });
    const arena = player.server!;
    await sim.command({ verb: "retire", name: arena });

    await roll(sim);
    await sim.settle();
    expect(player.joined.slice(-2)).toEqual([arena, arena]);
    expect(sim.server(arena)?.status?.phase).toBe("Retiring");
  });

  it("sends the client to transfer.address, or else to the bare host that it asked for", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const player = await sim.join({ hostname: "play.example.net///203.0.113.9///1700000000" });
    await roll(sim);
    await sim.settle();
    await roll(sim, {
      image: "proxy:3",
      update: { transfer: { address: "edge.example.net:25570" } },
    });
    await sim.settle();
    expect(player.transfers).toMatchObject([
      { host: "play.example.net", port: 25565 },
      { host: "edge.example.net", port: 25570 },
    ]);
  });

  it("goes on to its end when the coordinator is replaced halfway", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const players = await sim.joinMany(6, { address: HOME });
    await roll(sim);
    await sim.until(() => players.filter(({ transfers }) => transfers.length).length === 3);

    sim.services.crashCoordinator();
    sim.services.startCoordinator();
    await sim.settle();
    expect(sim.phases("edge")).toEqual(["new Ready", "new Ready"]);
    expect(players.map(({ warnings, transfers }) => [warnings.length, transfers.length])).toEqual(
      players.map(() => [1, 1]),
    );
  });
});

describe("a transfer on a switch", () => {
  it("goes toward the new server, with no warning", async () => {
    const sim = await startWith({});
    const player = await sim.join();
    await roll(sim);
    await sim.pass(5);

    player.switchTo("arena");
    await sim.pass(1);
    expect(sim.ledger()).toMatchObject([
      { kind: "switch", outcome: "landed", server: player.server },
    ]);
    expect(player.server).toMatch(/^arena-/);
    expect(player.warnings).toEqual([]);
  });

  it("happens on the old proxy when the address has no window", async () => {
    const sim = await startWith({ admission: "Windows" });
    const [first, second] = await sim.joinMany(2, { address: HOME });
    await roll(sim);
    await sim.pass(5);

    first!.switchTo("arena");
    await sim.pass(0.5);
    second!.switchTo("arena");
    await sim.pass(0.5);
    expect([first!.transfers.length, second!.transfers.length]).toEqual([1, 0]);
    expect(second!.server).toMatch(/^arena-/);
  });

  it("takes only one of two players toward the last free seat", async () => {
    const sim = await startWith({}, { servers: { arena: { maxPlayers: 1 } } });
    const players = await sim.joinMany(2);
    await roll(sim);
    await sim.pass(5);

    for (const player of players) player.switchTo("arena");
    await sim.pass(2);
    expect(sim.ledger()).toMatchObject([{ outcome: "landed" }]);
  });

  it("happens on the old proxy while a receiver has not heard of the server", async () => {
    const sim = await startWith({});
    const player = await sim.join();
    await roll(sim);
    await sim.pass(5);

    sim.proxies.get(sim.edge().at(-1)!.name)!.session.isolate();
    await sim.add("ServerGroup", "parkour", {});
    await sim.pass(4);
    player.switchTo("parkour");
    await sim.pass(1);
    expect([player.server, player.transfers]).toEqual([expect.stringMatching(/^parkour-/), []]);
  });

  it("happens on the old proxy when the coordinator is slow to answer", async () => {
    const sim = await startWith({});
    const player = await sim.join();
    await roll(sim);
    await sim.pass(5);

    sim.proxies.get(player.proxy!)!.session.isolate();
    player.switchTo("arena");
    await sim.pass(0.3);
    expect([player.server, player.transfers]).toEqual([expect.stringMatching(/^arena-/), []]);
  });
});

describe("nobody is warned or transferred", () => {
  it("while a proxy in the Service is not heard", async () => {
    const sim = await startWith({ forceAfterSeconds: 20 });
    const player = await sim.join();
    await roll(sim);
    const receiver = sim.edge().at(-1)!.name;
    sim.proxies.get(receiver)!.session.stop();

    await sim.pass(25);
    expect([player.warnings, player.transfers]).toEqual([[], []]);
    expect(sim.condition("edge", "Transferring")).toMatchObject({
      reason: "NoTarget",
      message: expect.stringContaining(receiver),
    });
  });

  it("toward a proxy whose pod was deleted while the operator is away", async () => {
    const sim = await startWith({ forceAfterSeconds: 30 }, { edge: { replicas: 1 } });
    const player = await sim.join();
    await roll(sim);
    sim.services.crashOperator();
    await sim.remove("Pod", sim.edge().at(-1)!.name);
    await sim.pass(60);
    expect([player.warnings, player.transfers]).toEqual([[], []]);
  });

  it("with HostPort and no address", async () => {
    const sim = await startWith(
      { forceAfterSeconds: 0 },
      { inCluster: true, edge: { expose: { type: "HostPort" } } },
    );
    const player = await sim.join();
    await roll(sim);
    await sim.settle();
    expect([player.warnings, player.transfers]).toEqual([[], []]);
    expect(sim.condition("edge", "Transferring")?.reason).toBe("NeedsAddress");
  });
});
