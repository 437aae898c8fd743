// The real coordinator for Java's tests, with this file as its operator.
//
//   node --import tsx test/support/coordinator-fixture.ts PORT EPOCH
//
// It prints its URL, then answers each line of stdin with one line, and ends when stdin does. The
// proxies are `old` and `new`, and each one's token is `token-of-<name>`.
import { createInterface } from "node:readline";
import { createCookieSigner } from "../../agent-protocol/cookie.ts";
import { startCoordinator } from "../../coordinator/service.ts";
import type { AllocationOrder } from "../../model/api/allocation.ts";
import type { StoredCommand } from "../../model/api/verbs.ts";
import type { ErrorCode } from "../../model/errors.ts";
import { ServerTopology, Topology } from "../../model/link/topology.ts";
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
/** Of arena-1, the one server that can be allocated. */
let allocation: ServerTopology["allocation"];
/** Of survival-0, which exists once it has been given one. */
let worldPhase: string | undefined;
let nextRefusal: ErrorCode | undefined;
const operator = coordinator.acceptOperator({
  send(message) {
    if (message.type === "command") queueMicrotask(() => store(message.id, message.command));
    if (message.type === "claim") queueMicrotask(() => claim(message.id, message.order));
  },
  close() {},
});

function store(id: number, { actor, action }: StoredCommand): void {
  if (nextRefusal) {
    operator.receive({ type: "reply", id, error: nextRefusal, message: "refused" });
    nextRefusal = undefined;
    return;
  }
  stored.push(`${actor}: ${Object.values(action).join(" ")}`.trim());
  if (action.verb === "rouse" && worldPhase === "Sleeping") setWorld("Starting");
  if (action.verb === "release") {
    allocation = undefined;
    publish();
  }
  operator.receive({ type: "reply", id, message: "stored" });
}

function claim(id: number, { actor, name, request, guests, warm }: AllocationOrder): void {
  if (!warm && allocation?.name !== name)
    return operator.receive({ type: "reply", id, error: "Unavailable", message: "none is free" });
  if (warm) stored.push(`${actor}: claim ${JSON.stringify(request)}`);
  allocation ??= { name, guests, labels: {}, claimedAtMs: Date.now(), joined: false };
  operator.receive({ type: "reply", id, message: "stored", server: arena() });
  publish();
}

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
    serverGroups: ["lobby", "arena", "survival"].map((name) => ({
      name,
      hasWorlds: name === "survival",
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
    servers: [readyServer("lobby", 30001), arena(), ...(worldPhase ? [survival()] : [])],
  };
  operator.receive({ type: "topology", topology: Topology.parse({ networks: [network] }) });
  return "ok";
}

function arena(): ServerTopology {
  const use = allocation
    ? { allocation, guestsOnly: true }
    : { claimable: { labels: { map: "desert" } } };
  return ServerTopology.parse({ ...readyServer("arena", 30002), registered: true, ...use });
}

function setWorld(phase: string): string {
  worldPhase = phase;
  return publish();
}

function survival() {
  const world = { rests: worldPhase === "Sleeping", ends: false, maintenance: false, waiting: [] };
  const registered = worldPhase === "Ready";
  return {
    ...readyServer("survival", 30003),
    name: "survival-0",
    phase: worldPhase,
    registered,
    world,
  };
}

function readyServer(group: string, serverPort: number) {
  const address = { host: "127.0.0.1", port: serverPort };
  return { ...pod(`${group}-1`, group), phaseBeganMs: 0, address, slots: 10, door: "Open" };
}

function pod(name: string, group: string) {
  return { name, podUid: name, group, podHash: "1", generation: 1, phase: "Ready" };
}

const commands = {
  drain: publish,
  world: setWorld,
  refuseNext: (code: ErrorCode) => (nextRefusal = code),
  stored: () => stored.splice(0),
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
