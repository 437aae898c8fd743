import { describe, expect, it } from "vitest";
import { inEnglish } from "../../../agent/texts.ts";
import { KEPT, startMatch } from "../world/allocation-steps.ts";
import { Sim } from "../world/sim.ts";
import {
  claimsOf,
  heard,
  HOSTNAME,
  journeyOf,
  PERSISTENT,
  phaseOf,
  podOf,
  SLEEPY,
  start,
  startAsleep,
  untilPhase,
} from "../world/world-steps.ts";

describe("sleep", () => {
  it("comes after stopAfterSeconds without players, and costs no pod and no write", async () => {
    const sim = await start(SLEEPY);
    const player = await sim.join({ to: "survival" });
    await sim.pass(600);
    player.quit();
    await sim.pass(59);
    expect(phaseOf(sim)).toBe("Ready");
    await sim.pass(10);
    expect([phaseOf(sim), podOf(sim)]).toEqual(["Sleeping", undefined]);
    expect(sim.condition("survival", "Ready")?.status).toBe("True");

    await sim.settle();
    const writes = sim.writes.length;
    await sim.pass(3_600);
    expect(sim.writes).toHaveLength(writes);
  });

  it("does not come while the count is unknown, and the countdown is not begun again", async () => {
    const sim = await start(SLEEPY);
    sim.services.crashCoordinator();
    await sim.pass(300);
    expect(phaseOf(sim)).toBe("Ready");
    expect(sim.condition("survival", "PlayersCounted")?.status).toBe("False");
    sim.services.startCoordinator();
    await sim.pass(20);
    expect(phaseOf(sim)).toBe("Sleeping");
  });

  it("never comes to a fallback", async () => {
    const sim = await Sim.start({ servers: { hub: { ...PERSISTENT, ...SLEEPY } } });
    await sim.pass(600);
    expect(phaseOf(sim, "hub-0")).toBe("Ready");
    await expect(sim.command({ verb: "stop", name: "hub-0" })).rejects.toThrow(
      "a fallback never sleeps",
    );
  });

  it("is called off, with the same pod, for someone who joins as it closes", async () => {
    const sim = await start(SLEEPY);
    const [player, before] = [await sim.join(), podOf(sim)];
    sim.faults.messageLatencyMs = 400;
    await untilPhase(sim, "Retiring");
    player.switchTo("survival");
    await sim.until(() => player.server === "survival-0", 30);
    expect(podOf(sim)).toBe(before);
  });
});

describe("a player who joins a sleeping world", () => {
  it("by its hostname waits in the hub, sees progress, and is moved in", async () => {
    const sim = await startAsleep();
    const player = await sim.join({ hostname: HOSTNAME });
    await sim.until(() => player.server === "survival-0", 10);
    expect(journeyOf(player)).toEqual(["hub", "survival"]);
    expect(heard(player)).toEqual(["You will be moved to survival-0 as soon as it is ready."]);
    expect(inEnglish(player.actionBar.at(-1)!)).toMatch(
      /^survival-0 is starting: \d s \(usually \d s\)$/,
    );
  });

  it.each(["survival", "survival-0"])("with /server %s is moved in too", async (target) => {
    const sim = await startAsleep();
    expect((await sim.join({ to: target })).server).toBe("survival-0");
  });

  it("makes one wake together with many others", async () => {
    const sim = await startAsleep();
    const players = Array.from({ length: 10 }, () => sim.dial({ hostname: HOSTNAME }));
    await sim.until(() => players.every(({ server }) => server === "survival-0"), 10);
    expect(sim.events("Woken").map(({ count }) => count)).toEqual([1]);
  });

  it("arrives although their proxy is rolled while they wait", async () => {
    const sim = await startAsleep({}, { edge: { update: { transfer: { forceAfterSeconds: 0 } } } });
    await sim.edit("survival", { image: "slow" });
    const player = await sim.join({ hostname: HOSTNAME });
    await sim.edit("edge", { image: "proxy:2" });
    await sim.until(() => player.transfers.length > 0 && !player.inTransit);
    expect(phaseOf(sim)).toBe("Starting");
    await sim.until(() => player.server === "survival-0", 60);
    expect(player.disconnect).toBeUndefined();
  });

  it("and quits is forgotten", async () => {
    const sim = await startAsleep();
    await sim.edit("survival", { image: "slow" });
    const player = await sim.join({ hostname: HOSTNAME });
    player.quit();
    await sim.pass(20);
    const before = heard(player);
    expect(sim.server("survival-0")?.status?.world?.waiting).toBeUndefined();
    await untilPhase(sim, "Sleeping");
    expect(heard(player)).toEqual(before);
  });

  it.each(["Operator", "Coordinator"] as const)(
    "while the %s is away is told so",
    async (service) => {
      const sim = await startAsleep();
      sim.services[`crash${service}`]();
      await sim.pass(1);
      const player = await sim.join({ hostname: HOSTNAME });
      await sim.pass(1);
      expect(journeyOf(player)).toEqual(["hub"]);
      expect(heard(player)).toEqual([
        expect.stringMatching(/^survival.* is not running, and cannot be woken right now/),
      ]);
    },
  );
});

