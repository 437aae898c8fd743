import { describe, expect, it } from "vitest";
import { Label } from "../../model/resources/pod.ts";
import { Sim } from "./world/sim.ts";

const CORDON = { unschedulable: true };

function podOf(sim: Sim, name: string | undefined) {
  return sim.store.find("Pod", sim.namespace, name!)!;
}

function podsOn(sim: Sim, node: string) {
  return sim.store.all("Pod").filter(({ spec }) => spec.nodeName === node);
}

describe("a departing node", () => {
  it.each([
    ["is cordoned", CORDON],
    ["gets a drain taint", { taints: [{ key: "leaving", effect: "NoSchedule" }] }],
  ])("is emptied with nobody disconnected when it %s", async (_, spec) => {
    const hub = { replicas: 2, update: { strategy: "WhenEmpty" } };
    const sim = await Sim.start({
      edge: { update: { transfer: { forceAfterSeconds: 0 } } },
      servers: { hub },
    });
    const players = await sim.joinMany(6);

    await sim.nodes.edit("node-1", spec);
    await sim.settle();
    expect(podsOn(sim, "node-1")).toEqual([]);
    expect(players.filter(({ server }) => server)).toHaveLength(6);
    expect([sim.phases("edge"), sim.phases("hub")]).toEqual([
      ["new Ready", "new Ready"],
      ["new Ready", "new Ready"],
    ]);
  });

  it("keeps a server serving until its replacement is Ready, held or not", async () => {
    const sim = await Sim.start({ edge: { update: { transfer: {} } } });
    const player = await sim.join();
    const name = player.server!;
    await sim.store.patch(sim.server(name)!, { spec: { hold: true } });

    await sim.nodes.edit(podOf(sim, name).spec.nodeName!, CORDON);
    await sim.pass(1);
    expect(sim.phases("hub")).toEqual(["new Ready", "new Starting"]);
    await sim.pass(10);
    expect([sim.server(name), player.joined.length]).toEqual([undefined, 2]);
  });

  it("lets a Retiring server wait for a replacement too", async () => {
    const hub = { image: "slow", drain: { timeoutSeconds: 45 } };
    const sim = await Sim.start({ edge: { update: { transfer: {} } }, servers: { hub } });
    await sim.pass(60);
    const player = await sim.join();
    await sim.nodes.edit(podOf(sim, player.server).spec.nodeName!, CORDON);
    await sim.command({ verb: "retire", name: player.server! });
    await sim.pass(120);
    expect(player.server).toBe(sim.serversOf("hub")[0]!.name);
  });

  it("drains a server at the drain timeout when no replacement fits", async () => {
    const sim = await Sim.start({ edge: { update: { transfer: {} } }, servers: { arena: {} } });
    const { server: name } = await sim.join({ to: "arena" });
    sim.nodes.setCapacity(0);
    await sim.nodes.edit(podOf(sim, name).spec.nodeName!, CORDON);

    await sim.pass(59);
    expect(sim.server(name!)?.status?.phase).toBe("Ready");
    await sim.pass(2);
    expect(sim.server(name!)?.status?.leaveReason).toBe("NodeDeparting");
  });

  it("gives a round behind a closed door nodeGraceSeconds to finish", async () => {
    const arena = { drain: { nodeGraceSeconds: 200 } };
    const sim = await Sim.start({ edge: { drain: { timeoutSeconds: 900 } }, servers: { arena } });
    const player = await sim.join({ to: "arena" });
    const name = player.server!;
    await sim.door(name, "Closed");

    await sim.nodes.edit(podOf(sim, name).spec.nodeName!, CORDON);
    await sim.pass(199);
    expect(player.server).toBe(name);
    await sim.pass(2);
    expect(player.server).toMatch(/^hub-/);
  });

  it("stops a proxy at its drain timeout, and names whoever could not be moved", async () => {
    const sim = await Sim.start({ edge: { drain: { timeoutSeconds: 100 } } });
    const player = await sim.join();
    await sim.nodes.edit(podOf(sim, player.proxy).spec.nodeName!, CORDON);

    await sim.pass(100);
    expect(player.disconnect).toBeUndefined();
    await sim.pass(10);
    expect(sim.events("DrainDeadline")[0]?.message).toContain("Player1");
  });

  it("keeps its pods if it is uncordoned before they have begun to drain", async () => {
    const sim = await Sim.start({ servers: { hub: { replicas: 2 } } });
    const before = sim.store.all("Pod").map(({ metadata }) => metadata.name);
    await sim.nodes.edit("node-1", CORDON);
    await sim.pass(1);
    await sim.nodes.edit("node-1", { unschedulable: null });
    await sim.pass(600);
    expect(sim.store.all("Pod").map(({ metadata }) => metadata.name)).toEqual(before);
  });
});

describe("an autoscaler's taint that is not a drain taint", () => {
  it("is logged once, with the flag that would heed it, and not acted on", async () => {
    const sim = await Sim.start();
    const before = podsOn(sim, "node-1");
    await sim.nodes.edit("node-1", {
      taints: [{ key: "karpenter.sh/disrupted", effect: "NoSchedule" }],
    });
    await sim.nodes.edit("node-1", { podCIDR: "10.0.0.0/24" });
    await sim.pass(600);

    expect(sim.logs.map(({ msg }) => msg)).toEqual([
      expect.stringMatching(/^Karpenter .* node-1.* --drain-taint karpenter.sh\/disrupted$/),
    ]);
    expect(podsOn(sim, "node-1")).toEqual(before);
  });
});

describe("a pod is marked occupied", () => {
  it("while it has players, and while nobody can say", async () => {
    const sim = await Sim.start();
    const occupied = () =>
      sim.store.all("Pod").filter(({ metadata }) => metadata.labels?.[Label.occupied] === "true");
    expect(occupied()).toEqual([]);

    const player = await sim.join();
    expect(new Set(occupied().map(({ metadata }) => metadata.name))).toEqual(
      new Set([player.proxy, player.server]),
    );

    sim.services.crashCoordinator();
    await sim.pass(1);
    expect(occupied()).toHaveLength(3);
  });
});
