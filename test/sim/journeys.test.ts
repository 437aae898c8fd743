// The two legs of a transfer, and the way back when the second fails.
import { describe, expect, it } from "vitest";
import type { Sim } from "./world/sim.ts";
import { roll, startWith } from "./world/transfer-steps.ts";

const AT_ONCE = { forceAfterSeconds: 0 };
const ROOMY = { servers: { hub: { maxPlayers: 300 }, arena: {} } };
const outcomes = (sim: Sim) => sim.ledger().map(({ outcome }) => outcome);
const causes = (sim: Sim) => sim.disconnects().disconnects.map(({ cause }) => cause);
const advice = (sim: Sim) => sim.condition("edge", "Transferring")?.message;
const dropped = (sim: Sim) => sim.tally.totals.dropped;

describe("the way to the new proxy", () => {
  it("costs three players who each press Join again, and counts them", async () => {
    const sim = await startWith(AT_ONCE);
    const players = await sim.joinMany(20, { rejoinSeconds: 5 });
    sim.frontEnd.misleadsTransfers = true;
    await roll(sim);
    await sim.pass(600);

    expect([dropped(sim), players.every(({ server }) => server)]).toEqual([3, true]);
    expect(outcomes(sim)).toEqual(["rejoined", "rejoined", "rejoined"]);
    expect(causes(sim)).toEqual(["FailedTransfer", "FailedTransfer", "FailedTransfer"]);
    expect(advice(sim)).toMatch(/update\.transfer\.address, then run usher rollout resume edge$/);
  });

  it("is proved by a login, however long its resource pack takes", async () => {
    const sim = await startWith(AT_ONCE);
    const players = await sim.joinMany(8, { loadSeconds: 12 });
    await roll(sim);
    await sim.until(() => players.some(({ inTransit }) => inTransit));
    await sim.pass(20);
    expect(players.map(({ joined }) => joined.length)).toEqual(players.map(() => 2));
  });

  it("is proved by a login that a plugin holds for a minute", async () => {
    const sim = await startWith(AT_ONCE);
    const players = await sim.joinMany(6);
    sim.faults.loginMs = 61_000;
    await roll(sim);
    await sim.pass(300);
    expect(players.map(({ joined }) => joined.length)).toEqual(players.map(() => 2));
    expect([causes(sim), sim.events("TransfersPaused")]).toEqual([[], []]);
  });

  it("costs three players when every login hangs until its client gives up", async () => {
    const sim = await startWith(AT_ONCE);
    await sim.joinMany(20);
    sim.faults.loginHangs = true;
    await roll(sim);
    await sim.pass(600);
    expect([dropped(sim), outcomes(sim)]).toEqual([3, ["refused", "refused", "refused"]]);
    expect(advice(sim)).toContain("refused at login");
  });

  it("costs three players when a plugin puts each out while they load", async () => {
    const sim = await startWith(AT_ONCE);
    const players = await sim.joinMany(20, { loadSeconds: 12 });
    await roll(sim);
    await sim.clock.advance(300_000, () => {
      for (const { connection, inTransit } of players)
        if (inTransit && connection && sim.clock.nowMs() - connection.openedAtMs > 1_000)
          connection.proxy.putOut(connection);
    });
    expect(dropped(sim)).toBe(3);
  });

  it("is counted once by a new coordinator that hears of its end before its start", async () => {
    const sim = await startWith(AT_ONCE);
    const player = await sim.join();
    const sender = player.connection!.proxy.session;
    sim.faults.kickingImage = "proxy:2";
    await roll(sim);
    await sim.until(() => player.transfers.length > 0, 60, 0.001);
    sim.services.crashCoordinator();
    sender.isolate();
    await sim.pass(1);
    sim.services.startCoordinator();
    await sim.pass(10);
    sender.rejoin();
    await sim.pass(120);
    expect([causes(sim).length, outcomes(sim)]).toEqual([1, ["refused"]]);
  });

  it("is counted though the old proxy falls silent as the player leaves it", async () => {
    const sim = await startWith(AT_ONCE);
    const player = await sim.join();
    const { session } = player.connection!.proxy;
    sim.frontEnd.misleadsTransfers = true;
    await roll(sim);
    await sim.until(() => player.transfers.length > 0, 60, 0.001);
    session.isolate();
    await sim.pass(90);
    session.rejoin();
    await sim.pass(10);
    expect([outcomes(sim), causes(sim)]).toEqual([["lost"], ["FailedTransfer"]]);
  });

  it("is not blamed for an old proxy that dies with its orders on their way", async () => {
    const sim = await startWith(AT_ONCE, { edge: { replicas: 1 } });
    await sim.joinMany(20, { rejoinSeconds: 5 });
    await roll(sim);
    await sim.until(() => sim.ledger().filter(({ outcome }) => !outcome).length >= 4, 60, 0.001);
    sim.crash(sim.ledger()[0].from);
    await sim.pass(200);
    expect(causes(sim)).toHaveLength(dropped(sim));
    expect([new Set(causes(sim)), sim.events("TransfersPaused")]).toEqual([
      new Set(["ProxyLost"]),
      [],
    ]);
  });

  it("is not blamed for a proxy that began to leave while the transfer was under way", async () => {
    const sim = await startWith(AT_ONCE, ROOMY);
    const players = await sim.joinMany(250);
    sim.faults.loginMs = 700;
    await roll(sim);
    await sim.until(() => sim.ledger().length > 5);
    await sim.edit("edge", { image: "proxy:3" });
    await sim.pass(300);

    expect(outcomes(sim)).not.toContain("bounced");
    expect(sim.phases("edge")).toEqual(["new Ready", "new Ready"]);
    expect(players.every(({ server }) => server)).toBe(true);
  });

  it("is not blamed for a player who quits and joins again while their order is held up", async () => {
    const sim = await startWith({ forceAfterSeconds: 20 });
    const player = await sim.join();
    const beganAtMs = await roll(sim);
    await sim.until(() => sim.clock.nowMs() >= beganAtMs + 19_000, 60, 0.1);
    player.lastProxy!.session.stall(6_000);
    await sim.until(() => sim.ledger().length > 0, 5, 0.1);
    player.quit();
    player.rejoin();
    await sim.pass(120);
    expect([player.transfers, player.joined.length]).toEqual([[], 2]);
    expect([outcomes(sim), causes(sim)]).toEqual([[], []]);
  });

  it("is not blamed for a player who quits on the new proxy", async () => {
    const sim = await startWith(AT_ONCE);
    const player = await sim.join({ loadSeconds: 12 });
    await roll(sim);
    await sim.until(() => player.inTransit && player.connection?.loggedIn);
    player.quit();
    await sim.pass(120);
    expect([outcomes(sim), causes(sim)]).toEqual([["quit"], []]);
  });
});

