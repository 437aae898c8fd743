// Describes a namespace to the coordinator. It reads only what is stored, never what is planned.
import { Wait } from "../../model/api/wait.ts";
import type {
  NetworkTopology,
  ProxyGroupTopology,
  ProxyTopology,
  ServerTopology,
} from "../../model/link/topology.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import {
  annotatedTimeMs,
  Annotation,
  closureOf,
  isPodReady,
  isServing,
  podAddress,
} from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import { isAllocatedOnly, type ServerGroup } from "../../model/resources/server-group.ts";
import { doorOf, isRoutable, phaseBeganMs, type Server } from "../../model/resources/server.ts";
import { roleOfGroup } from "../../model/resources/variables.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import { groupsByName } from "../../view/dead-ends.ts";
import { unserved } from "./allocations.ts";
import { conditionOf } from "./conditions.ts";
import { PROGRESS_CONDITION } from "./group/status.ts";
import {
  type Member,
  proxiesOf,
  type ProxyMember,
  type ServerMember,
  serversOf,
} from "./members.ts";
import { drainDeadlineMs, keptProxies, returningProxies } from "./proxies/lifecycle.ts";
import { describeScaling } from "./proxies/size.ts";
import { gitOpsOf } from "./releases/history.ts";
import { describeRelease } from "./releases/topology.ts";
import {
  type AllocatedServer,
  allocatedServers,
  isAllocated,
  isFree,
} from "./servers/allocated.ts";
import { phaseDeadlineMs } from "./servers/phase.ts";
import { named, networkOf, serverGroupsIn, type Snapshot } from "./snapshot.ts";
import { locksIn } from "./worlds/maintenance.ts";
import { canSleep, rests } from "./worlds/sleep.ts";

export function topologyOf(snapshot: Snapshot): NetworkTopology {
  const network = networkOf(snapshot);
  const held = allocatedServers(snapshot.servers);
  const leads = groupsByName(snapshot.serverGroups);
  const [proxies, servers] = [proxiesOf(snapshot), serversOf(snapshot)];
  const proxiesIn = MultiMap.of(proxies, ({ group }) => group);
  const serversIn = MultiMap.of(servers, ({ group }) => group);
  const kept = snapshot.proxyGroups.flatMap((group) => {
    const members = [...proxiesIn.get(group.metadata.name)];
    return [...keptProxies(group, members), ...returningProxies(group, members)];
  });
  return {
    namespace: snapshot.namespace,
    name: network?.metadata.name ?? "",
    proxiesMayExec: network?.spec.console?.fromProxies,
    closed: network && closureOf(network),
    access: network?.spec.access,
    history: network?.spec.history,
    panel: network?.spec.panel,
    cookieKeys: network?.status?.cookieKeys?.map(({ id, publicKey }) => ({ id, publicKey })) ?? [],
    proxyGroups: snapshot.proxyGroups.map((group) => ({
      ...describeGroup(group, proxiesIn.get(group.metadata.name)),
      fallbackGroups: group.spec.routing.fallbackGroups,
      expose: exposeOf(group, snapshot),
      transfer: group.spec.update.transfer,
      transferPause: group.status?.transferPause,
      scaling: describeScaling(group),
    })),
    serverGroups: snapshot.serverGroups.map((group) => {
      const { strategy, hostnames = [], fallbackGroups = [], permission } = group.spec.routing;
      const { type, maxPlayers } = group.spec;
      return {
        ...describeGroup(group, serversIn.get(group.metadata.name)),
        type,
        maxPlayers,
        hasWorlds: group.spec.storage !== undefined,
        hasQueue: group.spec.routing.queue && true,
        strategy,
        hostnames,
        aliases: group.spec.routing.aliases?.filter(
          (alias) => leads.get(alias.toLowerCase()) === group.metadata.name,
        ),
        fallbackGroups,
        permission,
        guestsFrom: group.spec.routing.guestsFrom,
      };
    }),
    proxies: proxies.flatMap((proxy) => describeProxy(proxy, kept.includes(proxy), snapshot) ?? []),
    servers: servers.map((server) => describeServer(server, snapshot, held)),
    unserved: unserved(snapshot, held).map(({ metadata: { name, uid }, spec }) => ({
      name,
      uid,
      request: spec,
    })),
  };
}

/** On one machine the front door balances over every proxy, whatever the spec asks for. */
export function exposeOf(
  { spec }: ProxyGroup,
  { installation }: Snapshot,
): ProxyGroupTopology["expose"] {
  return installation ? spec.expose.type : "LoadBalancer";
}

