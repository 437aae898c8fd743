import { describe, expect, it } from "vitest";
import { rolloutOf } from "../../../cli/status/rollout.ts";
import { KICK_WORDS } from "../world/flaw.ts";
import type { Sim } from "../world/sim.ts";
import {
  disconnected,
  imageOf,
  imagesOf,
  MOVING,
  release,
  stageOf,
  startWith,
  untilStage,
} from "./steps.ts";

async function expectTakenBack(sim: Sim) {
  await untilStage(sim, "hub", "Rejected");
  await sim.settle();
  expect(imagesOf(sim, "hub")).toEqual(["server:1", "server:1"]);
  expect((await sim.join()).server).toBeDefined();
  expect(disconnected(sim)).toEqual([]);
}

describe.each(["kicks", "refuses", "crashes"])("a server release that %s", (image) => {
  it("disconnects none of the three whom a roll moves first, and moves no other", async () => {
    const { sim, players } = await startWith(12, { hub: MOVING });
    await sim.edit("hub", { image });
    await expectTakenBack(sim);
    expect(players.filter(({ joined }) => joined.length > 1).length).toBeLessThanOrEqual(3);
  });

  it.each([
    ["during its probation", 0],
    ["after the roll has gone on without them", 60],
  ])("is caught by those who join %s", async (_, seconds) => {
    const { sim } = await startWith(12);
    await release(sim, image);
    await sim.pass(seconds);
    await sim.joinMany(3);
    await expectTakenBack(sim);
  });
});

describe("a player whom a server on probation drops", () => {
  it("reads the reason on an old server, and is not helped back a second time", async () => {
    const { sim } = await startWith(4);
    await release(sim, "kicks");
    const player = await sim.join();
    const fresh = player.server!;
    await sim.pass(3);

    expect(imageOf(sim, player.server)).toBe("server:1");
    expect(player.chat).toMatchObject([
      { key: "usher.kick.new-release", args: [fresh, KICK_WORDS] },
    ]);
    player.switchTo(fresh);
    await sim.until(() => player.disconnect, 10);
    expect(stageOf(sim, "hub")).not.toBe("Rejected");
  });

  it("stays out after a lone kick in an admin's own words, once they have settled", async () => {
    const { sim } = await startWith(4);
    await release(sim, "server:2");
    const player = await sim.join();
    await sim.pass(60);
    sim.kick(player, "Stop spamming");
    await sim.pass(10);
    expect(disconnected(sim)).toEqual([player]);
  });

  it.each([
    "You are banned from this server",
    "multiplayer.disconnect.kicked",
    "Kicked by an operator",
  ])("stays out after '%s', which rejects nothing", async (words) => {
    const { sim } = await startWith(6, { hub: MOVING });
    await release(sim, "server:2");
    await sim.pass(1);
    const banned = sim.players.find(({ server }) => imageOf(sim, server) === "server:2")!;
    sim.kick(banned, words);
    await untilStage(sim, "hub", "Good");
    expect(disconnected(sim)).toEqual([banned]);
  });
});

