import { describe, expect, it } from "vitest";
import type { Sim } from "./world/sim.ts";
import { roll, startWith } from "./world/transfer-steps.ts";

async function startWithCrowd(count: number, transfer: object = {}, edge: object = {}) {
  const servers = { hub: { replicas: 2, maxPlayers: 200 }, arena: {} };
  const sim = await startWith({ forceAfterSeconds: 0, ...transfer }, { servers });
  await sim.edit("edge", edge);
  for (let i = 0; i < count; i++) sim.dial();
  await sim.pass(5);
  return sim;
}

const lost = (sim: Sim) => sim.players.filter(({ disconnect }) => disconnect).length;
const moved = (sim: Sim) => sim.players.filter(({ joined }) => joined.length > 1).length;

async function pauseByBrokenFrontEnd(count = 20, transfer: object = {}, edge: object = {}) {
  const sim = await startWithCrowd(count, transfer, edge);
  await roll(sim);
  sim.frontEnd.broken = true;
  await sim.pass(40);
  return sim;
}

describe("the pace", () => {
  it("starts with one transfer in flight, and widens up to the policy's limits", async () => {
    const sim = await startWithCrowd(100, { maxInFlight: 8, maxPerSecond: 25 });
    await roll(sim);
    const inFlight: number[] = [];
    await sim.clock.advance(12_000, () => {
      const open = sim.ledger().filter(({ outcome }) => !outcome).length;
      if (open > 0) inFlight.push(open);
    });
    expect([inFlight[0], Math.max(...inFlight), moved(sim)]).toEqual([1, 8, 100]);

    const times = sim
      .ledger()
      .map(({ sentAt }) => Date.parse(sentAt))
      .toSorted((a, b) => a - b);
    expect(Math.min(...times.slice(25).map((atMs, index) => atMs - times[index]!))).toBe(1000);
  });

  it("takes turns among the game servers", async () => {
    const sim = await startWithCrowd(0, { maxInFlight: 1 }, { replicas: 1 });
    for (const { name } of sim.serversOf("hub")) await sim.joinMany(3, { to: name });
    await roll(sim);
    await sim.settle();
    const servers = sim.ledger().map(({ server }) => server);
    expect([0, 2, 4].map((first) => new Set(servers.slice(first, first + 2)).size)).toEqual([
      2, 2, 2,
    ]);
  });
});