describe("an OnDemand member with storage", () => {
  const islands = { type: "OnDemand", maxInstances: 1, storage: { size: "1Gi" }, ...SLEEPY };

  it("sleeps, and its key wakes the same world", async () => {
    const sim = await Sim.start({ servers: { arena: islands } });
    const player = await sim.join();
    const visit = async () => {
      await sim.allocate({ key: "alex", players: [player.name] });
      await sim.until(() => player.server === "arena-alex", 1);
    };
    await visit();
    const claims = claimsOf(sim);
    await sim.command({ verb: "send", player: player.name, target: "hub" });
    await untilPhase(sim, "Sleeping", "arena-alex");
    await visit();
    expect(claimsOf(sim)).toEqual(claims);
  });

  it("is woken by a repeat of its request, which brings the party again", async () => {
    const sim = await Sim.start({ servers: { arena: islands } });
    const { player } = await startMatch(sim, { key: "alex" });
    await sim.command({ verb: "send", player: player.name, target: "hub" });
    await untilPhase(sim, "Sleeping", "arena-alex");
    await sim.allocate({ name: "match", key: "alex", players: [player.name] });
    await sim.pass(1);
    expect(player.server).toBe("arena-alex");
  });

  it("refuses a repeat under maintenance, and one that waits when the lock is taken", async () => {
    const sim = await Sim.start({ servers: { arena: { ...islands, image: "slow" } } });
    const request = { name: "match", key: "alex", ...KEPT };
    await sim.allocate(request);
    await untilPhase(sim, "Sleeping", "arena-alex");
    const waiting = sim.ask(request).catch((error: unknown) => error);
    await untilPhase(sim, "Starting", "arena-alex");
    await sim.maintainers.submitJob("arena-alex", 300);
    expect(await sim.answerTo(waiting)).toMatchObject({ code: "UnderMaintenance" });
    await expect(sim.allocate(request)).rejects.toMatchObject({ code: "UnderMaintenance" });
  });

  it("takes as a guest only a player whose send passes its wake policy", async () => {
    const wake = { policy: "Allowlist", allowlist: [] };
    const sim = await Sim.start({ servers: { arena: { ...islands, wake } } });
    const player = await sim.join();
    await sim.allocate({ key: "alex", ...KEPT });
    await untilPhase(sim, "Sleeping", "arena-alex");
    const portal = () =>
      sim.command({ verb: "sendFrom", name: player.server!, target: "arena-alex" });
    await expect(portal()).rejects.toThrow("not allowed");
    expect(sim.server("arena-alex")?.spec.allocation?.guests).toEqual([]);

    await sim.edit("arena", { wake: { policy: "Public" } });
    await sim.pass(1);
    await portal();
    await sim.until(() => player.server === "arena-alex", 10);
  });

  it("ends at its claim timeout although it has fallen asleep, unless someone has joined", async () => {
    const sim = await Sim.start({ servers: { arena: { ...islands, maxInstances: 2 } } });
    const { player } = await startMatch(sim, { key: "sam", claimTimeoutSeconds: 120 });
    player.quit();
    await sim.allocate({ name: "missed", key: "alex", claimTimeoutSeconds: 120 });
    await sim.pass(110);
    expect(phaseOf(sim, "arena-alex")).toBe("Sleeping");
    await sim.pass(20);
    expect(sim.allocation("missed")?.status).toMatchObject({ state: "Ended", reason: "Unclaimed" });
    expect(sim.serversOf("arena")).toMatchObject([{ name: "arena-sam", phase: "Sleeping" }]);
    expect(claimsOf(sim)).toHaveLength(2);
  });

  it("keeps its world when it ends, and is not started under maintenance", async () => {
    const sim = await Sim.start({ servers: { arena: islands } });
    await sim.allocate({ key: "alex" });
    await sim.command({ verb: "end", name: "arena-alex" });
    await sim.until(() => !sim.server("arena-alex"));
    const job = await sim.maintainers.submitJob("arena-alex", 60);
    await sim.until(() => sim.disks.holderOf("arena-alex") === job);
    await expect(sim.allocate({ key: "alex" })).rejects.toThrow("under maintenance");
    await sim.settle(65);
    expect((await sim.allocate({ key: "alex" })).server).toBe("arena-alex");
    expect(claimsOf(sim)).toHaveLength(1);
  });
});
