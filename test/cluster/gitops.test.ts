import { expect } from "vitest";
import { expectOnline, test } from "../support/control-plane/fixtures.ts";
import { SYSTEM_NAMESPACE } from "../support/control-plane/installation.ts";
import { expectSoon } from "../support/e2e.ts";
import { until } from "../support/until.ts";

/** Two leaders renew a Lease each every second, so this many take twelve seconds. */
const QUIET_RENEWALS = 24;

test("a settled network with players on it causes no writes but for Leases", async ({
  usher,
  network,
}) => {
  await network.start({ proxies: 2 });
  const players = await network.joinPlayers(3);

  const latestWrites = () => usher.plane.audit.writes().slice(-QUIET_RENEWALS);
  await expectSoon(latestWrites).toEqual(Array(QUIET_RENEWALS).fill("leases"));
  await expectOnline(players);
});

test("applying the same manifests and chart again during scaling changes nothing", async ({
  usher,
  network,
}) => {
  const scaling = { minReplicas: 1, maxReplicas: 3, spareSlots: 2 };
  await network.start({ servers: { hub: { replicas: undefined, maxPlayers: 2, scaling } } });
  const installed = async () => {
    const read = (kinds: string, field: string) =>
      usher.plane.kubectl(["get", kinds, "-n", SYSTEM_NAMESPACE, "-o", `jsonpath={..${field}}`]);
    return {
      generations: await read("deployments,crds", "metadata.generation"),
      certificate: await read("secret/usher-tls", "resourceVersion"),
    };
  };
  const before = await installed();
  const first = network.all("Pod");
  const versions = network.history(() =>
    [network.group("edge"), network.group("hub")].map(({ metadata, status }) => [
      metadata.generation,
      status?.podHash,
    ]),
  );

  const players = await network.joinPlayers(1);
  await until("a second server", () => network.servers("hub").length === 2);
  expect(await network.kubectl("diff -f -", network.manifest)).toBe("");
  expect(await network.apply()).toMatch(/^(\S+ unchanged\n)+$/);
  await usher.helm("upgrade");
  await network.settled();

  expect(await installed()).toEqual(before);
  expect(versions).toHaveLength(1);
  expect(network.servers("hub")).toHaveLength(2);
  for (const { metadata } of first) expect(network.find("Pod", metadata.name)).toBeDefined();
  await expectOnline(players);
});

test("Argo CD's tracking marks on a group reach none of its children", async ({ network }) => {
  const metadata = {
    labels: { "app.kubernetes.io/instance": "tracked-by-argo" },
    annotations: {
      "argocd.argoproj.io/tracking-id": "tracked-by-argo:usher.cloud/ServerGroup:minecraft/hub",
    },
  };
  await network.start({ metadata });
  expect(network.group("hub").metadata).toMatchObject(metadata);

  const kinds = "servers,pods,services,configmaps,secrets,poddisruptionbudgets,networkpolicies";
  const { items } = JSON.parse(await network.kubectl(`get ${kinds} -o json`));
  expect(new Set(items.map(({ kind }) => kind)).size).toBe(kinds.split(",").length);
  expect(items.filter((item) => JSON.stringify(item).includes("tracked-by-argo"))).toEqual([]);
});
