// A coordinator on virtual time, whose operator has named one network and then only listens.
import { startCoordinator } from "../../coordinator/service.ts";
import { type ToOperator } from "../../model/link/messages.ts";
import { Topology } from "../../model/link/topology.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { seededRandom } from "../../runtime/random.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";

export const namespace = "minecraft";

const pod = (name: string) => {
  const [group] = name.split("-");
  return { name, podUid: name, group, podHash: "1", generation: 1, phase: "Ready" };
};

const server = (name: string, more = {}) => ({
  ...pod(name),
  phaseBeganMs: 0,
  address: { host: "127.0.0.1", port: 1 },
  slots: 10,
  door: "Open",
  registered: true,
  ...more,
});

/** `edge-1` is leaving, `arena-1` can be allocated, and the world `survival-0` is starting. */
export function bareTopology(cookieKeys = []): Topology {
  const transfer = { forceAfterSeconds: 0, settleSeconds: 0 };
  const drain = { startedAtMs: 0, reason: "Roll", givenUp: false };
  const world = { rests: false, ends: false, maintenance: false, waiting: [] };
  const network = {
    namespace,
    name: "main",
    cookieKeys,
    proxyGroups: [{ name: "edge", fallbackGroups: ["lobby"], expose: "LoadBalancer", transfer }],
    serverGroups: ["lobby", "arena", "survival"].map((name) => ({
      name,
      hasWorlds: name === "survival",
      strategy: "Spread",
      hostnames: [],
      fallbackGroups: [],
    })),
    proxies: [
      { ...pod("edge-1"), phase: "Draining", inService: false, hasServed: true, drain },
      { ...pod("edge-2"), inService: true, hasServed: true },
    ],
    servers: [
      server("lobby-1"),
      server("arena-1", { claimable: { labels: {} } }),
      server("survival-0", { phase: "Starting", registered: false, world }),
    ],
  };
  return Topology.parse({ networks: [network] });
}

/** A token is `KIND:NAME`. No server is really pinged. */
export async function bareCoordinator(log = silentLogger) {
  const clock = new VirtualClock();
  const service = await startCoordinator({
    runtime: { clock, log, random: seededRandom(1) },
    listen: { host: "127.0.0.1", port: 0 },
    ping: async () => ({ online: 0 }),
    async authenticate(token) {
      const [kind, name] = token.split(":");
      return kind === "client"
        ? { kind, name, access: "write" }
        : { kind, name, namespace, podUid: name };
    },
  });
  const asked: ToOperator[] = [];
  const operator = service.coordinator.acceptOperator({
    send: (message) => asked.push(message),
    close() {},
  });
  operator.receive({ type: "topology", topology: bareTopology() });
  await clock.advance(100);
  const { cookieKey } = asked.find(({ type }) => type === "observations").observations;
  operator.receive({ type: "topology", topology: bareTopology([cookieKey]) });
  return { ...service, clock, operator, asked };
}
