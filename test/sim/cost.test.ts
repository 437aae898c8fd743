import { describe, expect, it } from "vitest";
import { Surveys } from "../../coordinator/page/survey.ts";
import { Sim } from "./world/sim.ts";

const start = () => Sim.start({ edge: { update: { transfer: { forceAfterSeconds: 0 } } } });
const costOf = (sim: Sim) => sim.services.coordinator!.cost(sim.namespace);

async function roll(sim: Sim, image: string) {
  await sim.edit("edge", { image });
  await sim.until(() => sim.changeover("edge"));
  await sim.until(() => !sim.changeover("edge") && sim.edge().every(({ stale }) => !stale));
}

describe("the cost of a roll", () => {
  it("goes on through a roll that follows at once, and starts afresh after a rest", async () => {
    const sim = await start();
    await sim.joinMany(3);
    expect(costOf(sim).since.event).toBe("start");
    await roll(sim, "proxy:2");
    await roll(sim, "proxy:3");
    expect(costOf(sim)).toMatchObject({ counts: { landed: 6 }, since: { event: "roll" } });
    await sim.pass(600);
    expect(costOf(sim).counts.landed).toBe(6);
    await roll(sim, "proxy:4");
    expect(costOf(sim).counts.landed).toBe(3);
  });

  it("includes those whom a deadline put out", async () => {
    const sim = await Sim.start({ edge: { replicas: 1, terminationGracePeriodSeconds: 100 } });
    const players = await sim.joinMany(2);
    await sim.remove("Pod", players[0].proxy);
    await sim.until(() => players.every(({ disconnect }) => disconnect));
    await sim.pass(1);
    expect(costOf(sim).counts).toMatchObject({ atDeadline: 2, lost: 0 });
  });

  it("counts the missing once, and keeps them in sight while the rest land", async () => {
    const sim = await start();
    await sim.joinMany(18);
    sim.frontEnd.broken = true;
    await sim.edit("edge", { image: "proxy:2" });
    await sim.until(() => sim.condition("edge", "Transferring")?.reason === "Paused");
    expect(costOf(sim)).toMatchObject({ missing: 3, counts: { lost: 0 } });
    await sim.pass(60);
    sim.frontEnd.broken = false;
    await sim.command({ verb: "resume", name: "edge" });
    await sim.settle();

    const surveys = new Surveys({ coordinator: sim.services.coordinator!, clock: sim.clock });
    const { cost, transfers } = surveys.of(sim.namespace);
    expect(cost).toMatchObject({ missing: 0, counts: { lost: 3, landed: 15 } });
    expect(transfers.map(({ outcome }) => outcome).join(" ")).toMatch(
      /^(landed ){7}lost lost lost$/,
    );
  });
});