describe("probation", () => {
  it("sends the first three who join to the new release, and retires nothing meanwhile", async () => {
    const { sim } = await startWith(4);
    await release(sim, "server:2");
    const joiners = await sim.joinMany(6);

    expect(joiners.map(({ server }) => imageOf(sim, server)).join("")).toBe(
      "server:2".repeat(3) + "server:1".repeat(3),
    );
    expect(sim.phases("hub")).toEqual(["old Ready", "old Ready", "new Ready"]);
    expect(sim.condition("hub", "Progressing")?.reason).toBe("Probation");
    await sim.pass(10);
    expect(sim.phases("hub")).toContain("old Retiring");
  });

  it.each([
    ["with players", 12, 12],
    ["that nobody is on", 0, 0.1],
  ])("delays the roll of a group %s by at most its bound", async (_, count, mostSeconds) => {
    const secondsWith = async (players: number) => {
      const { sim } = await startWith(count, {
        hub: { update: { ...MOVING.update, probation: { players } } },
      });
      const began = sim.elapsedSeconds;
      await sim.edit("hub", { image: "server:2" });
      await sim.until(() => String(imagesOf(sim, "hub")) === "server:2,server:2");
      return sim.elapsedSeconds - began;
    };
    // A start takes between two and three seconds, and each roll has two.
    expect((await secondsWith(3)) - (await secondsWith(0))).toBeLessThan(
      mostSeconds + (count ? 0 : 2),
    );
  });

  it("catches a fault that shows only under load", async () => {
    const { sim } = await startWith(30, { hub: MOVING });
    await sim.edit("hub", { image: "buckles" });
    await untilStage(sim, "hub", "Watched");
    await untilStage(sim, "hub", "Rejected");
    await sim.settle();
    expect(imagesOf(sim, "hub")).toEqual(["server:1", "server:1"]);
  });

  it("counts the accounts of one address once, and waits for another player", async () => {
    const { sim } = await startWith(4);
    await release(sim, "kicks");
    await sim.joinMany(3, { address: "192.0.2.1" });
    await sim.pass(60);
    expect(stageOf(sim, "hub")).toBe("Probation");
    expect(sim.condition("hub", "Progressing")?.message).toContain("usher rollout promote hub");

    await sim.join();
    await expectTakenBack(sim);
  });

  it.each<[string, (sim: Sim, server: string) => unknown]>([
    ["a round's end that stops its server", (sim, server) => sim.restart(server, 1_000)],
    ["one kill from outside", (sim, server) => sim.crash(server)],
    [
      "an outage of both releases",
      (sim) => sim.players.forEach((player) => sim.kick(player, "The database is down")),
    ],
  ])("rejects nothing for %s", async (_, happen) => {
    const { sim } = await startWith(12, { hub: MOVING });
    await release(sim, "server:2");
    await sim.pass(1);
    await happen(sim, sim.serversOf("hub").find(({ stale }) => !stale)!.name);
    await sim.until(() => imagesOf(sim, "hub").every((image) => image === "server:2"));
    await sim.settle();
    expect(stageOf(sim, "hub")).not.toBe("Rejected");
  });

  it("rejects nothing for a round's end that only puts its players out", async () => {
    const { sim } = await startWith(4, { servers: { arena: {} } });
    await release(sim, "server:2", "arena");
    await sim.settle();
    const round = await sim.joinMany(2, { to: "arena" });
    await sim.pass(20);
    round.push(...(await sim.joinMany(3, { to: "arena" })));
    for (const player of round) sim.kick(player, "Game over");
    await sim.settle();
    expect(sim.releases("arena")[0]).toMatchObject({ stage: "Watched", evidence: { dropped: 0 } });
  });

  it("is not blinded by an earlier outage of the old release", async () => {
    const { sim, players } = await startWith(12);
    await release(sim, "kicks");
    for (const player of players.slice(4)) sim.kick(player, "The database is down");
    for (let count = 0; count < 3; count++) {
      await sim.pass(3);
      await sim.join();
    }
    await sim.pass(10);
    expect(stageOf(sim, "hub")).toBe("Rejected");
  });

  it("rejects a hub that puts everyone out at once, since no round ends there", async () => {
    const { sim, players } = await startWith(20, { hub: MOVING });
    await sim.edit("hub", { image: "server:2" });
    await sim.until(() => String(imagesOf(sim, "hub")) === "server:2,server:2");
    await sim.pass(35);
    for (const player of players) sim.kick(player, "Internal server error");
    await sim.pass(10);
    expect(stageOf(sim, "hub")).toBe("Rejected");
  });

  it("rejects a server that exits cleanly at its third player", async () => {
    const { sim } = await startWith(12, { hub: MOVING });
    await sim.edit("hub", { image: "server:2" });
    await sim.until(() => {
      for (const name of sim.servers.keys()) {
        const players = sim.players.filter(({ server }) => server === name);
        if (imageOf(sim, name) === "server:2" && players.length >= 3) sim.crash(name, 0);
      }
      return stageOf(sim, "hub") === "Rejected";
    });
    await expectTakenBack(sim);
  });

  it("is neither held up nor failed by banned players who try to join", async () => {
    const { sim } = await startWith(12);
    await release(sim, "server:2");
    for (const player of await sim.joinMany(2)) sim.kick(player, "You are banned");
    await sim.pass(13);
    expect(stageOf(sim, "hub")).toBe("Watched");
  });

  it("moves nobody off a held server", async () => {
    const { sim, players } = await startWith(6, { hub: MOVING });
    const held = players[0].server!;
    await sim.store.patch(sim.server(held)!, { spec: { hold: true } });
    await sim.settle();
    const onHeld = () => players.filter(({ server }) => server === held);
    const before = onHeld();
    await release(sim, "server:2");
    await sim.pass(40);
    expect(onHeld()).toEqual(before);
  });
});

