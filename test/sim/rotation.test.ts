import { describe, expect, it } from "vitest";
import type { Sim } from "./world/sim.ts";
import { startWith } from "./world/transfer-steps.ts";

const ROTATE = { verb: "rotateSecret" } as const;

const podNames = (sim: Sim) => sim.store.all("Pod").map(({ metadata }) => metadata.name);
const secretsInUse = (sim: Sim) =>
  new Set(podNames(sim).map((name) => atob(sim.nodes.secrets.get(name)!)));

async function startWithOwnSecret() {
  const sim = await startWith(
    { forceAfterSeconds: 0 },
    { network: { forwardingSecretRef: { name: "mine" } } },
  );
  await sim.setSecret("mine", "first");
  await sim.settle();
  return sim;
}

describe("a changed forwarding secret", () => {
  it("rolls nothing, and new pods keep the old one, until it is rotated", async () => {
    const sim = await startWithOwnSecret();
    const before = podNames(sim);
    await expect(sim.command(ROTATE)).rejects.toThrow("change it first");

    await sim.setSecret("mine", "second");
    await sim.edit("hub", { replicas: 2 });
    await sim.settle();
    expect(podNames(sim)).toEqual([...before, expect.any(String)]);
    expect([secretsInUse(sim), sim.condition("main", "RotationPending")?.status]).toEqual([
      new Set(["first"]),
      "True",
    ]);

    await sim.command(ROTATE);
    await sim.settle();
    expect([secretsInUse(sim), sim.condition("main", "RotationPending")?.status]).toEqual([
      new Set(["second"]),
      "False",
    ]);
    expect(sim.store.all("Secret").map(({ metadata }) => metadata.name)).toEqual([
      "mine",
      "usher-forwarding-2",
    ]);
  });
});

describe("a rotation", () => {
  it("starts servers, then proxies, whatever the stages say, and moves players to their group's new servers", async () => {
    const network = { update: { maxConcurrentChangeovers: 1 } };
    const servers = { hub: { changeoverStage: 5 }, arena: { changeoverStage: -5, image: "slow" } };
    const sim = await startWith({ forceAfterSeconds: 0 }, { network, servers });
    await sim.pass(60);
    const players = [await sim.join(), await sim.join({ to: "arena" })];

    await sim.command(ROTATE);
    await sim.pass(50);
    expect([sim.serversOf("hub").length, sim.edge().length]).toEqual([2, 2]);
    expect(sim.condition("main", "Rotating")?.reason).toBe("WaitingForServers");
    await expect(sim.command(ROTATE)).rejects.toThrow("has not finished");

    await sim.pass(60);
    expect(players.map(({ server }) => server)).toEqual([
      sim.serversOf("hub")[0]!.name,
      sim.serversOf("arena")[0]!.name,
    ]);
    expect(sim.ledger().map(({ outcome }) => outcome)).toEqual(["landed", "landed"]);
    expect([podNames(sim).length, sim.condition("main", "Rotating")?.status]).toEqual([4, "False"]);
  });

  it("respects a closed door, and keeps the old servers for whoever is behind it", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const player = await sim.join({ to: "arena" });
    const arena = player.server!;
    await sim.door(arena, "Closed");

    await sim.command(ROTATE);
    await sim.pass(600);
    expect([player.server, sim.phases("hub").length]).toEqual([arena, 2]);

    await sim.door(arena, "Open");
    await sim.settle();
    expect([player.server, sim.server(arena)]).toEqual([
      sim.serversOf("arena")[0]!.name,
      undefined,
    ]);
  });

  it("is refused while a group cannot start pods", async () => {
    const sim = await startWith({});
    await sim.edit("arena", { image: "broken" });
    await sim.pass(10);
    await expect(sim.command(ROTATE)).rejects.toThrow("arena is paused or cannot start pods");
  });

  it("replaces the last old server of a group while the old proxies still serve", async () => {
    const sim = await startWith({}, { servers: { arena: { image: "slow" } } });
    await sim.pass(60);
    const oldHub = sim.serversOf("hub")[0]!.name;
    await sim.command(ROTATE);
    await sim.pass(5);
    sim.crash(oldHub);
    await sim.pass(10);
    expect((await sim.join()).server).toMatch(/^hub-/);
  });

  it("keeps a new server open through a Recreate, for players who are on their way", async () => {
    const sim = await startWith(
      { forceAfterSeconds: 0 },
      { servers: { hub: { update: { strategy: "Recreate" } } } },
    );
    await sim.join({ client: "old" });
    await sim.command(ROTATE);
    await sim.settle();

    await sim.edit("hub", { image: "slow" });
    await sim.pass(5);
    expect((await sim.join()).server).toMatch(/^hub-/);
  });

  it("moves nobody for whom the new servers have no seat", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 }, { servers: { hub: { maxPlayers: 2 } } });
    const players = await sim.joinMany(2);
    await sim.command({ verb: "retire", name: players[0]!.server! });
    await sim.settle();
    await sim.join();

    await sim.command(ROTATE);
    await sim.settle();
    expect(sim.ledger().map(({ outcome }) => outcome)).toEqual(["landed", "landed"]);
  });
});
