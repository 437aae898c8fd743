// A network as people see it. The CLI and the API both show this, and nothing decides from it.
import * as z from "zod";
import { MultiMap } from "../../runtime/multimap.ts";
import { withFields } from "../../runtime/with-fields.ts";
import {
  type NetworkObservations,
  PlayerCount,
  ProxyObservation,
  type ServerObservation,
  sumCounts,
} from "../link/observations.ts";
import {
  type NetworkTopology,
  ProxyGroupTopology,
  ProxyTopology,
  ServerGroupTopology,
  ServerTopology,
} from "../link/topology.ts";
import { isRoutable } from "../resources/server.ts";
import { Wait } from "./wait.ts";

export const ProxyView = ProxyTopology.extend({
  players: PlayerCount,
  stale: z.boolean(),
  staying: ProxyObservation.shape.staying,
  silentSinceMs: z.number().optional().describe("Set while its agent is not heard."),
  hungSinceMs: z.number().optional().describe("Set while it answers no ping either."),
});
export type ProxyView = z.infer<typeof ProxyView>;

export const ServerView = ServerTopology.extend({
  players: PlayerCount,
  stale: z.boolean(),
  unansweredSinceMs: z.number().optional().describe("Set while it is up and does not answer."),
});
export type ServerView = z.infer<typeof ServerView>;

const Queued = z.int().optional().describe("How many players wait in its queue, if any do.");

export const NetworkView = z.object({
  namespace: z.string(),
  name: z.string(),
  players: PlayerCount,
  closed: z.string().optional().describe("What players are told, while the network is closed."),
  queued: Queued,
  operatorAway: z
    .boolean()
    .optional()
    .describe(
      "Set while the operator is not heard. The counts are true, and the rest is as it last said.",
    ),
  proxyGroups: z.array(
    ProxyGroupTopology.extend({ transferWait: Wait.optional(), proxies: z.array(ProxyView) }),
  ),
  serverGroups: z.array(
    ServerGroupTopology.extend({ queued: Queued, servers: z.array(ServerView) }),
  ),
});
export type NetworkView = z.infer<typeof NetworkView>;

export const PlayerView = z.object({
  name: z.string(),
  uuid: z.string(),
  proxy: z.string(),
  server: z.string().nullable(),
  /** Absent for a player who can be transferred. */
  untransferable: z.enum(["Bedrock", "TooOld", "AlreadyTried"]).optional(),
});
export type PlayerView = z.infer<typeof PlayerView>;

export const TransferOutcome = z.enum([
  "landed",
  "rerouted",
  "bounced",
  "ignored",
  "quit",
  "refused",
  "rejoined",
  "lost",
]);
export type TransferOutcome = z.infer<typeof TransferOutcome>;

export const TransferKind = z.enum(["forced", "switch"]);
export type TransferKind = z.infer<typeof TransferKind>;

export const TransferView = z.object({
  id: z.string(),
  player: z.string(),
  from: z.string(),
  to: z.string().nullable(),
  server: z.string(),
  kind: TransferKind,
  /** Null while the transfer is under way. */
  outcome: TransferOutcome.nullable(),
  reason: z.string().nullable(),
  sentAt: z.string(),
  durationMs: z.number().nullable(),
});
export type TransferView = z.infer<typeof TransferView>;

/** Whether a player's latest join, or the quit that is coming, is only a transfer. */
export const TransferState = z.object({
  arrivedByTransfer: z.boolean(),
  leavingByTransfer: z.boolean(),
});
export type TransferState = z.infer<typeof TransferState>;

export function isStale(member: { podHash: string }, group: { podHash?: string }): boolean {
  return group.podHash !== undefined && member.podHash !== group.podHash;
}

/** A proxy that has been stopped is never heard again. */
export function mayHavePlayers({ hasServed, phase, players }: ProxyView): boolean {
  return hasServed && !(phase === "Terminating" && players === "unknown");
}

export function serverView(
  server: ServerTopology,
  group: { podHash?: string },
  seen: ServerObservation | undefined,
): ServerView {
  return withFields(server, {
    stale: isStale(server, group),
    players: seen?.players ?? "unknown",
    unansweredSinceMs: isRoutable(server.phase) ? seen?.unansweredSinceMs : undefined,
  });
}

export function networkView(topology: NetworkTopology, seen: NetworkObservations): NetworkView {
  const seenProxies = new Map(seen.proxies.map((proxy) => [proxy.name, proxy]));
  const seenServers = new Map(seen.servers.map((server) => [server.name, server]));

  const proxyGroups = topology.proxyGroups.map((group) => ({
    ...group,
    transferWait: seen.transferWaits.find((wait) => wait.group === group.name),
    proxies: topology.proxies
      .filter((proxy) => proxy.group === group.name)
      .map((proxy): ProxyView => {
        const observed = seenProxies.get(proxy.name);
        const { players = "unknown", staying = [], silentSinceMs, hungSinceMs } = observed ?? {};
        const view = withFields(proxy, { stale: isStale(proxy, group), players, staying });
        return mayHavePlayers(view) ? withFields(view, { silentSinceMs, hungSinceMs }) : view;
      }),
  }));
  const serversOf = MultiMap.of(topology.servers, ({ group }) => group);
  const queued = new Map(seen.queues?.map(({ group, players }) => [group, players]));
  const serverGroups = topology.serverGroups.map((group) => ({
    ...group,
    queued: queued.get(group.name),
    servers: [...serversOf.get(group.name)].map((server) =>
      serverView(server, group, seenServers.get(server.name)),
    ),
  }));
  const served = proxyGroups.flatMap(({ proxies }) => proxies).filter(mayHavePlayers);
  const players = sumCounts(served.map((proxy) => proxy.players));
  const { namespace, name, closed } = topology;
  return { namespace, name, players, closed, queued: queued.get(""), proxyGroups, serverGroups };
}
