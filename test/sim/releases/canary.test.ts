import { describe, expect, it } from "vitest";
import { plan } from "../world/plan-steps.ts";
import { imageOf, imagesOf, isUp, stageOf, startWith, TRANSFERS, untilStage } from "./steps.ts";

const withSteps = (...steps: object[]) => ({ update: { canary: { steps } } });

describe("a canary of servers", () => {
  it("takes staff first, then its share, and then rolls", async () => {
    const hub = {
      maxPlayers: 200,
      ...withSteps({ permission: "staff" }, { percent: 30, seconds: 100 }),
    };
    const { sim } = await startWith(2, { hub });
    const planned = plan(sim, { hub: { image: "server:2" } });
    expect(planned.of("hub").checks).toEqual([
      "canary step 1 of 2: players with staff, until usher rollout promote hub",
      "canary step 2 of 2: 30% of the joins, for 100 s",
      "probation: it sends up to 3 players there as they join, and watches for 10 s",
    ]);
    await planned.apply();
    await sim.pass(3600);
    const staff = await sim.join({ permissions: ["staff"] });
    const other = await sim.join();
    other.switchTo(staff.server!);
    await sim.pass(1);
    expect([staff, other].map(({ server }) => imageOf(sim, server))).toEqual([
      "server:2",
      "server:1",
    ]);
    expect(sim.condition("hub", "Progressing")?.message).toBe(planned.of("hub").checks![0]);

    await sim.command({ verb: "promote", name: "hub" });
    const crowd = await sim.joinMany(100);
    const sides = () => crowd.map(({ server }) => imageOf(sim, server));
    const before = sides();
    expect(before.filter((image) => image === "server:2").length).toBeCloseTo(30, -1.4);
    for (const player of crowd) player.quit();
    await sim.pass(4);
    for (const player of crowd) player.rejoin();
    await sim.pass(2);
    expect(sides()).toEqual(before);

    await untilStage(sim, "hub", "Watched");
    expect(sim.phases("hub")).toContain("old Retiring");
  });

  it("meets demand and crashes with the old release meanwhile", async () => {
    const { sim } = await startWith(2, { hub: withSteps({ permission: "staff" }) });
    await sim.edit("hub", { image: "server:2" });
    await sim.settle();
    sim.crash(sim.serversOf("hub")[0].name);
    await sim.edit("hub", { replicas: 3 });
    await sim.settle();
    expect(imagesOf(sim, "hub").toSorted((a, b) => a.localeCompare(b))).toEqual([
      "server:1",
      "server:1",
      "server:1",
      "server:2",
    ]);
  });

  it("keeps an allocation's party together, and away from a step for staff", async () => {
    const { sim, players } = await startWith(3, {
      servers: { arena: withSteps({ permission: "staff" }) },
    });
    await sim.edit("arena", { image: "server:2" });
    await sim.until(() => isUp(sim, "arena", "server:2"));
    const { server } = await sim.allocate({ players: players.map(({ name }) => name) });
    await sim.until(() => players.every((player) => player.server === server));
    expect(imageOf(sim, server)).toBe("server:1");
  });

  it("is left out for a restart", async () => {
    const { sim } = await startWith(0, { hub: withSteps({ percent: 10 }) });
    await sim.command({ verb: "restart", name: "hub" });
    await sim.settle();
    expect(stageOf(sim, "hub")).toBe("Watched");
  });
});

describe("a canary of proxies", () => {
  const edge = {
    replicas: 3,
    update: { ...TRANSFERS.update, canary: { steps: [{ percent: 25 }] } },
  };

  it("stands beside the old ones, and transfers nobody until it is promoted", async () => {
    const { sim, players } = await startWith(6, { edge });
    await sim.edit("edge", { image: "proxy:2" });
    await sim.pass(600);
    expect(sim.phases("edge")).toEqual(["old Ready", "old Ready", "old Ready", "new Ready"]);
    expect(players.flatMap(({ transfers }) => transfers)).toEqual([]);

    await sim.command({ verb: "promote", name: "edge" });
    await untilStage(sim, "edge", "Good");
    expect(imagesOf(sim, "edge")).toEqual(["proxy:2", "proxy:2", "proxy:2"]);
  });

  it("is rejected by those whom the front end sends to it", async () => {
    const { sim } = await startWith(6, { edge });
    await sim.edit("edge", { image: "kicks" });
    await sim.settle();
    await sim.joinMany(12);
    await untilStage(sim, "edge", "Rejected");
    await sim.settle();
    expect(imagesOf(sim, "edge")).toEqual(["proxy:1", "proxy:1", "proxy:1"]);
  });
});
