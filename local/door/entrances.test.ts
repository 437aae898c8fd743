// The public ports of one machine, in front of stand-ins for proxies.
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { readProxyHeader } from "../../minecraft/proxy-protocol.ts";
import { Annotation, Label } from "../../model/resources/pod.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { tcpClient } from "../../test/support/port-clients.ts";
import { configMap, proxyGroup, stored } from "../../test/support/stored.ts";
import { until } from "../../test/support/until.ts";
import { Door } from "./door.ts";
import { Entrances } from "./entrances.ts";
import { ExtraPorts } from "../runner/extra-ports.ts";
import { accepts } from "../runner/pod-process.ts";
import { freePort, LOOPBACK as host, OWN_PORTS } from "../runner/ports.ts";
import { EmbeddedStore } from "../store/store.ts";

const isOpen = (port: number) => accepts({ host, port });
const isLinux = process.platform === "linux";

async function echoOn(port: number): Promise<number> {
  const server = createServer((socket) => {
    socket.on("error", () => {});
    readProxyHeader(socket).then(
      () => socket.pipe(socket),
      () => {},
    );
  });
  await once(server.listen(port, host), "listening");
  onTestFinished(() => void server.close());
  return port;
}

function proxy(name: string, port: number, ownPorts = {}) {
  const pod = stored("Pod", name);
  const labels = { [Label.group]: "edge", [Label.role]: "proxy", [Label.serving]: "true" };
  const annotations = { [Annotation.port]: String(port), [OWN_PORTS]: JSON.stringify(ownPorts) };
  return {
    ...pod,
    metadata: { ...pod.metadata, labels, annotations },
    spec: { containers: [] },
    status: { phase: "Running", podIP: host, conditions: [{ type: "Ready", status: "True" }] },
  };
}

async function start(expose: object, { options = {}, pods = [] } = {}) {
  const clock = new VirtualClock();
  const runtime = { ...systemRuntime(silentLogger), clock };
  const present = pods.length > 0 ? pods : [proxy("edge-a", await echoOn(await freePort()))];
  const store = new EmbeddedStore(runtime, [proxyGroup({ expose }), ...present]);
  const settings = { bind: host, ...options };
  const door = new Door(runtime);
  const entrances = new Entrances({ store, door, runtime, pidOf: () => undefined }, settings);
  onTestFinished(() => door.route([]));
  async function apply(spec: object, ...more) {
    const group = proxyGroup(spec);
    try {
      const warnings = await entrances.open([group, ...more]);
      await store.patch(store.all("ProxyGroup")[0], { spec: group.spec });
      return warnings;
    } finally {
      await entrances.prune();
    }
  }
  await apply({ expose });
  return {
    entrances,
    clock,
    store,
    apply,
    extraPorts: new ExtraPorts(store, runtime, () => undefined),
  };
}

test("a changed expose.port opens at once, and the old one outlasts its last player", async () => {
  const [before, after] = [await freePort(), await freePort()];
  const { entrances, clock, apply } = await start({ port: before });
  const steve = await tcpClient(before);
  await steve.ask("1");
  expect(await apply({ expose: { port: after } })).toEqual([
    `edge: players join on port ${after} from now on; port ${before} stays open until its last player has left`,
  ]);
  expect(entrances.addressOf("edge")?.port).toBe(after);
  await clock.advance(600_000);
  await entrances.prune();
  expect([await steve.ask("2"), await (await tcpClient(after)).ask("2")]).toEqual(["2", "2"]);

  // As a transfer does.
  await steve.close();
  await clock.advance(2_000);
  await entrances.prune();
  const back = await tcpClient(before);
  expect(await back.ask("3")).toBe("3");

  await back.close();
  await until("the old port to close", async () => {
    await clock.advance(60_000);
    await entrances.prune();
    return !(await isOpen(before));
  });
});

test("a port that is taken refuses the whole edit, and leaves the old one", async () => {
  const [before, after, taken] = [await freePort(), await freePort(), await freePort()];
  const { entrances, apply } = await start({ port: before });
  const extraPorts = [{ name: "map", port: await echoOn(taken) }];
  await expect(apply({ expose: { port: after, extraPorts } })).rejects.toThrow(
    `TCP port ${taken} is already in use; choose another with expose.extraPorts of edge`,
  );
  expect([entrances.addressOf("edge")?.port, await isOpen(after)]).toEqual([before, false]);
});

test("expose.port is said to have no effect under --port", async () => {
  const [flagged, port] = [await freePort(), await freePort()];
  const { apply } = await start({}, { options: { port: flagged } });
  expect(await apply({ expose: { port } })).toEqual([expect.stringContaining("has no effect")]);
  expect([await isOpen(flagged), await isOpen(port)]).toEqual([true, false]);
});

test("a new extra port comes with what it needs: a placeholder, and new proxies", async () => {
  const [port, bedrock] = [await freePort(), await freePort()];
  const { apply } = await start({ port });
  const spec = {
    expose: { port, extraPorts: [{ name: "bedrock", port: bedrock, protocol: "UDP" }] },
    files: [{ path: "plugins/Geyser-Velocity/config.yml", configMap: "geyser", key: "config" }],
  };
  const config = configMap("geyser", { config: `bedrock:\n  port: ${bedrock}\n` });
  expect(await apply(spec, config)).toEqual([
    expect.stringContaining("run `usher rollout restart edge`"),
    expect.stringContaining("write ${CFG_PORT_BEDROCK} in the plugin's config"),
  ]);
});

/** Resolves to what becomes of a new proxy that does not listen behind the port `map`. */
async function admitSilentProxy(oldOnesPort: number) {
  const pods = [
    proxy("edge-a", 1, { map: oldOnesPort }),
    proxy("edge-b", 1, { map: await freePort() }),
  ];
  const expose = { port: await freePort(), extraPorts: [{ name: "map", port: await freePort() }] };
  const { clock, store, extraPorts } = await start(expose, { pods });
  let verdict;
  extraPorts.awaitListening(pods[1], new Promise(() => {})).then(
    () => (verdict = "admitted"),
    ({ message }) => (verdict = message),
  );
  await until("a verdict", () => clock.advance(20_000).then(() => verdict));
  return { verdict, clock, store };
}

test.runIf(isLinux)("a proxy that never listens does not replace one that does", async () => {
  const { verdict } = await admitSilentProxy(await echoOn(await freePort()));
  expect(verdict).toMatch(/does not listen behind TCP port \d+ \(map\).*CFG_PORT_MAP/);
});

test.runIf(isLinux)(
  "a port that no proxy serves keeps no player out, and is named in an event",
  async () => {
    const { verdict, clock, store } = await admitSilentProxy(await freePort());
    expect(verdict).toBe("admitted");
    await clock.advance(20_000);
    const event = await until("an event", () => store.all("Event")[0]);
    expect(JSON.stringify(event)).toMatch(/no running proxy listens behind TCP port \d+ \(map\)/);
  },
);
