import { describe, expect, it } from "vitest";
import { plan } from "../world/plan-steps.ts";
import type { Sim } from "../world/sim.ts";
import { imagesOf, stageOf, startWith, TRANSFERS } from "./steps.ts";

/** A daily time that many minutes from now, in Tokyo. */
function inMinutes(sim: Sim, minutes: number) {
  const time = new Date(sim.clock.nowMs() + (9 * 60 + minutes) * 60_000);
  return { cron: `${time.getUTCMinutes()} ${time.getUTCHours()} * * *`, timeZone: "Asia/Tokyo" };
}

describe("a window", () => {
  it("holds a roll until it opens, and the group keeps its size with the old release", async () => {
    const { sim } = await startWith(0);
    const planned = plan(sim, {
      hub: { image: "server:2", replicas: 3, update: { window: inMinutes(sim, 10) } },
    });
    expect(planned.of("hub").checks![0]).toMatch(/open at \d{4}-\d\d-\d\d \d\d:\d\d Asia\/Tokyo/);
    await planned.apply();
    await sim.pass(500);
    expect(imagesOf(sim, "hub")).toEqual(["server:1", "server:1", "server:1"]);
    expect(sim.condition("hub", "Progressing")?.message).toBe(planned.of("hub").checks![0]);

    await sim.pass(200);
    expect(imagesOf(sim, "hub")).toEqual(["server:2", "server:2", "server:2"]);
  });

  it("lets a roll that has begun go on after it closes", async () => {
    const { sim } = await startWith(0);
    await sim.edit("hub", {
      image: "slow",
      update: { window: { ...inMinutes(sim, 2), minutes: 1 } },
    });
    await sim.pass(400);
    expect(imagesOf(sim, "hub")).toEqual(["slow", "slow"]);
  });

  it("waits until few enough players would be touched, or for promote", async () => {
    const update = { ...TRANSFERS.update, window: { maxPlayers: 2 } };
    const { sim, players } = await startWith(3, { edge: { update } });
    await sim.edit("edge", { image: "proxy:2" });
    await sim.pass(600);
    expect(stageOf(sim, "edge")).toBe("Waiting");
    players[0].quit();
    await sim.settle();
    expect(imagesOf(sim, "edge")).toEqual(["proxy:2", "proxy:2"]);

    await sim.join();
    await sim.edit("edge", { image: "proxy:3" });
    await sim.pass(1);
    await sim.command({ verb: "promote", name: "edge" });
    await sim.settle();
    expect(imagesOf(sim, "edge")).toEqual(["proxy:3", "proxy:3"]);
  });

  it("does not hold a departing node", async () => {
    const { sim } = await startWith(0);
    await sim.edit("hub", { image: "server:2", update: { window: inMinutes(sim, 600) } });
    await sim.nodes.edit("node-1", { unschedulable: true });
    await sim.settle();
    expect(sim.store.all("Pod").map(({ spec }) => spec.nodeName)).not.toContain("node-1");
    expect(imagesOf(sim, "hub")).toEqual(["server:1", "server:1"]);
  });

  it("is refused with the reason if its cron is none", async () => {
    const { sim } = await startWith(0);
    await sim.store.patch(sim.group("hub"), {
      spec: { update: { window: { cron: "daily", minutes: 5, timeZone: "UTC" } } },
    });
    await sim.pass(1);
    expect(sim.condition("hub", "Accepted")?.message).toContain(
      "update.window.cron: must be five fields",
    );
  });
});

describe("a scheduled restart", () => {
  it("rolls the group once each time, inside its window, whatever becomes of the operator", async () => {
    const { sim } = await startWith(0);
    const before = [...sim.servers.keys()];
    await sim.edit("hub", { restart: inMinutes(sim, 5), update: { window: inMinutes(sim, 10) } });
    await sim.pass(10);
    sim.afterWrite = () => {
      sim.afterWrite = undefined;
      sim.services.crashOperator();
      sim.clock.after(1_000, () => sim.services.startOperator());
    };
    await sim.pass(450);
    expect([...sim.servers.keys()]).toEqual(before);
    await sim.pass(300);

    expect(before.filter((name) => sim.servers.has(name))).toEqual([]);
    expect(sim.releases("hub")).toMatchObject([
      { number: 2, by: "spec.restart", changes: ["restart"] },
      {},
    ]);
    expect(
      Date.parse(sim.group("hub").status!.nextRestart!.at) - sim.clock.nowMs(),
    ).toBeGreaterThan(23 * 3_600_000);
  });

  it("pushes no other release out of the history", async () => {
    const { sim } = await startWith(0, { hub: { restart: { cron: "* * * * *" } } });
    await sim.pass(15 * 60);
    expect(sim.releases("hub").length).toBe(3);
    expect(sim.releases("hub")[0].number).toBeGreaterThan(14);
  });
});
