import { describe, expect, it } from "vitest";
import { Sim } from "./world/sim.ts";
import { roll, startWith } from "./world/transfer-steps.ts";

const withArena = { servers: { arena: { maxPlayers: 2 } } };

describe("send", () => {
  it("is confirmed once the player has arrived, and leaves an event", async () => {
    const sim = await Sim.start(withArena);
    const player = await sim.join();
    const answer = await sim.command({ verb: "send", player: "player1", target: "arena" });
    expect(answer).toBe(`Player1 is on ${player.server}`);
    expect(player.server).toMatch(/^arena-/);
    await sim.pass(1);
    expect(sim.events("PlayerSent")).toMatchObject([
      { type: "Normal", message: `Alex sent Player1 to ${player.server}` },
    ]);
  });

  it("follows a player whom it takes through a transfer", async () => {
    const sim = await startWith({ forceAfterSeconds: 600 });
    const player = await sim.join();
    await roll(sim);
    await sim.pass(10);
    await sim.command({ verb: "send", player: player.uuid, target: "arena" });
    expect(sim.ledger()).toMatchObject([{ kind: "switch", outcome: "landed" }]);
  });

  it("finds a player who is between two proxies, and moves them once they have landed", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const player = await sim.join();
    const { name, uuid, server } = player;
    const coordinator = sim.services.coordinator!;
    await roll(sim);
    // The old proxy reports the quit at once, and the new login takes longer.
    Object.assign(sim.faults, { quitLagMs: 2, messageLatencyMs: 1 });
    await sim.until(() => player.inTransit, undefined, 0.001);
    await sim.pass(0.004);

    expect(coordinator.player(sim.namespace, "player1")).toMatchObject({ name, uuid, server });
    const answer = await sim.command({ verb: "send", player: name, target: "arena" });
    expect(answer).toBe(`${name} is on ${player.server}`);
    expect(player.server).toMatch(/^arena-/);
  });

  it("takes a player from a Retiring server to another of its group", async () => {
    const sim = await Sim.start({ servers: { hub: { replicas: 2 } } });
    const player = await sim.join();
    const name = player.server!;
    await sim.command({ verb: "retire", name });
    await sim.pass(1);
    await sim.command({ verb: "send", player: player.name, target: "hub" });
    expect(player.server).not.toBe(name);
  });

  it("gives the nearest names for a typo", async () => {
    const sim = await Sim.start(withArena);
    await sim.join();
    await expect(sim.command({ verb: "send", player: "Plyer1", target: "arena" })).rejects.toThrow(
      "no online player is named 'Plyer1'; did you mean Player1?",
    );
    await expect(sim.command({ verb: "send", player: "Player1", target: "arnea" })).rejects.toThrow(
      "no server or group is named 'arnea'; did you mean arena?",
    );
  });

  it("says why a player stayed", async () => {
    const vip = { routing: { permission: "vip" } };
    const sim = await Sim.start({ servers: { ...withArena.servers, vip } });
    const [{ server: arena }] = await sim.joinMany(2, { to: "arena" });
    const { server: hub } = await sim.join();
    const send = (target: string) => sim.command({ verb: "send", player: "Player3", target });
    await expect(send("arena")).rejects.toThrow("arena has no free seat");
    await expect(send("vip")).rejects.toThrow(`Player3 is still on ${hub}: a permission`);
    await sim.door(arena!, "Closed");
    await expect(send(arena!)).rejects.toMatchObject({ code: "NotMoved" });
  });

  it("moves a whole server's players, and none but its own", async () => {
    const sim = await Sim.start(withArena);
    const players = await sim.joinMany(2, { to: "arena" });
    const name = players[0].server!;
    await sim.join();
    await expect(
      sim.command({ verb: "sendFrom", name, players: ["Player1", "Player3"], target: "hub" }),
    ).rejects.toThrow(`Player3 is not on ${name}`);
    expect(players[0].server).toBe(name);

    expect(await sim.command({ verb: "sendFrom", name })).toBe(
      `sent 2 players from ${name} to a fallback`,
    );
    for (const { server } of players) expect(server).toMatch(/^hub-/);
  });

  it("takes a server's players to another of its own group, or says that there is none", async () => {
    const sim = await Sim.start({ servers: { hub: { replicas: 2 } } });
    const player = await sim.join();
    const name = player.server!;
    await sim.door(name, "Closed");
    await sim.command({ verb: "sendFrom", name, target: "hub" });
    expect(player.server).not.toBe(name);
    await expect(
      sim.command({ verb: "sendFrom", name: player.server!, target: "hub" }),
    ).rejects.toThrow("0 of 1 moved: hub is not taking players");
  });

  it("does not fail a server's send for a player who quits meanwhile", async () => {
    const sim = await Sim.start(withArena);
    const [quitter, stayer] = await sim.joinMany(2, { to: "arena" });
    const name = stayer.server!;
    quitter.quit();
    expect(await sim.command({ verb: "sendFrom", name, target: "hub" })).toBe(
      `sent 1 player from ${name} to hub`,
    );
  });

  it("lets a server move no player who was already on the way to another", async () => {
    const sim = await Sim.start({ servers: { ...withArena.servers, plots: {} } });
    const player = await sim.join({ to: "arena" });
    const name = player.server!;
    player.switchTo("plots");
    await sim.until(() => player.connection?.connectingTo, 5, 0.001);
    await sim.pass(sim.faults.messageLatencyMs / 1000);
    await sim.command({ verb: "sendFrom", name, target: "hub" });
    await sim.pass(5);
    expect(player.server).toMatch(/^plots-/);
  });
});

describe("restart", () => {
  it("rolls a group once, and applying its manifest again rolls nothing", async () => {
    const sim = await Sim.start();
    const [before] = sim.serversOf("hub");
    await sim.command({ verb: "restart", name: "hub" });
    await sim.settle();
    const restarted = sim.serversOf("hub");
    expect(restarted).toMatchObject([{ phase: "Ready", stale: false }]);
    expect(restarted[0].name).not.toBe(before.name);

    await sim.edit("hub", {});
    await sim.settle();
    expect(sim.serversOf("hub")).toEqual(restarted);
  });
});

describe("end", () => {
  it("moves a server's players to a fallback, and replaces it", async () => {
    const sim = await Sim.start(withArena);
    const player = await sim.join({ to: "arena" });
    const name = player.server!;
    await sim.command({ verb: "end", name });
    await sim.settle();
    expect(player.server).toMatch(/^hub-/);
    expect(sim.server(name)).toBeUndefined();
    expect(sim.phases("arena")).toEqual(["new Ready"]);
  });
});

describe("what a game server is told of a join or a quit", () => {
  it("is a transfer from the order until just after the landing", async () => {
    const sim = await startWith({ forceAfterSeconds: 0 });
    const player = await sim.join();
    const server = player.server!;
    const ask = () => sim.services.coordinator!.transferState(sim.namespace, server, player.uuid);
    expect(ask()).toEqual({ arrivedByTransfer: false, leavingByTransfer: false });

    await roll(sim);
    await sim.until(() => sim.ledger().length > 0, 60, 0.001);
    expect(ask()).toEqual({ arrivedByTransfer: false, leavingByTransfer: true });
    await sim.until(() => sim.ledger()[0].outcome);
    expect(ask()).toEqual({ arrivedByTransfer: true, leavingByTransfer: true });
    await sim.pass(6);
    expect(ask()).toEqual({ arrivedByTransfer: true, leavingByTransfer: false });

    for (const target of ["arena", server])
      await sim.command({ verb: "send", player: player.uuid, target });
    expect(ask().arrivedByTransfer).toBe(false);
  });
});
