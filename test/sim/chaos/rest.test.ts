// A pass goes by the groups that rest. Here each pass is also made in full, and must agree.
import { beforeEach, expect, it, vi } from "vitest";
import type * as Pipeline from "../../../operator/decide/group/pipeline.ts";
import type * as Network from "../../../operator/decide/network.ts";
import { hasMatches, hasWorlds, runSeed } from "./run.ts";
import { Sim } from "../world/sim.ts";

const seen = vi.hoisted(() => ({
  surveyed: [] as string[],
  differences: [] as unknown[],
  shortened: 0,
}));

vi.mock("../../../operator/decide/group/pipeline.ts", async (original) => {
  const pipeline = await original<typeof Pipeline>();
  const surveyGroups: typeof pipeline.surveyGroups = (groups, ...rest) => {
    seen.surveyed.push(...groups.map(({ metadata }) => metadata.name));
    return pipeline.surveyGroups(groups, ...rest);
  };
  return { ...pipeline, surveyGroups };
});

vi.mock("../../../operator/decide/network.ts", async (original) => {
  const network = await original<typeof Network>();
  const planNetwork: typeof network.planNetwork = (snapshot, nowMs, rest) => {
    const own = network.planNetwork(snapshot, nowMs, rest);
    if (!rest) return own;
    seen.shortened++;
    const surveys = seen.surveyed.length;
    const { plan: full } = network.planNetwork(snapshot, nowMs);
    seen.surveyed.length = surveys;
    const isLate = own.plan.wakeAtMs > full.wakeAtMs;
    if (isLate || JSON.stringify(own.plan.actions) !== JSON.stringify(full.actions))
      seen.differences.push({ own: own.plan, full });
    return own;
  };
  return { ...network, planNetwork };
});

beforeEach(() => void Object.assign(seen, { surveyed: [], differences: [], shortened: 0 }));

it("a join is stored without a look at any other server group", async () => {
  const sim = await Sim.start({ servers: { minigames: {}, skywars: {} } });
  await sim.pass(600);
  seen.surveyed = [];
  await sim.join();
  await sim.pass(5);
  expect(sim.group("hub").status.players).toBe(1);
  expect(new Set(seen.surveyed)).toEqual(new Set(["edge", "hub"]));
});

it.each([1, 2, 3, 4, 5].filter((seed) => hasMatches(seed) || hasWorlds(seed)))(
  "every pass of storm %i writes what a full one would",
  async (seed) => {
    await runSeed(seed);
    expect(seen.shortened).toBeGreaterThan(0);
    expect(seen.differences.slice(0, 1)).toEqual([]);
  },
);
