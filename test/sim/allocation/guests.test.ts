import { describe, expect, it } from "vitest";
import { offlineUuid } from "../../../minecraft/offline-uuid.ts";
import type { Verb } from "../../../model/api/verbs.ts";
import { KEPT, POOL, start, startMatch } from "../world/allocation-steps.ts";
import type { SimPlayer } from "../world/player.ts";
import type { Sim } from "../world/sim.ts";
import { untilPhase } from "../world/world-steps.ts";

const ON_DEMAND = { type: "OnDemand", maxInstances: 2 };
const ISLANDS = { ...ON_DEMAND, storage: { size: "1Gi" }, idle: { stopAfterSeconds: 20 } };

const guestsOf = (sim: Sim, server: string) => sim.server(server)?.spec.allocation?.guests;
const send = ({ name }: SimPlayer, target: string): Verb => ({
  verb: "send",
  player: name,
  target,
});

/** As the player's game server asks, with its own token. */
function sendFromServer(sim: Sim, player: SimPlayer, target: string, players = [player.name]) {
  const { namespace, services } = sim;
  const name = player.server!;
  const actor = { kind: "server", namespace, name, podUid: "" } as const;
  const action = { verb: "sendFrom", name, target, players } as const;
  return sim.answerTo(services.coordinator!.execute({ namespace, actor, action }));
}

describe("a game server", () => {
  it("puts no stranger into another's match, until the match's group lists its own", async () => {
    const sim = await start({ ...POOL, routing: { guestsFrom: ["arena"] } });
    const { player, server } = await startMatch(sim);
    const stranger = await sim.join();
    await expect(sendFromServer(sim, stranger, server)).rejects.toThrow(
      "routing.guestsFrom of arena does not list hub",
    );
    await sim.pass(30);
    expect([stranger.joined.length, guestsOf(sim, server)]).toEqual([1, [player.uuid]]);

    await sim.edit("arena", { routing: { guestsFrom: ["hub"] } });
    await sim.pass(1);
    await sendFromServer(sim, stranger, server);
    expect([stranger.server, player.server]).toEqual([server, server]);
  });

  it("by default sends a match only its guests", async () => {
    const sim = await start();
    const { player, server } = await startMatch(sim);
    await sim.command(send(player, "hub"));
    const stranger = await sim.join();
    await expect(
      sendFromServer(sim, stranger, server, [player.name, stranger.name]),
    ).rejects.toThrow("1 of 2 moved");
    expect([player.server, stranger.server]).toEqual([server, stranger.joined[0]]);
  });

  it("learns no name of a player or a server elsewhere from a typo", async () => {
    const sim = await start(ON_DEMAND);
    await startMatch(sim, { key: "secret" });
    const asker = await sim.join({ name: "Zed" });
    const refusal = (target: string, player: string) =>
      sendFromServer(sim, asker, target, [player]).catch(({ message }) => message);
    expect(await refusal("hub", "Player")).not.toContain("Player1");
    expect(await refusal("arena-secre", "Zed")).not.toContain("arena-secret");
    expect(await refusal("hub", "Zedd")).toMatch(/did you mean Zed\b/);
  });
});

describe("a send to a match that is Retiring", () => {
  it.each([
    ["a pool's server", POOL, {}, 5, "because it is Retiring"],
    ["one that the coordinator still takes for Ready", POOL, {}, 0, "because it is Retiring"],
    ["a world", ISLANDS, { key: "alex" }, 5, "is retiring"],
  ])("says so and stores nothing, for %s", async (_, arena, request, seconds, reason) => {
    const sim = await start(arena);
    const { player, server } = await startMatch(sim, request);
    const stranger = await sim.join();
    void sim.execute({ verb: "retire", name: server });
    if (seconds > 0) await sim.pass(seconds);
    await expect(sim.command(send(stranger, server))).rejects.toThrow(reason);
    expect([stranger.joined.length, guestsOf(sim, server)]).toEqual([1, [player.uuid]]);
  });

  it("blames no plugin when a rotation keeps the player's proxy from the match", async () => {
    const sim = await start();
    const { player, server } = await startMatch(sim);
    await sim.command({ verb: "rotateSecret" });
    await sim.settle();
    const stranger = await sim.join();
    await expect(sim.command(send(stranger, server))).rejects.toThrow("is not taking players");
    expect([stranger.joined.length, guestsOf(sim, server)]).toEqual([1, [player.uuid]]);
  });
});

describe("the last seat of a match", () => {
  const bySend = (sim: Sim, player: SimPlayer) => sim.execute(send(player, "arena-alex"));
  const byKey = (sim: Sim, { name }: SimPlayer) => sim.ask({ key: "alex", players: [name] });

  it.each([
    ["two sends", [bySend, bySend]],
    ["two requests for its key", [byKey, byKey]],
    ["a send and a request", [bySend, byKey]],
    ["a request and a send", [byKey, bySend]],
  ])("goes to one of %s at once", async (_, ways) => {
    const sim = await start({ ...ON_DEMAND, maxPlayers: 2 });
    const { player, server } = await startMatch(sim, { key: "alex" });
    const [first, second] = await sim.joinMany(2);
    const answers = await sim.answerTo(
      Promise.allSettled([ways[0](sim, first), ways[1](sim, second)]),
    );
    await sim.pass(5);
    expect(answers).toMatchObject([
      { status: "fulfilled" },
      { reason: { message: expect.stringMatching(/free seat/) } },
    ]);
    expect([first.server, second.joined.length]).toEqual([server, 1]);
    expect(guestsOf(sim, server)).toEqual([player.uuid, first.uuid]);
  });
});

describe("an allocation of a world that only its owner may wake", () => {
  const OWNED = { ...ISLANDS, wake: { policy: "OwnerOnly", owner: offlineUuid("Alex") } };

  it.each([
    ["is not made yet", false],
    ["sleeps", true],
  ])("is refused to others while it %s, and lets the owner bring them", async (_, sleeps) => {
    const sim = await start(OWNED);
    const [alex, steve] = [await sim.join({ name: "Alex" }), await sim.join({ name: "Steve" })];
    if (sleeps) {
      await sim.allocate({ key: "alex", ...KEPT });
      await untilPhase(sim, "Sleeping", "arena-alex");
    }
    await expect(sim.allocate({ key: "alex", players: ["Steve"] })).rejects.toMatchObject({
      code: "WakeNotAllowed",
    });
    await sim.pass(30);
    expect([steve.joined.length, sim.servers.has("arena-alex")]).toEqual([1, false]);

    await sim.allocate({ key: "alex", players: ["Steve", "Alex"] });
    await sim.pass(5);
    expect([alex.server, steve.server]).toEqual(["arena-alex", "arena-alex"]);
  });

  it("takes no name for proof behind a proxy in offline mode", async () => {
    const sim = await start(OWNED, { edge: { config: { onlineMode: false } } });
    await sim.join({ name: "Alex" });
    await expect(sim.allocate({ key: "alex", players: ["Alex"] })).rejects.toThrow(
      "does not verify",
    );
  });
});
