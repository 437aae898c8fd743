import { describe, expect, it } from "vitest";
import { Sim } from "./world/sim.ts";

const persistent = { type: "Persistent", storage: { size: "1Gi" } };
const start = (survival: object = {}) =>
  Sim.start({ servers: { survival: { ...persistent, ...survival } } });
const phaseOf = (sim: Sim, name = "survival-0") => sim.server(name)?.status?.phase;

describe("a world", () => {
  it("rolls one at a time, highest first, and keeps its claim", async () => {
    const sim = await start({ replicas: 2 });
    const claims = sim.store.all("PersistentVolumeClaim");
    await sim.edit("survival", { image: "server:2" });
    await sim.until(() => phaseOf(sim, "survival-1") === "Starting");
    expect(sim.phases("survival")).toEqual(["old Ready", "new Starting"]);
    await sim.settle();
    expect(sim.phases("survival")).toEqual(["new Ready", "new Ready"]);
    expect(sim.changeover("survival")).toBeUndefined();

    await sim.remove("ServerGroup", "survival");
    await sim.settle();
    expect(sim.serversOf("survival")).toEqual([]);
    expect(sim.store.all("PersistentVolumeClaim")).toEqual(claims);
  });

  it("brings its players back after a restart, and after a crash", async () => {
    const sim = await start({ update: { maxStaleSeconds: 60 } });
    const player = await sim.join({ to: "survival" });
    await sim.edit("survival", { image: "server:2" });
    await sim.pass(58);
    expect(player.server).toBe("survival-0");
    await sim.until(() => player.server?.startsWith("hub"));
    await sim.settle();
    expect([player.server, ...sim.phases("survival")]).toEqual(["survival-0", "new Ready"]);

    sim.crash("survival-0");
    await sim.until(() => player.server?.startsWith("hub"));
    await sim.settle();
    expect(player.server).toBe("survival-0");
  });

  it("sleeps when idle, and a player who wakes it is moved in", async () => {
    const sim = await start({ idle: { stopAfterSeconds: 60 } });
    await sim.until(() => phaseOf(sim) === "Sleeping");
    await sim.settle();
    expect(sim.store.find("Pod", sim.namespace, "survival-0")).toBeUndefined();
    expect(sim.condition("survival", "Ready")?.status).toBe("True");

    const player = await sim.join();
    expect(await sim.command({ verb: "wake", name: "survival", player: player.name })).toBe(
      "survival-0 is Ready",
    );
    await sim.pass(1);
    expect(player.server).toBe("survival-0");
  });

  it("stops for a maintenance Job, and starts again once that has finished", async () => {
    const sim = await start();
    const labels = { "usher.cloud/maintains": "survival-0" };
    const metadata = { namespace: sim.namespace, name: "backup", labels };
    await sim.store.create({
      apiVersion: "batch/v1",
      kind: "Job",
      metadata,
      spec: { suspend: true },
    });
    const job = () => sim.store.find("Job", sim.namespace, "backup")!;
    await sim.until(() => !job().spec.suspend);
    expect(sim.servers.has("survival-0")).toBe(false);
    await expect(sim.command({ verb: "wake", name: "survival-0" })).rejects.toMatchObject({
      code: "UnderMaintenance",
    });

    await sim.store.setStatus(job(), { conditions: [{ type: "Complete", status: "True" }] });
    await sim.settle();
    expect(phaseOf(sim)).toBe("Ready");
  });

  it("of an OnDemand member sleeps, and its key wakes it", async () => {
    const islands = {
      type: "OnDemand",
      maxInstances: 1,
      storage: { size: "1Gi" },
      idle: { stopAfterSeconds: 60 },
    };
    const sim = await Sim.start({ servers: { arena: islands } });
    const player = await sim.join();
    const visit = async () => {
      await sim.allocate({ key: "alex", players: [player.name] });
      await sim.pass(1);
      expect(player.server).toBe("arena-alex");
    };
    await visit();
    await sim.command({ verb: "send", player: player.name, target: "hub" });
    await sim.until(() => phaseOf(sim, "arena-alex") === "Sleeping");
    await visit();
  });
});
