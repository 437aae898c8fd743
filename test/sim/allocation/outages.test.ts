import { describe, expect, it } from "vitest";
import { claimed, COLD, KEPT, POOL, start, startMatch } from "../world/allocation-steps.ts";
import { Matchmaker } from "../world/matchmaker.ts";

describe.each(["Operator", "Coordinator"] as const)("when the %s crashes", (service) => {
  it.each([
    ["a warm server", { replicas: 2 }, "ask"],
    ["a cold start", COLD, "ask"],
    ["a resource", { replicas: 2 }, "declare"],
  ] as const)(
    "after any write for %s, the caller gets one server and the party arrives",
    async (_, arena, how) => {
      for (let crashAt = 1, crashed = true; crashed; crashAt++) {
        const sim = await start(arena);
        const player = await sim.join();
        await sim.pass(3);
        let writes = 0;
        sim.afterWrite = () => {
          if (++writes !== crashAt) return;
          sim.services[`crash${service}`]();
          sim.clock.after(2_000, () => sim.services[`start${service}`]());
        };
        const match = await new Matchmaker(sim)[how]({ players: [player.name], ...KEPT });
        await sim.settle();
        expect([claimed(sim), player.server]).toEqual([[match.server], match.server]);
        expect(sim.store.all("Allocation")).toMatchObject([
          { status: { state: "Allocated", server: match.server } },
        ]);
        crashed = writes >= crashAt;
      }
    },
  );
});

describe("a coordinator that takes over", () => {
  it.each([
    ["arena", "duel"],
    ["duel", "arena"],
  ])("leaves a player who has gone from %s to %s in the newer match", async (first, second) => {
    const sim = await start(POOL, { servers: { duel: POOL } });
    const { player } = await startMatch(sim, { groups: [first] });
    const { server } = await sim.allocate({ groups: [second], players: [player.name] });
    await sim.until(() => player.server === server);
    const journey = [...player.joined];
    sim.services.crashCoordinator();
    sim.services.startCoordinator();
    await sim.pass(40);
    expect(player.joined).toEqual(journey);
  });

  it("leaves in the hub a player who missed their match an hour ago", async () => {
    const sim = await start();
    const player = await sim.join();
    await sim.allocate({ players: [player.name], ...KEPT }, 0.001);
    player.quit();
    await sim.pass(3_600);
    player.rejoin();
    await sim.pass(10);
    sim.services.crashCoordinator();
    sim.services.startCoordinator();
    await sim.pass(40);
    expect(player.server).toMatch(/^hub-/);
  });
});

describe("a lost reply", () => {
  it("from the operator gets the retry the same server, and the unused claim expires", async () => {
    const sim = await start({ replicas: 2 });
    sim.afterWrite = () => {
      sim.afterWrite = undefined;
      sim.services.link!.cut();
    };
    const request = { idempotencyKey: "round 7", claimTimeoutSeconds: 20 };
    await expect(sim.allocate(request)).rejects.toMatchObject({ code: "OperatorAway" });
    const [server] = claimed(sim);
    await sim.pass(1);
    expect(await sim.allocate(request)).toMatchObject({ server });
    expect(claimed(sim)).toEqual([server]);
    await sim.pass(30);
    expect([claimed(sim), sim.server(server!)]).toEqual([[], undefined]);
  });

  it.each([
    ["warm", { replicas: 2 }],
    ["cold", { scaling: { minReplicas: 0, maxReplicas: 2 } }],
  ])("from the API server, with a late watch, claims one %s server", async (_, arena) => {
    const sim = await start(arena);
    Object.assign(sim.faults, { lostReplyRate: 1, watchLatencyMs: 2_000 });
    sim.clock.after(100, () => (sim.faults.lostReplyRate = 0));
    const { server } = await sim.allocate(KEPT);
    await sim.settle();
    expect(claimed(sim)).toEqual([server]);
  });
});

describe("a claim that is still being written", () => {
  it.each(["the link is cut", "the coordinator restarts"])(
    "keeps its server closed when %s",
    async (fault) => {
      const sim = await start({ replicas: 1 });
      const stranger = await sim.join();
      sim.faults.conflictRate = 1;
      const match = new Matchmaker(sim).ask(KEPT);
      await sim.pass(0.2);
      if (fault === "the link is cut") sim.services.link!.cut();
      else {
        sim.services.crashCoordinator();
        sim.services.startCoordinator();
      }
      for (let tries = 0; tries < 30; tries++) {
        stranger.switchTo("arena");
        await sim.pass(0.05);
      }
      sim.faults.conflictRate = 0;
      await sim.settle();
      expect([claimed(sim), stranger.server]).toEqual([
        [match.server],
        expect.stringMatching(/^hub-/),
      ]);
    },
  );
});

it("a repeat that meets a new operator before its topology gets its server, though its player has quit", async () => {
  const sim = await start({ replicas: 2 });
  const player = await sim.join();
  await sim.pass(3);
  const request = { players: [player.name], idempotencyKey: "final", ...KEPT };
  sim.afterWrite = () => sim.services.crashOperator();
  await expect(sim.allocate(request)).rejects.toMatchObject({ code: "OperatorAway" });
  sim.afterWrite = undefined;
  player.quit();
  await sim.pass(1);

  sim.services.startOperator();
  await expect(sim.allocate(request)).rejects.toMatchObject({ code: "OperatorAway" });
  await sim.pass(1);
  expect([(await sim.allocate(request)).server]).toEqual(claimed(sim));
});
