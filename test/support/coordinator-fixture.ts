// The real coordinator for Java's tests, with this file as its operator.
//
//   node --import tsx test/support/coordinator-fixture.ts PORT EPOCH
//
// It prints its URL, then answers each line of stdin with one line, and ends when stdin does. The
// proxies are `old` and `new`, and each one's token is `token-of-<name>`.
import { createInterface } from "node:readline";
import { createCookieSigner } from "../../agent-protocol/cookie.ts";
import { startCoordinator } from "../../coordinator/service.ts";
import { Topology } from "../../model/topology.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";

const namespace = "test";
const PROXIES = ["old", "new"];
const [port, epoch] = process.argv.slice(2).map(Number);

const signer = await createCookieSigner();
const service = await startCoordinator({
  runtime: systemRuntime(silentLogger),
  listen: { host: "127.0.0.1", port },
  epoch,
  signer,
  // The servers are only names here.
  ping: async () => ({ online: 0 }),
  async authenticate(token) {
    const name = PROXIES.find((proxy) => token === `token-of-${proxy}`);
    return name && { kind: "proxy", namespace, name, podUid: name };
  },
});
const { coordinator } = service;
const stored: string[] = [];
const operator = coordinator.acceptOperator({
  send(message) {
    if (message.type !== "command") return;
    const { actor, action } = message.command;
    stored.push(`${actor}: ${Object.values(action).join(" ")}`);
    queueMicrotask(() => operator.receive({ type: "reply", id: message.id, message: "stored" }));
  },
  close() {},
});

function publish(draining?: string): string {
  const leaving = {
    phase: "Draining",
    inService: false,
    drain: { startedAtMs: Date.now(), reason: "Roll", givenUp: false },
  };
  const transfer = { forceAfterSeconds: 0, settleSeconds: 0 };
  const network = {
    namespace,
    name: "main",

    cookieKeys: [signer.key],
    proxyGroups: [{ name: "edge", fallbackGroups: ["lobby"], expose: "LoadBalancer", transfer }],
    serverGroups: ["lobby", "arena"].map((name) => ({
      name,
      strategy: "Spread",
      hostnames: [],
      fallbackGroups: [],
    })),
    proxies: PROXIES.map((name) => ({
      ...pod(name, "edge"),
      inService: true,
      hasServed: true,
      ...(name === draining && leaving),
    })),
    servers: ["lobby", "arena"].map((group, index) => ({
      ...pod(`${group}-1`, group),
      phaseBeganMs: 0,
      address: { host: "127.0.0.1", port: 30001 + index },
      slots: 10,
      door: "Open",
    })),
  };
  operator.receive({ type: "topology", topology: Topology.parse({ networks: [network] }) });
  return "ok";
}

function pod(name: string, group: string) {
  return { name, podUid: name, group, podHash: "1", generation: 1, phase: "Ready" };
}

const commands = {
  drain: publish,
  stored: () => stored,
  dismissOperator: () => operator.closed(),
  players: () =>
    coordinator.players(namespace).map(({ name, proxy, server }) => `${name} ${proxy} ${server}`),
  transfers: () =>
    coordinator
      .transfers(namespace)
      .map(({ player, kind, outcome }) => `${player} ${kind} ${outcome}`),
};

publish();
console.log(service.url);
for await (const line of createInterface({ input: process.stdin })) {
  const [command, argument] = line.split(" ");
  console.log(String(commands[command](argument)));
}
await service.stop();
