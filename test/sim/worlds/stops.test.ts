import { describe, expect, it } from "vitest";
import type { Job } from "../../../model/resources/core.ts";
import { conditionOf } from "../../../operator/decide/conditions.ts";
import { timeOf } from "../../../model/resources/meta.ts";
import { Sim } from "../world/sim.ts";
import { heard, journeyOf, phaseOf, podOf, start, startAsleep } from "../world/world-steps.ts";

describe("a stop", () => {
  it("warns the players 30 s ahead, moves them to the hub, and lasts until a wake", async () => {
    const sim = await start();
    const player = await sim.join({ to: "survival" });
    await sim.command({ verb: "stop", name: "survival-0" });
    await sim.pass(29);
    expect(player.server).toBe("survival-0");
    expect(heard(player)).toEqual([
      "survival-0 stops in 30 seconds.",
      "survival-0 stops in 5 seconds.",
    ]);
    await sim.pass(600);
    expect([phaseOf(sim), ...journeyOf(player)]).toEqual(["Sleeping", "hub", "survival", "hub"]);
    expect(await sim.command({ verb: "wake", name: "survival-0" })).toBe("survival-0 is Ready");
  });

  it("is called off by a wake", async () => {
    const sim = await start();
    const [player, before] = [await sim.join({ to: "survival" }), podOf(sim)];
    await sim.command({ verb: "stop", name: "survival-0" });
    await sim.pass(20);
    await sim.command({ verb: "wake", name: "survival-0" });
    await sim.pass(600);
    expect([player.server, podOf(sim)]).toEqual(["survival-0", before]);
    expect(heard(player).at(-1)).toBe("survival-0 stays up after all.");
  });

  it("ends when the group is made a fallback", async () => {
    const sim = await start();
    await sim.command({ verb: "stop", name: "survival-0" });
    await sim.pass(20);
    await sim.edit("edge", { routing: { fallbackGroups: ["survival"] } });
    await sim.settle();
    expect((await sim.join()).server).toBe("survival-0");
  });

  it("keeps its time through a restart of the operator", async () => {
    const sim = await start();
    const player = await sim.join({ to: "survival" });
    await sim.command({ verb: "stop", name: "survival-0" });
    await sim.pass(20);
    sim.services.crashOperator();
    sim.services.startOperator();
    await sim.pass(12);
    expect(player.server).toMatch(/^hub/);
  });

  it.each([
    ["exits", async (sim: Sim) => sim.crash("survival-0", 0)],
    ["crashes", async (sim: Sim) => sim.crash("survival-0", 137)],
    ["loses its pod", (sim: Sim) => sim.remove("Pod", "survival-0")],
  ])("stands when the server %s during the notice", async (_, befall) => {
    const sim = await start();
    const player = await sim.join({ to: "survival" });
    await sim.command({ verb: "stop", name: "survival-0" });
    await sim.pass(10);
    await befall(sim);
    await sim.pass(600);
    expect([phaseOf(sim), ...journeyOf(player)]).toEqual(["Sleeping", "hub", "survival", "hub"]);
  });
});

