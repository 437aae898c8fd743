import { expect } from "vitest";
import { expectOnline, test } from "../support/control-plane/fixtures.ts";
import { expectSoon } from "../support/e2e.ts";

const rowsOf = (table: string) =>
  table
    .trim()
    .split("\n")
    .map((line) => line.split(/\s+/));
const AGE = expect.stringMatching(/^\d/);

test("kubectl waits for a network to be Ready, and shows its players", async ({ network }) => {
  await network.create();
  await network.kubectl(
    "wait --for=condition=Ready --timeout=60s network/main proxygroup/edge servergroup/hub",
  );
  const [hub] = JSON.parse(await network.kubectl("get servers -o json")).items;
  expect(hub.status.phase).toBe("Ready");

  await network.settled();
  await network.joinPlayers(2);
  const table = async (kind: string) => rowsOf(await network.kubectl(`get ${kind}`));
  await expectSoon(() => table("servers")).toEqual([
    ["NAME", "GROUP", "PHASE", "PLAYERS", "SLOTS", "DOOR", "AGE"],
    [hub.metadata.name, "hub", "Ready", "2", "100", "Open", AGE],
  ]);
  // Changeover is blank at rest.
  await expectSoon(() => table("servergroups")).toEqual([
    ["NAME", "TYPE", "READY", "REPLICAS", "PLAYERS", "FREE", "CHANGEOVER", "AGE"],
    ["hub", "Ephemeral", "1", "1", "2", "98", AGE],
  ]);
  const clusterIp = await network.kubectl("get service/edge -o jsonpath={.spec.clusterIP}");
  await expectSoon(() => table("proxygroups")).toEqual([
    ["NAME", "READY", "ADDRESS", "PLAYERS", "CHANGEOVER", "AGE"],
    ["edge", "1", `${clusterIp}:25565`, "2", AGE],
  ]);
});

test("kubectl scale grows both kinds of group, and shrinks them around their players", async ({
  network,
}) => {
  await network.start();
  await network.kubectl("scale --replicas=2 proxygroup/edge servergroup/hub");
  await network.settled();
  expect([network.proxies().length, network.servers("hub").length]).toEqual([2, 2]);

  const players = await network.joinPlayers(1);
  await network.kubectl("scale --replicas=1 proxygroup/edge servergroup/hub");
  await network.settled();
  await expectSoon(() => network.proxies()).toHaveLength(1);
  await expectSoon(() => network.servers("hub")).toMatchObject([
    { metadata: { name: players[0].server } },
  ]);
  await expectOnline(players);
});

test("a group keeps its type, and kubectl delete removes all that it owns", async ({ network }) => {
  await network.start();
  const retype = JSON.stringify({ spec: { type: "Persistent", storage: { size: "1Gi" } } });
  await expect(network.kubectl(`patch servergroup/hub --type=merge -p ${retype}`)).rejects.toThrow(
    /spec\.type: .*cannot be changed/,
  );

  await network.kubectl("delete proxygroup/edge servergroup/hub --timeout=60s");
  const kinds = "servers,pods,services,configmaps,poddisruptionbudgets,networkpolicies";
  await expectSoon(() => network.kubectl(`get ${kinds} -l usher.cloud/group -o name`)).toBe("");
});
