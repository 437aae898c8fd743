import { describe, expect, it } from "vitest";
import { Sim } from "./world/sim.ts";

async function startWithTwoHubs() {
  const sim = await Sim.start({
    servers: { hub: { replicas: 2, maxPlayers: 50, routing: { strategy: "Fill" } } },
  });
  const players = await sim.joinMany(6);
  return { sim, players, hub: sim.servers.get(players[0].server!)! };
}

describe.each([
  ["is frozen", true],
  ["hangs but answers pings", false],
])("a hub that %s", (_, whole) => {
  it("gets no join after a few seconds, loses nobody, and is replaced", async () => {
    const { sim, players, hub } = await startWithTwoHubs();
    hub.hang(600, { whole });
    await sim.pass(4);
    const newcomer = sim.dial();
    await sim.pass(0.5);
    expect(newcomer.server).toBeDefined();

    await sim.pass(24);
    expect(players.map(({ server }) => server)).toEqual(players.map(() => newcomer.server));
    await sim.pass(120);
    expect([sim.servers.has(hub.name), sim.phases("hub")]).toEqual([
      false,
      ["new Ready", "new Ready"],
    ]);
  });

  it("for ten seconds moves nobody", async () => {
    const { sim, players, hub } = await startWithTwoHubs();
    hub.hang(10, { whole });
    await sim.pass(200);
    expect(players.map(({ joined }) => joined)).toEqual(players.map(() => [hub.name]));
  });

  it("and comes back in time keeps those who had nowhere to go", async () => {
    const sim = await Sim.start();
    const player = await sim.join();
    sim.servers.get(player.server!)!.hang(28, { whole });
    await sim.pass(300);
    expect([player.server, player.joined.length]).toEqual([player.joined[0], 1]);
  });
});

it("takes the players of a server that restarts in words of its own to a fallback", async () => {
  const sim = await Sim.start({ servers: { arena: {} } });
  const player = await sim.join({ to: "arena" });
  sim.restart(player.server!, 1_000);
  await sim.pass(3);
  expect(player.server).toMatch(/^hub/);
});

it("replaces an empty hub that hangs but answers pings", async () => {
  const sim = await Sim.start({ servers: { hub: { replicas: 2 } } });
  const first = await sim.join();
  const empty = [...sim.servers.values()].find(({ name }) => name !== first.server)!;
  empty.hang(600);
  const players = await sim.joinMany(8);
  await sim.pass(120);
  expect([sim.servers.has(empty.name), players.every(({ server }) => server)]).toEqual([
    false,
    true,
  ]);
});