describe("the brake", () => {
  it("makes a front end that is broken from the start cost three players of 200", async () => {
    const sim = await pauseByBrokenFrontEnd(200);
    await sim.pass(600);
    expect(lost(sim)).toBe(3);
    expect(sim.condition("edge", "Transferring")).toMatchObject({
      status: "False",
      reason: "Paused",
    });
    expect(sim.events("TransfersPaused")).toMatchObject([{ type: "Warning", count: 1 }]);
    expect(await sim.services.operator!.metrics.registry.metrics()).toMatch(
      /usher_transfers_paused\{.*\} 1/,
    );
  });

  it("does so too in a second roll, begun while the first still drains", async () => {
    const sim = await startWithCrowd(60);
    await sim.join({ client: "old" });
    await roll(sim);
    await sim.until(() => moved(sim) === 60);
    sim.frontEnd.broken = true;
    await sim.edit("edge", { image: "proxy:3" });
    await sim.pass(120);
    expect(lost(sim)).toBe(3);
  });

  it("makes one that breaks midway cost at most maxInFlight plus two, switches included", async () => {
    const sim = await startWithCrowd(200, { maxInFlight: 10 });
    await roll(sim);
    await sim.until(() => moved(sim) >= 50);
    sim.frontEnd.broken = true;
    for (const player of sim.players.slice(100)) {
      player.switchTo("arena");
      await sim.pass(0.5);
    }
    expect(lost(sim)).toBeGreaterThanOrEqual(3);
    expect(lost(sim)).toBeLessThanOrEqual(12);
  });

  it("is applied when the authentication service starts refusing, and the rest stay connected", async () => {
    const sim = await startWithCrowd(20);
    await roll(sim);
    sim.faults.authenticationRefuses = true;
    await sim.pass(600);
    expect([lost(sim), sim.condition("edge", "Transferring")?.reason]).toEqual([3, "Paused"]);
  });

  it.each([
    ["once it has reported them", false],
    ["before it could report them", true],
  ])("is not applied by one new proxy that dies under many logins, %s", async (_, isUnheard) => {
    const sim = await startWithCrowd(120, { maxInFlight: 40, maxPerSecond: 1000 });
    await roll(sim);
    await sim.until(() => moved(sim) >= 20, 60, 0.01);
    const doomed = [...sim.proxies.values()].at(-1)!;
    sim.faults.loginMs = 1_500;
    const dialling = () => sim.players.filter(({ inTransit, proxy }) => inTransit && !proxy);
    await sim.until(() => dialling().length >= 12, 60, 0.001);
    if (isUnheard) doomed.session.isolate();
    await sim.pass(0.2);
    const victims = sim.players.filter(({ proxy }) => proxy === doomed.name);

    sim.crash(doomed.name);
    await sim.pass(300);

    expect(sim.events("TransfersPaused")).toEqual([]);
    expect(sim.players.filter(({ disconnect }) => disconnect)).toEqual(victims);
    expect(sim.players.filter(({ gone, joined }) => !gone && joined.length < 2)).toEqual([]);
  });

  it("is applied by new proxies that each die of a transfer's login", async () => {
    const sim = await startWithCrowd(20);
    sim.faults.loginMs = 1_500;
    await roll(sim);
    for (let death = 1; death <= 3; death++) {
      const arriving = () => sim.players.find(({ inTransit, proxy }) => inTransit && proxy);
      await sim.until(arriving, 300);
      await sim.pass(0.2);
      sim.crash(arriving()!.proxy!);
      await sim.pass(0.2);
    }
    await sim.pass(600);
    expect([lost(sim), sim.condition("edge", "Transferring")?.reason]).toEqual([3, "Paused"]);
  });

  it("is not applied by players who quit on the way, or by clients that stay", async () => {
    const sim = await startWithCrowd(0);
    await sim.joinMany(4, { client: "ignores transfers" });
    const players = await sim.joinMany(40);
    await roll(sim);
    const quitters = players.filter((_, index) => index % 7 === 0);
    await sim.clock.advance(200_000, () =>
      quitters.forEach((player) => player.inTransit && player.quit()),
    );
    expect([moved(sim), sim.events("TransfersPaused")]).toEqual([34, []]);
  });

  it.each([20, 90])(
    "is not applied by landings on proxies that go unheard for %i s, and nobody is called lost",
    async (seconds) => {
      const sim = await startWithCrowd(40);
      await roll(sim);
      const sessions = [...sim.proxies.values()].map(({ session }) => session);
      await sim.until(() => sim.players.filter(({ inTransit }) => inTransit).length >= 5, 60, 0.01);
      // The old proxies have time to tell that these players left.
      for (const session of sessions.slice(2)) session.isolate();
      await sim.pass(1);
      for (const session of sessions) session.isolate();
      await sim.pass(seconds);
      // The next coordinator may never learn of these transfers, so no late landing ends a pause.
      sim.services.crashCoordinator();
      sim.services.startCoordinator();
      for (const session of sessions) session.rejoin();
      await sim.pass(120);

      expect([moved(sim), lost(sim)]).toEqual([40, 0]);
      expect([...sim.events("TransfersPaused"), ...sim.events("PlayerLost")]).toEqual([]);
    },
  );

  it("is applied, at no higher cost, once proxies that went silent as the front end broke are heard", async () => {
    const sim = await startWithCrowd(40, { maxInFlight: 10 });
    await roll(sim);
    await sim.until(() => moved(sim) >= 10, 60, 0.01);
    const receivers = [...sim.proxies.values()].slice(2);
    sim.frontEnd.broken = true;
    // Late enough that their sessions outlast the transfers' time to land.
    await sim.pass(3);
    for (const { session } of receivers) session.isolate();
    await sim.pass(15);
    for (const { session } of receivers) session.rejoin();
    await sim.pass(120);

    expect(sim.condition("edge", "Transferring")?.reason).toBe("Paused");
    expect(lost(sim)).toBeLessThanOrEqual(12);
  });

  it("stays on when the admin pauses the roll", async () => {
    const sim = await pauseByBrokenFrontEnd();
    await sim.command({ verb: "pause", name: "edge" });
    await sim.pass(600);
    expect(lost(sim)).toBe(3);
  });

  it("outlasts a restart of both services", async () => {
    const sim = await pauseByBrokenFrontEnd();
    sim.services.crashCoordinator();
    sim.services.crashOperator();
    sim.services.startCoordinator();
    sim.services.startOperator();
    await sim.pass(600);
    expect(lost(sim)).toBe(3);
  });

  it("holds while the operator is away to store it", async () => {
    const sim = await startWithCrowd(20);
    await roll(sim);
    sim.frontEnd.broken = true;
    sim.services.crashOperator();
    await sim.pass(600);
    expect(lost(sim)).toBe(3);
  });

  it.each([
    ["usher rollout resume", (sim: Sim) => sim.command({ verb: "resume", name: "edge" })],
    [
      "a changed spec",
      (sim: Sim) => sim.edit("edge", { update: { transfer: { settleSeconds: 4 } } }),
    ],
    [
      "a late landing",
      async (sim: Sim) =>
        sim.players.find(({ disconnect }) => disconnect)!.rejoin({ byTransfer: true }),
    ],
  ])("is released by %s", async (_, release) => {
    const sim = await pauseByBrokenFrontEnd();
    sim.frontEnd.broken = false;
    await sim.pass(5);
    expect(moved(sim)).toBe(0);

    await release(sim);
    await sim.pass(120);
    expect(sim.phases("edge")).toEqual(["new Ready", "new Ready"]);
  });

  it("is released when no proxy is leaving any more", async () => {
    const sim = await pauseByBrokenFrontEnd();
    for (const player of sim.players) player.quit();
    await sim.pass(120);
    expect(sim.condition("edge", "Transferring")?.reason).toBe("Idle");
  });
});

