// As in a cluster, where kubectl stores a group whatever its names.
import { expect, it } from "vitest";
import { snapshotFrom } from "../../../operator/decide/snapshot.ts";
import { hiddenNames } from "../../../operator/preview/names.ts";
import { Sim } from "../world/sim.ts";
import { PERSISTENT } from "../world/world-steps.ts";

const ISLANDS = { type: "OnDemand", maxInstances: 2, storage: { size: "1Gi" } };
const ask = (sim: Sim, group: string, key: string) =>
  sim.allocate({ groups: [group], key, claimTimeoutSeconds: 0 });

it("a world keeps its name while it has no server", async () => {
  const sim = await Sim.start({ servers: { islands: ISLANDS, "islands-vip": ISLANDS } });
  const { name } = await ask(sim, "islands", "vip-alex");
  await sim.remove("Allocation", name);
  await sim.settle();
  expect(sim.serversOf("islands")).toEqual([]);

  const askedAtMs = sim.clock.nowMs();
  await expect(ask(sim, "islands-vip", "alex")).rejects.toMatchObject({
    code: "AllocationConflict",
    message: expect.stringContaining("islands-vip-alex is a world of group islands"),
  });
  expect(sim.clock.nowMs() - askedAtMs).toBeLessThan(2_000);
  expect(await ask(sim, "islands", "vip-alex")).toMatchObject({ server: "islands-vip-alex" });
});

it("a key gets no name of a server, of a proxy, or that is an alias in any case", async () => {
  const matches = { type: "OnDemand", maxInstances: 2 };
  const hub = { routing: { aliases: ["Duels-Lobby"] } };
  const sim = await Sim.start({
    servers: { hub, duels: matches, "duels-vip": matches, edge: matches },
  });
  await ask(sim, "duels", "vip-1");
  await expect(ask(sim, "duels-vip", "1")).rejects.toThrow("is a server of group duels");
  await expect(ask(sim, "duels", "lobby")).rejects.toThrow("is an alias of group hub");
  const proxy = sim.edge()[0].name;
  await expect(ask(sim, "edge", proxy.replace("edge-", ""))).rejects.toThrow(
    "is a proxy of group edge",
  );
});

it("a Persistent group that comes second starts its other worlds, and says why not that one", async () => {
  const sim = await Sim.start({ servers: { islands: ISLANDS } });
  const { name } = await ask(sim, "islands", "vip-0");
  await sim.remove("Allocation", name);
  await sim.settle();
  await sim.add("ServerGroup", "islands-vip", { ...PERSISTENT, replicas: 2 });
  await sim.pass(120);
  expect(sim.serversOf("islands-vip")).toMatchObject([{ name: "islands-vip-1", phase: "Ready" }]);
  expect(sim.condition("islands-vip", "Progressing")).toMatchObject({
    reason: "FailedCreate",
    message: "islands-vip-0 is a world of group islands; give this group another name",
  });
  expect(await ask(sim, "islands", "vip-0")).toMatchObject({ server: "islands-vip-0" });
});

it("a group that is named as another's world is warned of", async () => {
  const sim = await Sim.create({ servers: { survival: PERSISTENT, "survival-0": {} } });
  expect(hiddenNames(snapshotFrom(sim.namespace, sim.store.all("ServerGroup")))).toEqual([
    "survival-0: its name does not lead to it: survival-0 is a world of group survival",
  ]);
});