describe("maintenance", () => {
  const annotate = (sim: Sim, value: string) =>
    sim.store.patch(sim.server("survival-0")!, {
      metadata: { annotations: { "usher.cloud/maintenance": value } },
    });

  it.each(["submitJob", "annotate"] as const)(
    "by %s gets a running world after a notice, and gives it back",
    async (ask) => {
      const sim = await start();
      const player = await sim.join({ to: "survival" });
      await sim.maintainers[ask]("survival-0", 300);
      await sim.pass(60);
      expect(heard(player)[0]).toBe(
        "survival-0 stops for maintenance in 30 seconds. You will be brought back.",
      );
      expect(sim.disks.holderOf("survival-0")).toMatch(/^(backup|admin)/);
      await sim.until(() => sim.maintainers.areDone);
      await sim.until(() => player.server === "survival-0", 10);
    },
  );

  it.each([
    ["submitJob", 0],
    ["submitJob", 400],
    ["annotate", 0],
    ["annotate", 400],
  ] as const)("by %s gets an OnDemand world %i s after it failed to start", async (ask, later) => {
    const islands = { type: "OnDemand", maxInstances: 1, storage: { size: "1Gi" } };
    const sim = await Sim.start({ servers: { arena: { ...islands, image: "broken" } } });
    await expect(sim.allocate({ key: "alex" })).rejects.toThrow("failed to start");
    await sim.pass(later);
    await sim.maintainers[ask]("arena-alex", 400);
    await sim.until(() => /^(backup|admin)/.test(sim.disks.holderOf("arena-alex") ?? ""), 30);
    await sim.edit("arena", { image: "server:2" });
    await sim.pass(360);
    await expect(sim.allocate({ key: "alex" })).rejects.toThrow("under maintenance");

    await sim.until(() => sim.maintainers.areDone);
    await sim.settle();
    expect(sim.serversOf("arena")).toEqual([]);
    expect(await sim.allocate({ key: "alex" })).toMatchObject({ server: "arena-alex" });
  });

  it("stays down after a failed Job that asks for it, but for other Jobs, until it is deleted", async () => {
    const sim = await start({}, { inCluster: true });
    const fail = (name: string, annotations?: Record<string, string>) =>
      sim.store.create<Job>({
        apiVersion: "batch/v1",
        kind: "Job",
        metadata: {
          namespace: sim.namespace,
          name,
          labels: { "usher.cloud/maintains": "survival-0" },
          annotations,
        },
        spec: {},
        status: { conditions: [{ type: "Failed", status: "True" }] },
      });
    await fail("backup");
    await sim.settle();
    expect(phaseOf(sim)).toBe("Ready");

    const restore = await fail("restore", { "usher.cloud/on-failure": "hold" });
    await sim.maintainers.submitJob("survival-0");
    await sim.settle();
    expect([sim.maintainers.areDone, phaseOf(sim)]).toEqual([true, "Sleeping"]);
    expect(conditionOf(sim.server("survival-0")!, "Ready")?.message).toContain(
      `Job restore did not complete. Once its files are sound, run: kubectl -n ${sim.namespace} delete job restore`,
    );
    await expect(sim.command({ verb: "wake", name: "survival-0", wait: false })).rejects.toThrow(
      "under maintenance",
    );
    await sim.store.delete(restore);
    await sim.until(() => phaseOf(sim) === "Ready");
  });

  it("leaves a sleeping world asleep", async () => {
    const sim = await startAsleep();
    await sim.maintainers.submitJob("survival-0");
    await sim.settle();
    expect([sim.maintainers.areDone, phaseOf(sim)]).toEqual([true, "Sleeping"]);
  });

  it("goes on from a status that does not say which Job has the lock", async () => {
    const sim = await start();
    const job = await sim.maintainers.submitJob("survival-0");
    await sim.until(() => sim.server("survival-0")?.status?.world?.grantedTo === job, 60, 0.001);
    sim.services.crashOperator();
    const server = sim.server("survival-0")!;
    const world = { ...server.status?.world, grantedTo: undefined };
    await sim.store.setStatus(server, { ...server.status, world });
    sim.services.startOperator();
    await sim.settle();
    expect([sim.maintainers.done, phaseOf(sim)]).toEqual([[job], "Ready"]);
  });

  it("lets Jobs have the world one after the other", async () => {
    const sim = await start();
    const jobs = [
      await sim.maintainers.submitJob("survival-0"),
      await sim.maintainers.submitJob("survival-0"),
    ];
    await sim.settle();
    expect([sim.maintainers.done, phaseOf(sim)]).toEqual([jobs, "Ready"]);
  });

  it("lasts as long as the Job's pod, whatever becomes of its label", async () => {
    const sim = await start();
    const job = await sim.maintainers.submitJob("survival-0", 60);
    await sim.until(() => sim.disks.holderOf("survival-0") === job);
    await sim.store.patch(sim.store.find("Job", sim.namespace, job)!, {
      metadata: { labels: null },
    });
    await sim.pass(50);
    expect(phaseOf(sim)).toBe("Sleeping");
    await sim.settle();
    expect(phaseOf(sim)).toBe("Ready");
  });

  it("by an annotation holds up the deletion of its group", async () => {
    const sim = await start();
    sim.maintainers.annotate("survival-0", 100);
    await sim.until(() => sim.disks.holderOf("survival-0")?.startsWith("admin"));
    await sim.remove("ServerGroup", "survival");
    await sim.pass(90);
    expect(phaseOf(sim)).toBe("Sleeping");
    await sim.pass(15);
    expect(sim.group("survival")).toBeUndefined();
  });

  it("by an annotation that nobody renews ends after two minutes", async () => {
    const sim = await start();
    await annotate(sim, timeOf(sim.clock.nowMs()));
    await sim.pass(119);
    expect(phaseOf(sim)).toBe("Sleeping");
    await sim.pass(6);
    expect(phaseOf(sim)).toBe("Ready");
  });

  it("by an annotation that is no time lasts, and says what is wrong", async () => {
    const sim = await start();
    await annotate(sim, "yes");
    await sim.pass(600);
    expect(sim.server("survival-0")?.status?.conditions?.[0].message).toContain(
      "not an RFC 3339 time",
    );
  });

  it("of a world that does not exist is not begun, and names the nearest", async () => {
    const sim = await start();
    await sim.maintainers.submitJob("survivel-0");
    await sim.settle();
    expect(sim.maintainers.areDone).toBe(false);
    expect(sim.events("WorldNotFound")[0].message).toContain("survival-0");
  });
});