function describeGroup(group: Group, members: Iterable<Member>) {
  const { podHash, changeover } = group.status ?? {};
  const progress = conditionOf(group, PROGRESS_CONDITION[roleOfGroup(group)]);
  const wait = progress?.status === "True" ? Wait.safeParse(progress).data : undefined;
  const accepted = conditionOf(group, "Accepted");
  const refusal = accepted?.status === "False" ? accepted.message : undefined;
  const release = describeRelease(group, [...members]);
  const closed = closureOf(group);
  return {
    name: group.metadata.name,
    podHash,
    changeover,
    wait,
    refusal,
    release,
    closed,
    gitOps: gitOpsOf(group),
  };
}

function describeProxy(
  proxy: ProxyMember,
  isKept: boolean,
  { proxyGroups }: Snapshot,
): ProxyTopology | undefined {
  const { name, group, pod, podHash, generation, phase, drain } = proxy;
  if (phase === "Failed") return undefined;
  const owner = named(proxyGroups, group);
  return {
    name,
    podUid: pod.metadata.uid,
    group,
    podHash,
    generation,
    phase,
    inService: isServing(pod) && !isDeleted(pod),
    hasServed: proxy.servedAtMs !== undefined,
    hungSinceMs: annotatedTimeMs(pod, Annotation.hungSince),
    address: podAddress(pod),
    drain:
      drain &&
      (isKept
        ? { ...drain, isKept }
        : { ...drain, deadlineMs: owner && finite(drainDeadlineMs(proxy, owner)) }),
  };
}

export function describeServer(
  member: ServerMember,
  snapshot: Snapshot,
  held: Map<string, AllocatedServer>,
): ServerTopology {
  const { name, group, server, pod, podHash, generation, phase } = member;
  const owner = serverGroupsIn(snapshot).get(group);
  return {
    name,
    podUid: pod?.metadata.uid,
    group,
    podHash,
    generation,
    phase,
    phaseBeganMs: phaseBeganMs(server),
    deadlineMs: owner && finite(phaseDeadlineMs(server, owner.spec)),
    address: pod && (isPodReady(pod) || isRoutable(phase)) ? podAddress(pod) : undefined,
    slots: server.status?.slots ?? 0,
    door: doorOf(server),
    held: server.spec.hold,
    leaveReason: server.status?.leaveReason,
    wayBack: server.status?.wayBack,
    registered: server.status?.registered === true,
    failure: hasFailed(server) ? conditionOf(server, "Ready")?.message : undefined,
    guestsOnly: isAllocated(server) || (owner !== undefined && isAllocatedOnly(owner)),
    allocation:
      isAllocated(server) && held.get(server.spec.allocation.name) === server
        ? describeAllocation(server)
        : undefined,
    claimable:
      phase === "Ready" && server.status?.registered && isFree(member)
        ? { labels: server.metadata.labels ?? {} }
        : undefined,
    node: pod?.spec.nodeName,
    world: server.spec.worldClaim ? describeWorld(server, owner, snapshot) : undefined,
  };
}

/** A world that has crashed, or has been woken again, is about to start. */
function hasFailed(server: Server): boolean {
  const { phase, phaseTimes, world } = server.status ?? {};
  return phase === "Failed" && !(server.spec.worldClaim && (phaseTimes?.Ready ?? world?.wake));
}

function describeWorld(
  server: Server,
  group: ServerGroup | undefined,
  snapshot: Snapshot,
): ServerTopology["world"] {
  const { world: { stop, startSeconds, waiting = [] } = {}, leaveReason } = server.status ?? {};
  return {
    rests: rests(server, group !== undefined && canSleep(group, snapshot)),
    ends:
      !group ||
      isDeleted(group) ||
      leaveReason === "Surplus" ||
      (isDeleted(server) && group.spec.type === "OnDemand"),
    maintenance:
      leaveReason === "Maintenance" ||
      conditionOf(server, "Ready")?.reason === "MaintenanceInProgress",
    failedMaintenance: locksIn(snapshot).failureOf(server.metadata.name),
    stop: stop && { atMs: Date.parse(stop.at), reason: stop.reason },
    startSeconds,
    waiting,
  };
}

function describeAllocation({ spec, status }: AllocatedServer): ServerTopology["allocation"] {
  const { name, guests, request, claimedAt } = spec.allocation;
  const joined = status?.joined === true;
  const claim = { name, guests, labels: request.labels ?? {}, claimedAtMs: Date.parse(claimedAt) };
  return { ...claim, joined, uid: status?.registered ? undefined : status?.allocationUid };
}

/** JSON has no Infinity. */
function finite(timeMs: number): number | undefined {
  return timeMs === Infinity ? undefined : timeMs;
}