describe("a rejected group", () => {
  async function rejected(hub: object = {}) {
    const { sim } = await startWith(8, { hub: { ...MOVING, ...hub } });
    await sim.edit("hub", { image: "kicks", maxPlayers: 30 });
    await untilStage(sim, "hub", "Rejected");
    await sim.settle();
    return sim;
  }

  it("is Stalled with the evidence, and has the spec that it was given", async () => {
    const sim = await rejected();
    const { reason, message } = sim.condition("hub", "Stalled")!;

    expect(reason).toBe("ReleaseRejected");
    expect(message).toMatch(
      /dropped 3 of 3 players.*Player\d at \S+Z on hub-\w+: "Could not load your data"/,
    );
    expect(message).toMatch(/The end of its log:\nthe last line of hub-/);
    expect(rolloutOf(sim.group("hub"), []).state).toBe("Stalled");
    expect(sim.group("hub")).toMatchObject({
      metadata: { generation: 2 },
      spec: { image: "kicks" },
    });
    expect(sim.events("ReleaseRejected")).toHaveLength(1);
  });

  it("scales and mends itself with its last good release, through restarts of both services", async () => {
    const sim = await rejected();
    sim.services.crashOperator();
    sim.services.crashCoordinator();
    await sim.edit("hub", { replicas: 3 });
    sim.crash(sim.serversOf("hub")[0].name);
    sim.services.startCoordinator();
    sim.services.startOperator();
    await sim.settle();

    expect(imagesOf(sim, "hub")).toEqual(["server:1", "server:1", "server:1"]);
    expect([...sim.servers.values()].map(({ slots }) => slots)).toEqual([60, 60, 60]);
    expect(sim.group("hub").status).toMatchObject({ freeSlots: 172 });
    expect(stageOf(sim, "hub")).toBe("Rejected");
  });

  it("mends itself while a later edit is refused", async () => {
    const sim = await rejected();
    await sim.edit("hub", { configOverlay: { name: "typo" } });
    sim.crash(sim.serversOf("hub")[0].name);
    await sim.pass(120);
    expect(imagesOf(sim, "hub")).toEqual(["server:1", "server:1"]);
  });

  it("tries again after a new edit, and after retry", async () => {
    const sim = await rejected();
    await sim.command({ verb: "retry", name: "hub" });
    await sim.until(
      () => sim.releases("hub")[0].number === 3 && stageOf(sim, "hub") === "Rejected",
    );
    await sim.edit("hub", { image: "server:2" });
    await untilStage(sim, "hub", "Good");

    expect(imagesOf(sim, "hub")).toEqual(["server:2", "server:2"]);
    expect(sim.condition("hub", "Stalled")?.status).toBe("False");
    expect(disconnected(sim)).toEqual([]);
  });

  it("brings an arena's players back to the old arena, which it has to start again", async () => {
    const { sim } = await startWith(0, { servers: { arena: {} } });
    await release(sim, "server:2", "arena");
    await sim.settle();
    const players = await sim.joinMany(2, { to: "arena" });
    await sim.command({ verb: "abort", name: "arena" });
    await sim.settle();

    expect(imagesOf(sim, "arena")).toEqual(["server:1"]);
    expect(players.map(({ server }) => server)).toEqual(
      players.map(() => sim.serversOf("arena")[0].name),
    );
  });

  it("holds up later stages under haltOnFailure", async () => {
    const network = { update: { haltOnFailure: true } };
    const { sim } = await startWith(6, {
      network,
      hub: MOVING,
      servers: { arena: { changeoverStage: 1 } },
    });
    await sim.edit("hub", { image: "kicks" });
    await sim.edit("arena", { image: "server:2" });
    await untilStage(sim, "hub", "Rejected");
    await sim.settle();
    expect(sim.condition("arena", "Progressing")?.reason).toBe("WaitingForEarlierStage");
  });
});
