import { expect, onTestFinished } from "vitest";
import { Label, unschedulableMessage } from "../../model/resources/pod.ts";
import { conditionOf } from "../../operator/decide/conditions.ts";
import { expectOnline, test } from "../support/control-plane/fixtures.ts";
import { expectSoon } from "../support/e2e.ts";
import { until } from "../support/until.ts";

test("kubectl drain empties a node of a whole network, and nobody is disconnected", async ({
  network,
}) => {
  onTestFinished(async () => {
    await network.kubectl("uncordon node-1 node-2");
  });
  await network.kubectl("cordon node-2");
  await network.start({ proxies: 2 });
  await network.kubectl("uncordon node-2");
  const players = await network.joinPlayers(4);
  const isOccupied = ({ metadata }) => metadata.labels[Label.occupied] === "true";
  await until("every pod to be marked occupied", () => network.all("Pod").every(isOccupied));

  // A replica of the operator and one of the coordinator are evicted too.
  await network.kubectl("drain node-1 --delete-emptydir-data --timeout=120s");

  await network.settled();
  await expectOnline(players);
  await expectSoon(() => network.all("Pod").map(({ spec }) => spec.nodeName)).toEqual([
    "node-2",
    "node-2",
    "node-2",
  ]);
  const [hub] = network.servers("hub");
  for (const { server } of players) expect(server).toBe(hub.metadata.name);
});

test("a full node shows the scheduler's own message, and costs no server its place", async ({
  usher,
  network,
}) => {
  const hub = {
    scheduling: { nodeSelector: { "kubernetes.io/hostname": "node-1" } },
    resources: { requests: { cpu: 600 } },
  };
  await network.start({ servers: { hub } });
  const players = await network.joinPlayers(1);

  await network.apply({ servers: { hub: { ...hub, image: "itzg/minecraft-server:java25" } } });
  const stuck = await until("a pod that fits nowhere", () =>
    network.all("Pod").find(unschedulableMessage),
  );
  const cause = { reason: "PodUnschedulable", message: unschedulableMessage(stuck) };
  expect(cause.message).toContain("Insufficient cpu");

  const { name } = stuck.metadata;
  await expectSoon(() => conditionOf(network.find("Server", name)!, "Ready")).toMatchObject(cause);
  await expectSoon(() => conditionOf(network.group("hub"), "Progressing")).toMatchObject(cause);
  const fieldSelector = "type=Warning,reason=PodUnschedulable";
  await expectSoon(() =>
    usher.cluster.list("Event", network.namespace, { fieldSelector }),
  ).toMatchObject([{ ...cause, count: 1, involvedObject: { kind: "Server", name } }]);
  expect(network.find("Server", players[0].server!)!.status!.phase).toBe("Ready");
  await expectOnline(players);
});
