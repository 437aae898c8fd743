import { describe, expect, it } from "vitest";
import { Sim } from "./world/sim.ts";

function startScaling(scaling: object, rest: object = {}) {
  const bounds = { minReplicas: 1, maxReplicas: 5, scaleDownStabilizationSeconds: 100 };
  return Sim.start({
    servers: { hub: { maxPlayers: 4, scaling: { ...bounds, ...scaling }, ...rest } },
  });
}

describe("scaling", () => {
  it("keeps spare seats, and counts a server that is still starting", async () => {
    const sim = await startScaling({ spareSlots: 3 });
    await sim.join();
    expect(sim.phases("hub")).toHaveLength(1);
    await sim.joinMany(3);
    expect(sim.phases("hub")).toEqual(["new Ready", "new Starting"]);
  });

  it("keeps warm servers up to the ceiling, and says when that is not enough", async () => {
    const sim = await startScaling({ spareServers: 2, maxReplicas: 3 });
    expect(sim.phases("hub")).toHaveLength(2);
    await sim.joinMany(2);
    await sim.settle();
    expect(sim.phases("hub")).toHaveLength(3);
    expect(sim.condition("hub", "ScalingLimited")?.status).toBe("True");
  });

  it("takes no seat behind a closed door for a free one", async () => {
    const sim = await startScaling({ spareSlots: 2 });
    await sim.door(sim.serversOf("hub")[0]!.name, "Closed");
    await sim.settle();
    expect(sim.phases("hub")).toHaveLength(2);
  });

  it("removes a server only once it has been idle for the stabilization time", async () => {
    const sim = await startScaling({ spareServers: 1 });
    const player = await sim.join();
    await sim.pass(50);
    player.quit();
    await sim.pass(45);
    expect(sim.phases("hub")).toHaveLength(2);
    await sim.pass(200);
    expect(sim.phases("hub")).toHaveLength(1);
  });

  it("reopens an idle server that someone joins as it is being closed", async () => {
    const sim = await startScaling({ minReplicas: 2 });
    const player = await sim.join();
    const idle = sim.serversOf("hub").find(({ name }) => name !== player.server)!.name;
    const { session } = sim.proxies.get(player.proxy!)!;
    await sim.pass(100);

    // The proxy still holds the table in which the server is open.
    session.isolate();
    await sim.edit("hub", { scaling: { minReplicas: 1 } });
    await sim.until(() => sim.server(idle)?.status?.phase === "Retiring");
    player.switchTo(idle);
    session.rejoin();
    await sim.pass(20);
    expect([player.server, sim.server(idle)?.status?.phase]).toEqual([idle, "Ready"]);
  });

  it("neither grows nor shrinks while nothing can be counted", async () => {
    const sim = await startScaling({ spareServers: 1, spareSlots: 4 });
    const player = await sim.join();
    await sim.settle();
    const before = sim.serversOf("hub");

    sim.services.crashCoordinator();
    player.quit();
    await sim.pass(3600);
    expect(sim.serversOf("hub")).toEqual(before);
    expect(sim.condition("hub", "PlayersCounted")?.status).toBe("False");
  });
});

describe("a lowered size", () => {
  it.each([
    ["replicas", { replicas: 3 }, { replicas: 1 }],
    [
      "maxReplicas",
      { scaling: { minReplicas: 3, maxReplicas: 3 } },
      { scaling: { minReplicas: 1, maxReplicas: 1 } },
    ],
  ])("in %s retires the emptiest servers", async (_, hub, lowered) => {
    const sim = await Sim.start({ servers: { hub } });
    const [first, second] = sim.serversOf("hub");
    await sim.join({ to: first!.name });
    await sim.joinMany(2, { to: second!.name });

    await sim.edit("hub", lowered);
    await sim.settle();
    expect(sim.serversOf("hub")).toMatchObject([
      { name: first!.name, phase: "Retiring" },
      { name: second!.name, phase: "Ready" },
    ]);
  });

  it("never takes a roll's own replacement", async () => {
    const sim = await Sim.start({ servers: { hub: { replicas: 3 } } });
    await sim.edit("hub", { image: "server:slow" });
    await sim.pass(10);
    await sim.edit("hub", { replicas: 1 });
    await sim.pass(10);
    expect(sim.phases("hub")).toEqual(["old Ready", "new Starting"]);
  });
});
