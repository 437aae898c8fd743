import { expect } from "vitest";
import { secretValue } from "../../model/resources/core.ts";
import { isServing } from "../../model/resources/pod.ts";
import { expectOnline, test } from "../support/control-plane/fixtures.ts";
import { landed } from "../support/player-steps.ts";
import { until } from "../support/until.ts";

test("a proxy roll takes every player back to the server they were on", async ({
  network,
  usher,
}) => {
  await network.start({ proxies: 2, servers: { hub: { replicas: 2 } } });
  const players = await network.joinPlayers(6);
  const old = network.proxies();

  await network.apply({ motd: "Rolled" });
  await network.gone(old);
  await network.settled();

  await expectOnline(players);
  for (const { joined } of players) expect(joined).toEqual([joined[0], joined[0]]);

  const leaders = [await usher.leaderOf("operator"), await usher.leaderOf("coordinator")];
  const logs = leaders.map((pod) => usher.images.logOf(pod)).join("");
  const secret = await usher.cluster.get("Secret", network.namespace, "usher-forwarding-1");
  expect(logs).toContain("transfer ended");
  expect(logs).not.toContain(secretValue(secret, "secret")!);
  expect(logs).not.toContain(secret!.data!["secret"]);
  // Every token and every cookie is a JWS.
  expect(logs).not.toMatch(/eyJ[\w-]+\.|PRIVATE KEY/);
});

test("the only proxy is replaced when it freezes, and its pod goes", async ({ network, usher }) => {
  await network.start({ servers: { hub: {} } });
  const [frozen] = network.proxies();
  const { name } = frozen.metadata;

  usher.signal(name, "SIGSTOP");
  await until("it to leave the Service", () => !isServing(network.find("Pod", name) ?? frozen));
  await network.gone([frozen]);
  await network.settled();

  await expectOnline([await network.join("Alex")]);
  expect(usher.runs(name)).toBe(false);
});

test("a busy proxy whose pod is deleted hands its players over before it stops", async ({
  network,
}) => {
  // A deleted pod does not wait this long. Nor is there anywhere to land until it is replaced.
  await network.start({ transfer: { forceAfterSeconds: 3600 } });
  const players = await network.joinPlayers(4);
  const [{ metadata }] = network.proxies();

  await network.kubectl(`delete pod/${metadata.name} --timeout=60s`);

  await Promise.all(players.map(landed));
  await network.settled();
  await expectOnline(players);
});

test("with the PROXY protocol on, a proxy becomes Ready and limits logins by the player's own address", async ({
  network,
}) => {
  const expose = { type: "ClusterIP", proxyProtocol: true };
  await network.start({ proxyGroup: { expose }, loginRateLimitMs: 3_600_000 });

  const localAddress = "127.0.0.2";
  const steve = await network.join("Steve", { localAddress });
  await expect(network.join("Alex", { localAddress })).rejects.toThrow(/too fast/);
  await expectOnline([steve, await network.join("Alex")]);
});
