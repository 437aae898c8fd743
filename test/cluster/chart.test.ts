import { expect, onTestFinished } from "vitest";
import { expectOnline, test } from "../support/control-plane/fixtures.ts";
import { SYSTEM_NAMESPACE } from "../support/control-plane/installation.ts";
import { landed } from "../support/player-steps.ts";
import { Scrape } from "../support/scrape.ts";

test("the example becomes Ready in a namespace that enforces PodSecurity", async ({ usher }) => {
  const example = "deploy/examples/kubernetes.yaml";
  const kubectl = (line: string) => usher.plane.kubectl(line.split(" "));
  await usher.plane.createNamespace("minecraft");

  await kubectl(`apply -f ${example}`);
  const met = await kubectl(`wait -f ${example} --for=condition=Ready --timeout=60s`);

  expect(met.match(/condition met/g)).toHaveLength(3);
  await kubectl(`delete -f ${example} --wait=false`);
});

test("a leader exports its service's metrics, and a standby only its own", async ({ usher }) => {
  const scrape = async (name: string) => {
    const pod = await usher.cluster.get("Pod", SYSTEM_NAMESPACE, name);
    return new Scrape(await (await fetch(`http://${pod!.status!.podIP}:8080/metrics`)).text());
  };
  const ofLeaders = {
    operator: "usher_term_start_time_seconds",
    coordinator: "usher_certificate_expiry_time_seconds",
  };
  for (const service of ["operator", "coordinator"] as const) {
    const name = await usher.leaderOf(service);
    const other = (await usher.replicasOf(service)).find((replica) => replica !== name);
    const [leader, standby] = [await scrape(name), await scrape(other!)];

    expect(leader.sum("usher_leader", { lease: `usher-${service}` })).toBe(1);
    expect(leader.sum(ofLeaders[service])).toBeGreaterThan(0);
    expect(standby.sum("process_resident_memory_bytes")).toBeGreaterThan(0);
    expect(standby.series.filter((series) => series.name.startsWith("usher_"))).toMatchObject([
      { name: "usher_leader", value: 0 },
      { name: "usher_build_info", value: 1 },
    ]);
  }
});

test("an operator that is upgraded to rights in one namespace goes on rolling it", async ({
  usher,
  network,
}) => {
  onTestFinished(async () => {
    await usher.helm("upgrade", "--wait", "--reset-values");
  });
  await network.start();
  const players = await network.joinPlayers(2);

  await usher.helm("upgrade", "--wait", "--set", `watchNamespaces={${network.namespace}}`);
  await usher.ready();
  // The old replicas lost their rights before they stopped.
  usher.plane.audit.forget();

  await network.apply({ motd: "Rolled" });
  await Promise.all(players.map(landed));
  await network.settled();
  await expectOnline(players);
});
