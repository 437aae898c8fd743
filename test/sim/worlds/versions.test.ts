import { describe, expect, it } from "vitest";
import { Annotation } from "../../../model/resources/pod.ts";
import { GIVEN_VERSION, startProblem } from "../../../model/resources/world.ts";
import { plan } from "../world/plan-steps.ts";
import { Sim } from "../world/sim.ts";
import { claimsOf, PERSISTENT, podOf, start, untilPhase } from "../world/world-steps.ts";

const on = (value: string, name = "VERSION") => ({ env: [{ name, value }] });
const UNPINNED = { env: [] };
const recordOf = (sim) => claimsOf(sim)[0].metadata.annotations?.[Annotation.minecraftVersion];
const podIn = (sim) => sim.store.find("Pod", sim.namespace, "survival-0");
const valueIn = ({ env }, variable) => env.find(({ name }) => name === variable)?.value;
const versionOf = (sim) => valueIn(podIn(sim).spec.containers[0], "VERSION");

describe("a world's Minecraft", () => {
  it("is not lowered, and its players play on", async () => {
    const sim = await start(on("1.21.4"));
    const player = await sim.join({ to: "survival" });
    const pod = podOf(sim);
    expect(plan(sim, { survival: on("1.20.4") }).of("survival")).toMatchObject({
      action: "refuse",
      refusal: { reason: "WorldIsNewer" },
    });
    await sim.edit("survival", { ...on("1.20.4"), update: { maxStaleSeconds: 60 } });
    await sim.pass(300);
    expect(sim.condition("survival", "Accepted")?.message).toContain("is at Minecraft 1.21.4");
    expect([podOf(sim), player.server]).toEqual([pod, "survival-0"]);
  });

  it("is said to rise for good, and is recorded once it has", async () => {
    const sim = await start(on("1.21.4"), { inCluster: true });
    const preview = plan(sim, { survival: on("26.1") });
    expect(preview.notes).toContainEqual(expect.stringMatching(/1\.21\.4\. That cannot be undone/));
    await preview.apply();
    await sim.settle();
    expect(recordOf(sim)).toBe("26.1");
  });

  it("can go back from a version that never started", async () => {
    const sim = await start(on("1.21.4"));
    await sim.edit("survival", { ...on("1.21.44"), image: "broken" });
    await untilPhase(sim, "Failed");
    await sim.edit("survival", { ...on("1.21.4"), image: "server:1" });
    await sim.settle();
    expect([sim.phases("survival"), recordOf(sim)]).toEqual([["new Ready"], "1.21.4"]);
  });

  it("can go back with a restored backup", async () => {
    const sim = await start(on("1.21.4"));
    await sim.edit("survival", on("1.20.4"));
    const annotations = { [Annotation.restoredVersion]: "1.20.4" };
    await sim.store.patch(sim.group("survival"), { metadata: { annotations } });
    await sim.settle();
    expect([versionOf(sim), recordOf(sim)]).toEqual(["1.20.4", "1.20.4"]);
  });

  it("stays when the group no longer names one", async () => {
    const sim = await start(on("1.21.4"));
    await sim.edit("survival", UNPINNED);
    await sim.settle();
    expect([sim.phases("survival"), versionOf(sim)]).toEqual([["new Ready"], "1.21.4"]);
  });
});

describe("a level.dat that only the init container can read", () => {
  /** Ends the first pod as its init container would. */
  async function startOnLevel(saved: string, spec: object) {
    const sim = await Sim.start({ inCluster: true });
    sim.nodes.setCapacity(sim.nodes.used);
    await sim.add("ServerGroup", "survival", { ...PERSISTENT, ...spec });
    await sim.until(() => podIn(sim)?.status?.conditions !== undefined);
    const [init] = podIn(sim).spec.initContainers;
    const terminated = { exitCode: 1, message: startProblem(saved, valueIn(init, GIVEN_VERSION)) };
    const initContainerStatuses = [{ name: init.name, state: { terminated } }];
    const status = { ...podIn(sim).status, phase: "Failed", initContainerStatuses };
    await sim.store.setStatus(podIn(sim), status);
    await sim.pass(2);
    sim.nodes.setCapacity(Infinity);
    return sim;
  }

  it("gives an unpinned world its own version, with no failed start", async () => {
    const sim = await startOnLevel("1.21.4", UNPINNED);
    await untilPhase(sim, "Ready");
    expect(versionOf(sim)).toBe("1.21.4");
    expect(sim.group("survival").status.startFailures?.count ?? 0).toBe(0);
  });

  it("has a lower version refused, until it is raised", async () => {
    const sim = await startOnLevel("1.21.4", on("1.20.4"));
    await sim.pass(60);
    expect(sim.condition("survival", "Accepted")?.reason).toBe("WorldIsNewer");
    await sim.edit("survival", on("1.21.4"));
    await untilPhase(sim, "Ready");
    expect(versionOf(sim)).toBe("1.21.4");
  });
});

describe("a proxy that is too old for its servers", () => {
  const velocity = (version) => on(version, "VELOCITY_VERSION");
  const accepted = (sim) => ["edge", "hub"].map((name) => sim.condition(name, "Accepted")?.reason);

  it.each([
    ["hub", on("26.3"), ["Accepted", "ProxyTooOld"]],
    ["edge", velocity("3.4.0"), ["ProxyTooOld", "Accepted"]],
  ])("stops the edit of %s, and nobody is moved", async (name, edit, reasons) => {
    const sim = await Sim.start({ edge: velocity("4.0.0"), servers: { hub: on("26.2") } });
    const player = await sim.join();
    const before = [player.proxy, player.server];
    await sim.edit(name, edit);
    await sim.pass(600);
    expect(accepted(sim)).toEqual(reasons);
    expect([player.proxy, player.server]).toEqual(before);
  });

  it("is no obstacle when both are raised at once, or with ViaBackwards", async () => {
    const sim = await Sim.start({ edge: velocity("3.4.0"), servers: { hub: on("1.21.11") } });
    const plugins = [{ url: "https://example.net/ViaBackwards.jar", sha256: "a".repeat(64) }];
    for (const edits of [
      { edge: velocity("4.2.0"), hub: on("26.3") },
      { hub: { ...on("26.3"), plugins } },
    ])
      expect(plan(sim, edits).of("hub").action).toBe("roll");
  });
});
