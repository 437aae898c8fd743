import { describe, expect, it } from "vitest";
import { Sim } from "./world/sim.ts";
import { roll, startWith } from "./world/transfer-steps.ts";

const ONLINE_ALREADY = "velocity.error.already-connected-proxy";
const ELSEWHERE = "multiplayer.disconnect.duplicate_login";
const name = "Steve";
const TWO_HUBS = { hub: { replicas: 2 } };

describe.each([
  ["another proxy", 2],
  ["the same proxy", 1],
])("a second login on %s", (_, replicas) => {
  it("is refused, and the first plays on", async () => {
    const sim = await Sim.start({ edge: { replicas } });
    const [first, second] = [await sim.join({ name }), await sim.join({ name })];
    expect([first.disconnect, second.disconnect, second.joined]).toEqual([
      undefined,
      ONLINE_ALREADY,
      [],
    ]);
    expect(sim.disconnects().disconnects).toMatchObject([{ player: name, cause: "SecondLogin" }]);
  });

  it("takes the place of a connection that is dead", async () => {
    const sim = await Sim.start({ edge: { replicas } });
    (await sim.join({ name })).loseLine();
    const second = await sim.join({ name });
    await sim.pass(60);
    expect([second.server, sim.tally.differing()]).toEqual([expect.any(String), []]);
  });

  it("ends the first with kick-existing-players", async () => {
    const sim = await Sim.start({
      edge: { replicas, configOverlay: { name: "overlay" } },
      servers: TWO_HUBS,
      configMaps: { overlay: { "velocity.toml": "kick-existing-players = true" } },
    });
    const [first, second] = [await sim.join({ name }), await sim.join({ name })];
    expect([first.disconnect, second.server]).toEqual([ELSEWHERE, expect.any(String)]);
  });
});

it("lets in one of two logins that come at once", async () => {
  const sim = await Sim.start({ servers: TWO_HUBS });
  sim.faults.messageLatencyMs = 50;
  const both = [sim.dial({ name }), sim.dial({ name })];
  await sim.pass(10);
  expect(both.map(({ joined }) => joined.length).sort((a, b) => a - b)).toEqual([0, 1]);
});

it("takes a name in another letter case for the same account, as Velocity does", async () => {
  const sim = await Sim.start();
  await sim.join({ name });
  expect((await sim.join({ name: "sTEVE" })).disconnect).toBe(ONLINE_ALREADY);
});

it("does not wait long for a proxy that has stopped answering", async () => {
  const sim = await Sim.start({ servers: TWO_HUBS });
  const first = await sim.join({ name });
  first.connection!.proxy.session.isolate();
  const second = sim.dial({ name });
  await sim.pass(4);
  expect(second.server).toBeDefined();
});

it("lets logins go on without the coordinator, and ends the double within 10 s of its return", async () => {
  const sim = await Sim.start({ servers: { arena: {} } });
  const first = await sim.join({ name, to: "arena" });
  sim.services.crashCoordinator();
  const second = await sim.join({ name });
  await sim.pass(60);
  expect([first.server, second.server]).toEqual([expect.any(String), expect.any(String)]);

  sim.services.startCoordinator();
  await sim.pass(10);
  expect([first.disconnect, second.disconnect]).toEqual([undefined, ELSEWHERE]);
});

it("lets a transfer in while its old connection lingers", async () => {
  const sim = await startWith({ forceAfterSeconds: 0 });
  const players = await sim.joinMany(10);
  sim.faults.quitLagMs = 8_000;
  await roll(sim);
  await sim.pass(60);
  expect(players.map(({ joined }) => joined.length)).toEqual(players.map(() => 2));
  expect(sim.disconnects().disconnects).toEqual([]);
});

it("counts a login whose proxy dies while it waits for its verdict", async () => {
  const sim = await Sim.start();
  (await sim.join({ name })).loseLine();
  const second = sim.dial({ name });
  await sim.pass(1);
  sim.crash(second.proxy!);
  await sim.pass(5);
  expect(sim.disconnects().counts).toMatchObject({ ProxyLost: 1, SecondLogin: 1 });
});
