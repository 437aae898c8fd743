import { NetworkTopology } from "../../model/link/topology.ts";

/** A group `arena` with no proxy. Its last server has failed, and the one before sleeps. */
export function largeNetwork(namespace: string, size: number): NetworkTopology {
  const allocation = { name: "final", guests: [], labels: {}, claimedAtMs: 0, joined: true };
  const servers = Array.from({ length: size }, (_, index) => ({
    name: `arena-${index}`,
    group: "arena",
    podHash: "1",
    generation: 1,
    phase: ["Failed", "Sleeping"][size - 1 - index] ?? "Ready",
    phaseBeganMs: 0,
    slots: 16,
    door: "Open",
    allocation: index === 0 && size > 2 ? allocation : undefined,
  }));
  return NetworkTopology.parse({
    namespace,
    name: "main",
    cookieKeys: [],
    proxyGroups: [],
    serverGroups: [{ name: "arena", strategy: "Spread", hostnames: [], fallbackGroups: [] }],
    proxies: [],
    servers,
  });
}