describe("the last call", () => {
  const DEADLINE = { update: { maxStaleSeconds: 200 } };

  it("takes a player from behind a closed door, or outside forceGroups, before the deadline would", async () => {
    const sim = await startWithCrowd(0, { lastCallSeconds: 30, forceGroups: ["arena"] }, DEADLINE);
    const players = [await sim.join(), await sim.join({ to: "arena" })];
    const homes = players.map(({ server }) => server);
    await sim.door(homes[1]!, "Closed");

    await roll(sim);
    await sim.pass(169);
    expect(players.map(({ warnings, transfers }) => [warnings.length, transfers.length])).toEqual([
      [1, 0],
      [1, 0],
    ]);
    await sim.pass(60);
    expect(players.map(({ server }) => server)).toEqual(homes);
  });

  it("overrides a pause", async () => {
    const sim = await pauseByBrokenFrontEnd(20, { lastCallSeconds: 30 }, DEADLINE);
    sim.frontEnd.broken = false;
    await sim.pass(200);
    expect([moved(sim), lost(sim)]).toEqual([17, 3]);
  });

  it("still keeps to the windows", async () => {
    const sim = await startWithCrowd(
      0,
      { lastCallSeconds: 30, forceGroups: ["arena"], admission: "Windows" },
      DEADLINE,
    );
    const household = await sim.joinMany(5, { address: "192.0.2.1" });
    await roll(sim);
    await sim.pass(220);
    expect(household.map(({ joined }) => joined.length)).toEqual([2, 2, 2, 2, 2]);
  });
});
