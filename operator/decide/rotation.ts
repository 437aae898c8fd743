// A new forwarding secret needs a second network beside the first: servers, then proxies.
import { isDeleted } from "../../model/resources/meta.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { isClaimed } from "./claims.ts";
import { proxiesOf, type ServerMember, serversOf } from "./members.ts";
import { storedGenerations } from "./secrets.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Rotation {
  /** The generation of new servers. Its Secret may not be stored yet. */
  generation: number;
  /** The generation of new proxies, which stays behind until there are servers for them. */
  proxyGeneration: number;
  /** The generation of the old proxies, while there are any. */
  oldGeneration?: number;
  /** What a rotation that is under way waits for. */
  stage: "WaitingForServers" | "WaitingForProxies" | "RetiringServers" | undefined;
}

export function rotationOf(
  snapshot: Snapshot,
  allProxies = proxiesOf(snapshot),
  allServers = serversOf(snapshot),
): Rotation {
  const proxies = allProxies.filter(({ phase }) => phase !== "Failed");
  const servers = allServers.filter(({ phase }) => phase !== "Failed");
  const newestOf = (members: { generation: number }[]) =>
    members.reduce((most, { generation }) => Math.max(most, generation), 0);
  const stored = storedGenerations(snapshot).at(-1) ?? 0;
  const running = newestOf([...proxies, ...servers]);
  // If the copy that the pods hold was deleted, its number must not be given to another value.
  const generation = stored > 0 && stored >= running ? stored : running + 1;
  const isOld = (member: { generation: number }) => member.generation < generation;

  if (!proxies.some(isOld)) {
    return {
      generation,
      proxyGeneration: generation,
      stage: servers.some(isOld) ? "RetiringServers" : undefined,
    };
  }
  const mayFollow =
    !proxies.every(isOld) ||
    snapshot.serverGroups.every((group) => isReplaced(group, servers, generation));
  const oldGeneration = newestOf(proxies.filter(isOld));
  return mayFollow
    ? { generation, oldGeneration, proxyGeneration: generation, stage: "WaitingForProxies" }
    : { generation, oldGeneration, proxyGeneration: oldGeneration, stage: "WaitingForServers" };
}

function isReplaced(group: ServerGroup, servers: ServerMember[], generation: number): boolean {
  const members = servers.filter((member) => member.group === group.metadata.name);
  // An allocated server gets no replacement, so none is waited for.
  const old = members.filter(
    (member) =>
      member.generation < generation && member.phase === "Ready" && !isClaimed(member.server),
  );
  // A world has one server, which restarts last.
  if (members.length === 0 || isDeleted(group) || group.spec.storage) return true;
  const fresh = members.filter((member) => member.generation === generation);
  const up = fresh.filter(({ phase, server }) => phase === "Ready" && server.status?.registered);
  const { replicas, scaling } = group.spec;
  const needed =
    replicas ??
    Math.max(scaling?.minReplicas ?? 0, Number(old.some(({ players }) => players !== 0)));
  return (
    up.length >= needed && !fresh.some(({ phase }) => phase === "Pending" || phase === "Starting")
  );
}
