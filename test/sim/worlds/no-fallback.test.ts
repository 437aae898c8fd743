import { describe, expect, it } from "vitest";
import { strandedBy } from "../../../cli/verbs/strandings.ts";
import type { Verb } from "../../../model/api/verbs.ts";
import type { Sim } from "../world/sim.ts";
import { heard, start, untilPhase } from "../world/world-steps.ts";

const STOP = { verb: "stop", name: "survival-0" } as const;
const RESTART = { verb: "restart", name: "survival" } as const;
const RETIRE = { verb: "retire", name: "survival-0" } as const;
const ROTATE = { verb: "rotateSecret" } as const;
const HURRIED = { update: { maxStaleSeconds: 40 } };
const TRUTH = "No other server can take you, so you will be disconnected.";

/** A proxy and one world. */
function startAlone(survival: object = {}, edge: object = {}) {
  return start(survival, {
    edge: { replicas: 1, routing: { fallbackGroups: ["survival"] }, ...edge },
    servers: { hub: { replicas: 0 } },
  });
}

/** What the command line asks the admin about. */
function costOf(sim: Sim, verb: Verb) {
  return strandedBy(verb, {
    view: async () => sim.services.coordinator!.view(sim.namespace),
    list: async (kind) => sim.store.all(kind),
  });
}

describe("the players of a world with no fallback", () => {
  it.each([
    ["a restart", (sim: Sim) => sim.command(RESTART)],
    ["maintenance", (sim: Sim) => sim.maintainers.submitJob("survival-0", 5)],
  ])("are told the truth about %s", async (_, begin: (sim: Sim) => unknown) => {
    const sim = await startAlone(HURRIED);
    const player = await sim.join();
    await begin(sim);
    await sim.until(() => player.disconnect);
    expect(heard(player).filter((line) => /seconds/.test(line))).toEqual([
      `survival-0 goes down for a while in 30 seconds. ${TRUTH}`,
      `survival-0 goes down for a while in 5 seconds. ${TRUTH}`,
    ]);
    expect(heard(player).join()).not.toMatch(/brought back|will be moved/);
  });

  it("are told so of a stop, when the only fallback is closed", async () => {
    const sim = await start();
    const player = await sim.join({ to: "survival" });
    await sim.door(player.joined[0]!, "Closed");
    expect(await costOf(sim, STOP)).toContain("no fallback can take the 1 player on survival-0");
    await sim.command(STOP);
    await sim.until(() => player.disconnect);
    expect(heard(player)[0]).toBe(`survival-0 stops in 30 seconds. ${TRUTH}`);
  });

  it("are promised nothing when the fallback has seats for only some", async () => {
    const sim = await start(HURRIED, { servers: { hub: { maxPlayers: 1 } } });
    const players = await sim.joinMany(2, { to: "survival" });
    expect(await costOf(sim, RESTART)).toContain("no seat for some of the 2 players");
    await sim.command(RESTART);
    await sim.until(() => players.some(({ disconnect }) => disconnect));
    for (const player of players)
      expect(heard(player)[0]).toContain("If no other server has a seat for you, you will be");
  });
});

describe("the admin", () => {
  it("is asked about each verb that would disconnect someone, and not while nobody plays", async () => {
    const sim = await startAlone(HURRIED);
    const costs = () =>
      Promise.all([STOP, RESTART, RETIRE, ROTATE].map((verb) => costOf(sim, verb)));
    expect(new Set(await costs())).toEqual(new Set([undefined]));
    await sim.joinMany(2);
    expect(new Set(await costs())).toEqual(
      new Set(["no fallback can take the 2 players on survival-0, who would be disconnected"]),
    );
  });

  it("is not asked about a restart that waits until the world is empty", async () => {
    const sim = await startAlone();
    await sim.join();
    expect([await costOf(sim, RESTART), await costOf(sim, RETIRE)]).toEqual([undefined, undefined]);
  });

  it("is not asked while a fallback has room", async () => {
    const sim = await start(HURRIED);
    await sim.join({ to: "survival" });
    for (const verb of [STOP, RESTART, RETIRE, ROTATE])
      expect(await costOf(sim, verb)).toBeUndefined();
  });
});

describe("a rotation with a proxy and one world", () => {
  it.each([
    ["with transfers", { update: { transfer: { forceAfterSeconds: 0 } } }],
    ["without", {}],
  ])("finishes although a player stays, %s", async (_, edge) => {
    const sim = await startAlone({}, edge);
    const player = await sim.join();
    await sim.command(ROTATE);
    await sim.pass(120);
    expect(heard(player)[0]).toContain(TRUTH);
    expect(sim.condition("main", "Rotating")?.status).toBe("False");
    player.rejoin();
    const newcomer = await sim.join();
    expect([player.server, newcomer.server]).toEqual(["survival-0", "survival-0"]);
  });

  it("leaves the world alone for as long as the new proxy cannot start", async () => {
    const sim = await startAlone();
    const player = await sim.join();
    sim.nodes.setCapacity(sim.nodes.used);
    await sim.command(ROTATE);
    await sim.pass(200);
    expect([player.server, heard(player), (await sim.join()).server]).toEqual([
      "survival-0",
      [],
      "survival-0",
    ]);
  });

  it("keeps the players of a second world, who wait for theirs in the first", async () => {
    const sim = await startAlone({}, { update: { transfer: { forceAfterSeconds: 0 } } });
    await sim.add("ServerGroup", "creative", { type: "Persistent", storage: { size: "1Gi" } });
    await untilPhase(sim, "Ready", "creative-0");
    await sim.pass(1);
    const player = await sim.join({ to: "creative" });
    await sim.command(ROTATE);
    await sim.settle(60);
    expect([player.server, player.disconnect]).toEqual(["creative-0", undefined]);
    expect(sim.condition("main", "Rotating")?.status).toBe("False");
  });
});
