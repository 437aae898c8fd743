// A proxy plugin that listens on ports of its own, as its clients see it.
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../../local/runner/ports.ts";
import { expectSoon, IS_VELOCITY, useNetwork } from "../support/e2e.ts";
import { manifestOf, PROXY_ENV, type Shape } from "../support/network-shape.ts";
import { landed } from "../support/player-steps.ts";
import { tcpClient, udpClient } from "../support/port-clients.ts";
import { pluginJar, withFiles } from "../support/test-plugins.ts";
import { until } from "../support/until.ts";

const [UDP, TCP] = [await freePort(), await freePort()];
const GATE = join(tmpdir(), `usher-echo-${process.pid}`);
const CONFIG = `udp-port: \${CFG_PORT_BEDROCK}\ntcp-port: \${CFG_PORT_WEB_MAP}\nwaits-while: ${GATE}\n`;
const PRACTICE_PLUGIN = new URL("../support/echo-plugin/echo.js", import.meta.url);

function shapeWith(udpPort: number): Shape {
  const extraPorts = [
    { name: "bedrock", port: udpPort, protocol: "UDP" },
    { name: "web-map", port: TCP },
  ];
  const env = [...PROXY_ENV, { name: "NODE_OPTIONS", value: `--import=${PRACTICE_PLUGIN.href}` }];
  const jar = IS_VELOCITY && { "plugins/echo.jar": pluginJar("echo", "Echo.java") };
  return withFiles(
    { "plugins/echo/config.yml": CONFIG, ...jar },
    { proxyGroup: { env, expose: { type: "ClusterIP", extraPorts } } },
  );
}

const network = useNetwork(shapeWith(UDP));

/** The first proxy takes players before its plugin listens. */
async function untilServed(): Promise<string> {
  const [udp, { name }] = [udpClient(UDP), network.proxies()[0]];
  await until("the plugin to listen", () => (udp.send("anyone?"), udp.heard[0]));
  await until("its TCP port", async () => {
    const tcp = await tcpClient(TCP);
    tcp.send("anyone?");
    await until("an answer or a refusal", () => tcp.heard[0] ?? tcp.isClosed());
    return tcp.heard[0];
  });
  return name;
}

/** Who answers a new UDP client and a new TCP client, each at its first try. */
async function newcomersHear(): Promise<string[]> {
  return [await udpClient(UDP).ask("new"), await (await tcpClient(TCP)).ask("new")];
}

test("clients keep the old proxy while it drains, and newcomers get the new one", async () => {
  const old = await untilServed();
  const steve = await network.join("Steve");
  const [udp, tcp] = [udpClient(UDP), await tcpClient(TCP)];
  expect([await udp.ask("1"), await tcp.ask("1")]).toEqual([`${old} 1`, `${old} 1`]);

  await network.roll({ transfer: { forceAfterSeconds: 3_600 } });
  const { name: fresh } = network.proxies().find(({ name }) => name !== old)!;
  expect(await newcomersHear()).toEqual([`${fresh} new`, `${fresh} new`]);
  expect([await udp.ask("2"), await tcp.ask("2")]).toEqual([`${old} 2`, `${old} 2`]);

  await steve.quit();
  await network.settled();
  await expectSoon(() => tcp.isClosed()).toBe(true);
  // A datagram for a proxy that has just ended may be lost, so it repeats itself as a game does.
  const next = await until("an answer", () => (udp.send("3"), udp.heard[2]));
  expect(next).toBe(`${fresh} 3`);
});

test("every newcomer is answered through a roll, though the new plugin is slow to listen", async () => {
  const old = await untilServed();
  const steve = await network.join("Steve");
  writeFileSync(GATE, "");
  onTestFinished(() => rmSync(GATE, { force: true }));
  const rolled = network.roll();
  const [fresh] = await until("the new proxy to reach the coordinator", () =>
    [...network.state.proxies].find(([name, { heard }]) => name !== old && heard),
  );
  for (let round = 0; round < 10; round++)
    expect(await newcomersHear()).toEqual([`${old} new`, `${old} new`]);

  rmSync(GATE);
  await until("the old proxy to be gone", async () => {
    for (const answer of await newcomersHear())
      expect(answer).toBeOneOf([`${old} new`, `${fresh} new`]);
    return !network.proxy(old);
  });
  await Promise.all([rolled, landed(steve)]);
  expect(await newcomersHear()).toEqual([`${fresh} new`, `${fresh} new`]);
});

test("a changed extra port leads to the running proxy, and its old clients stay", async () => {
  await network.local.apply(manifestOf(shapeWith(UDP)));
  await network.settled();
  const proxy = await untilServed();
  const early = udpClient(UDP);
  await early.ask("1");
  const moved = await freePort();
  await network.local.apply(manifestOf(shapeWith(moved)));
  expect([await udpClient(moved).ask("2"), await early.ask("2")]).toEqual([
    `${proxy} 2`,
    `${proxy} 2`,
  ]);
});
