import { expect, onTestFinished } from "vitest";
import { expectOnline, test } from "../support/control-plane/fixtures.ts";
import { landed } from "../support/player-steps.ts";

test("the example becomes Ready in a namespace that enforces PodSecurity", async ({ usher }) => {
  const example = "deploy/examples/kubernetes.yaml";
  const kubectl = (line: string) => usher.plane.kubectl(line.split(" "));
  await usher.plane.createNamespace("minecraft");

  await kubectl(`apply -f ${example}`);
  const met = await kubectl(`wait -f ${example} --for=condition=Ready --timeout=60s`);

  expect(met.match(/condition met/g)).toHaveLength(3);
  await kubectl(`delete -f ${example} --wait=false`);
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