describe("a release that puts everyone out at login", () => {
  async function rollToBroken() {
    const sim = await startWith(AT_ONCE);
    await sim.joinMany(20);
    sim.faults.kickingImage = "proxy:2";
    await roll(sim);
    await sim.until(() => sim.events("TransfersPaused").length > 0);
    return sim;
  }

  it("costs three players, and the advice names the login", async () => {
    const sim = await rollToBroken();
    await sim.pass(300);
    expect([dropped(sim), outcomes(sim)]).toEqual([3, ["refused", "refused", "refused"]]);
    expect(sim.disconnects().disconnects[0]).toMatchObject({
      cause: "FailedTransfer",
      reason: "put out by a plugin",
    });
    expect(advice(sim)).toContain("refused at login");
  });

  it.each(["proxy:1", "proxy:3"])("gets nobody else, and %s needs no resume", async (image) => {
    const sim = await rollToBroken();
    await sim.edit("edge", { image });
    await sim.pass(300);
    expect([dropped(sim), sim.phases("edge")]).toEqual([3, ["new Ready", "new Ready"]]);
  });
});

describe("a server that refuses a transferred player", () => {
  it("sends a switch back to where it began", async () => {
    const sim = await startWith({}, { servers: { arena: {}, build: {} } });
    const players = await sim.joinMany(3, { to: "arena" });
    const home = players[0].server;
    sim.servers.get(sim.serversOf("build")[0].name)!.refuse(600);
    await roll(sim);
    await sim.pass(10);
    for (const player of players) {
      player.switchTo("build");
      await sim.pass(2);
    }
    expect(players.map(({ transfers, server }) => [transfers.length, server])).toEqual(
      players.map(() => [1, home]),
    );
    expect(outcomes(sim)).toEqual(["rerouted", "rerouted", "rerouted"]);
  });

  it("is asked again while it saves them", async () => {
    const sim = await startWith(AT_ONCE);
    const players = await sim.joinMany(5, { to: "arena" });
    const home = players[0].server!;
    sim.servers.get(home)!.savesForMs = 1_500;
    await roll(sim);
    await sim.pass(60);
    expect(players.map(({ joined }) => joined.slice(1))).toEqual(players.map(() => [home, home]));
  });

  it("leaves them to a fallback in the end", async () => {
    const sim = await startWith(AT_ONCE);
    const player = await sim.join({ to: "arena" });
    sim.servers.get(player.server!)!.refuse(600);
    await roll(sim);
    await sim.pass(60);
    expect([player.transfers.length, player.server, causes(sim)]).toEqual([
      1,
      expect.stringMatching(/^hub/),
      [],
    ]);
  });

  it("just after each landing is Usher's doing, and pauses the transfers", async () => {
    const sim = await startWith({ ...AT_ONCE, maxPerSecond: 1 });
    await sim.joinMany(20);
    sim.afterArrival = (player) => sim.clock.after(500, () => sim.kick(player, "Still saving"));
    await roll(sim);
    await sim.pass(300);
    expect(new Set(causes(sim))).toEqual(new Set(["FailedTransfer"]));
    expect([causes(sim).length, dropped(sim) < 20]).toEqual([dropped(sim), true]);
    expect(advice(sim)).toContain("no server took them");
  });

  it("costs three players when no other takes them, and the advice names the servers", async () => {
    const sim = await startWith(AT_ONCE);
    await sim.joinMany(20);
    for (const server of sim.servers.values()) server.refuse(600);
    await roll(sim);
    await sim.pass(300);
    expect([dropped(sim), causes(sim)]).toEqual([
      3,
      ["FailedTransfer", "FailedTransfer", "FailedTransfer"],
    ]);
    expect(advice(sim)).toContain("no server took them");
  });
});
