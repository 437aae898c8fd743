import { type Setup, Sim } from "./sim.ts";

export const POOL = { scaling: { minReplicas: 0, maxReplicas: 4, spareServers: 2 } };
export const COLD = { scaling: { minReplicas: 0, maxReplicas: 1 } };
/** For a match that lasts although nobody joins it. */
export const KEPT = { claimTimeoutSeconds: 0 };

export function start(arena: object = POOL, setup: Setup = {}) {
  return Sim.start({ ...setup, servers: { arena, ...setup.servers } });
}

/** Resolves to the names of the servers. */
export async function allocateMany(sim: Sim, count: number, request: object = {}) {
  const servers: string[] = [];
  while (servers.length < count) servers.push((await sim.allocate({ ...KEPT, ...request })).server);
  return servers;
}

/** Resolves once a new player is on an allocated server. */
export async function startMatch(sim: Sim, request: object = {}) {
  const player = await sim.join();
  const { server } = await sim.allocate({ name: "match", players: [player.name], ...request });
  await sim.until(() => player.server === server);
  await sim.pass(1);
  return { player, server };
}

export function claimed(sim: Sim) {
  return sim.store
    .all("Server")
    .flatMap(({ metadata, spec }) => (spec.allocation ? metadata.name : []));
}

export function nodeOf(sim: Sim, server: string) {
  return sim.store.find("Pod", sim.namespace, server)!.spec.nodeName!;
}
