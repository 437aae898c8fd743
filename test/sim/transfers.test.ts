import { describe, expect, it } from "vitest";
import { type Setup, Sim } from "./world/sim.ts";

const HOME = "192.0.2.1";

function startWith(transfer: object, { edge, ...setup }: Setup = {}) {
  return Sim.start({ servers: { arena: {} }, edge: { ...edge, update: { transfer } }, ...setup });
}

/** Resolves to the time at which the old proxies began to drain. */
async function roll(sim: Sim, change: object = { image: "proxy:2" }) {
  await sim.edit("edge", change);
  await sim.until(() => sim.edge()[0]!.drain);
  return sim.edge()[0]!.drain!.startedAtMs;
}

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
    const sim = await startWith({});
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

describe("windows", () => {
  it.each([1, 2, 4])(
    "move a household split over %i proxies one window apart, and no slower",
    async (replicas) => {
      const sim = await startWith({ forceAfterSeconds: 0 }, { edge: { replicas } });
      const household = await sim.joinMany(20, { address: HOME });
      await roll(sim);
      await sim.pass(10);
      expect(sim.condition("edge", "Transferring")?.reason).toBe("SharedAddress");
      await sim.settle();

      const times = household.map(({ transfers }) => transfers[0]!.atMs).toSorted((a, b) => a - b);
      const gaps = times.slice(1).map((atMs, index) => atMs - times[index]!);
      expect(Math.min(...gaps)).toBeGreaterThanOrEqual(3500);
      expect(Math.max(...gaps)).toBeLessThan(3600);
    },
  );

  it("follow the limit that the receivers really run with", async () => {
    const configMaps = { strict: { "velocity.toml": "[advanced]\nlogin-ratelimit = 8000" } };
    const sim = await startWith({ forceAfterSeconds: 0 }, { configMaps });
    const household = await sim.joinMany(2, { address: HOME });
    await roll(sim, { configOverlay: { name: "strict" } });
    await sim.settle();
    expect(
      Math.abs(household[0]!.transfers[0]!.atMs - household[1]!.transfers[0]!.atMs),
    ).toBeGreaterThanOrEqual(8500);
  });

  it("never make one address wait for another", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    await sim.joinMany(4, { address: HOME });
    const alone = await sim.join();
    const beganMs = await roll(sim);
    await sim.settle();
    expect(alone.transfers[0]!.atMs - beganMs).toBeLessThan(4500);
  });

  it("start again when a housemate joins", async () => {
    const sim = await startWith({ forceAfterSeconds: 10 });
    const player = await sim.join({ address: HOME });
    await roll(sim);
    await sim.pass(9);
    sim.dial({ address: HOME });
    const joinedAtMs = sim.clock.nowMs();
    await sim.settle();
    expect(player.transfers[0]!.atMs - joinedAtMs).toBeGreaterThanOrEqual(3500);
  });

  it("say so when other logins leave an address none for a minute", async () => {
    const sim = await startWith(
      { forceAfterSeconds: 0 },
      { servers: { hub: { maxPlayers: 100 } } },
    );
    const player = await sim.join({ address: HOME });
    await roll(sim);
    for (let i = 0; i < 22; i++) {
      sim.dial({ address: HOME });
      await sim.pass(3.2);
    }
    expect(player.transfers).toEqual([]);
    expect(sim.condition("edge", "Transferring")?.reason).toBe("SharedAddress");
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

  it("with HostPort and no address", async () => {
    const sim = await startWith(
      { forceAfterSeconds: 0 },
      { edge: { expose: { type: "HostPort" } } },
    );
    const player = await sim.join();
    await roll(sim);
    await sim.settle();
    expect([player.warnings, player.transfers]).toEqual([[], []]);
    expect(sim.condition("edge", "Transferring")?.reason).toBe("NeedsAddress");
  });
});

describe("the ledger", () => {
  it("waits while the front end still sends logins to a leaving proxy", async () => {
    const sim = await startWith(
      { forceAfterSeconds: 0 },
      { edge: { replicas: 1 }, servers: { hub: { maxPlayers: 100 } } },
    );
    await sim.join();
    sim.faults.frontEndLagMs = 60_000;
    await roll(sim);
    for (let i = 0; i < 60; i++) {
      sim.dial();
      await sim.pass(1);
    }
    expect(sim.condition("edge", "Transferring")?.reason).toBe("FrontEndStillRouting");
    expect(sim.ledger()).toEqual([]);

    await sim.settle();
    expect(new Set(sim.ledger().map(({ outcome }) => outcome))).toEqual(new Set(["landed"]));
  });

  it("records a client that stays as ignored, and never tries it again", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const player = await sim.join({ client: "ignores transfers" });
    await roll(sim);
    await sim.pass(300);
    expect(sim.ledger()).toMatchObject([{ outcome: "ignored" }]);
    expect(player.transfers).toHaveLength(1);
  });

  it("records a player who comes back to a leaving proxy as bounced", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    await sim.join();
    sim.faults.frontEndLagMs = 60_000;
    await roll(sim);
    await sim.pass(5);
    expect(sim.ledger()).toMatchObject([{ outcome: "bounced" }]);
  });

  it("records a player whose server went away meanwhile as rerouted", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const player = await sim.join({ to: "arena" });
    const arena = player.server!;
    await roll(sim);
    await sim.clock.advance(
      10_000,
      () => player.inTransit && sim.servers.has(arena) && sim.crash(arena),
    );
    expect(sim.ledger()).toMatchObject([
      { outcome: "rerouted", reason: expect.stringContaining(`arrived on ${player.server}`) },
    ]);
  });

  it("holds the seat of a player who is not seen again for a minute, and then names them", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 }, { edge: { replicas: 1 } });
    const player = await sim.join();
    const hub = player.server!;
    await roll(sim);
    sim.frontEnd.broken = true;

    await sim.pass(60);
    expect(sim.ledger()).toMatchObject([{ outcome: null }]);
    expect(sim.server(hub)?.status?.players).toBe(1);
    expect(sim.phases("edge")).toContain("old Draining");

    await sim.pass(10);
    expect(sim.ledger()).toMatchObject([{ outcome: "lost" }]);
    expect(sim.events("PlayerLost")[0]?.message).toContain("Player1");
    expect(sim.phases("edge")).toEqual(["new Ready"]);
  });

  it("counts each player once at every moment of a roll", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    await sim.joinMany(10);
    await roll(sim);
    const counts = new Set<number>();
    await sim.clock.advance(10_000, () =>
      counts.add(sim.services.coordinator!.players(sim.namespace).length),
    );
    expect(counts).toEqual(new Set([10]));
    expect(sim.ledger()).toHaveLength(10);
  });
});
