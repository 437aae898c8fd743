import { expect, test } from "vitest";
import { conditionOf } from "../../operator/decide/conditions.ts";
import { expectSoon, IS_VELOCITY, useNetwork } from "../support/e2e.ts";
import { PROXY_GROUP } from "../support/network-shape.ts";
import { pluginJar, withFiles } from "../support/test-plugins.ts";
import { until } from "../support/until.ts";

const network = useNetwork({
  probation: true,
  servers: { hub: {} },
  transfer: { forceAfterSeconds: 120 },
});

function group(name: string) {
  const { store, namespace } = network.local;
  return (store.find("ProxyGroup", namespace, name) ?? store.find("ServerGroup", namespace, name))!;
}

async function takenBack(name: string) {
  await expectSoon(() => conditionOf(group(name), "Stalled")?.reason).toBe("ReleaseRejected");
  await network.settled();
  return conditionOf(group(name), "Stalled")!.message;
}

test.each([
  ["kicks", {}, /Could not load your data.*The end of its log:.*no table 'players'/s],
  ["refuses", { maxStaleSeconds: 600 }, /Could not load your data/],
  ["crashes", {}, /exited with code 1.*Ticking player/s],
])("a server release that %s disconnects none of 50 players", async (value, update, evidence) => {
  const players = await network.joinCrowd(50);
  const old = network.serverOf("hub");
  const before = group("hub").status?.releases?.[0].number;

  await network.apply({ servers: { hub: { update, env: [{ name: "PRACTICE_FAULT", value }] } } });
  await until("the new server", () => {
    const { number, stage } = network.state.serverGroup("hub")?.release ?? {};
    const isUp = network.state
      .serversAt("hub")
      .some(({ name, registered }) => name !== old && registered);
    return number !== before && stage !== "Waiting" && isUp;
  });
  // A roll that moves nobody is judged by those who join.
  for (const name of "maxStaleSeconds" in update ? [] : ["Alex", "Steve", "Zuri"])
    players.push(await network.dial(name).until(({ joined }) => joined.length > 0));
  expect(await takenBack("hub")).toMatch(evidence);
  players.push(await network.join("Later"));

  expect(players.map(({ server, disconnect }) => disconnect?.text ?? server)).toEqual(
    players.map(() => old),
  );
  const told = players.filter(({ chat }) =>
    chat.some(({ key, text }) => /new-release|Could not load/.test(key + text)),
  );
  expect(told).toHaveLength(3);
  expect(network.state.serversAt("hub").filter(({ phase }) => phase !== "Failed")).toMatchObject([
    { name: old },
  ]);
});

test.runIf(IS_VELOCITY)("a proxy release that kicks costs three of 50 players", async () => {
  const players = await network.joinCrowd(50);
  const old = network.proxies().map(({ name }) => name);

  await network.apply(withFiles({ "plugins/fault.jar": pluginJar("fault", "Fault.java") }));
  expect(await takenBack(PROXY_GROUP)).toMatch(/Could not load your rank.*The end of its log/s);

  const lost = players.filter(({ disconnect }) => disconnect);
  expect(lost).toHaveLength(3);
  expect(players.filter(({ transfers }) => transfers.length > 0)).toEqual(lost);
  expect(network.proxies().map(({ name }) => name)).toEqual(old);
  expect((await network.join("Later")).server).toBe(network.serverOf("hub"));
});
