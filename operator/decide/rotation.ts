// Pods never read the user's Secret. They read a numbered copy, so that its value cannot change
// between a proxy's start and a server's. A new one needs a second network beside the first.
import { secretValue } from "../../model/resources/core.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import type { Network } from "../../model/resources/network.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import { worldsThatJoinsNeed } from "../../view/dead-ends.ts";
import { forwardingSecretName, SECRET_KEY } from "../render/objects.ts";
import { Refusal } from "../render/refusal.ts";
import {
  generationOf,
  isStarting,
  isStaying,
  proxiesOf,
  type ServerMember,
  serversOf,
} from "./members.ts";
import { isAllocated } from "./servers/allocated.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Rotation {
  /** The generation of new servers. Its Secret may not be stored yet. */
  generation: number;
  /** The generation of new proxies, which stays behind until there are servers for them. */
  proxyGeneration: number;
  /** The generation of the old proxies, while there are any. */
  oldGeneration?: number;
  /** Groups whose worlds restart under the old proxies' players, since no join has another place. */
  cannotWait?: string[];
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
  const byGroup = MultiMap.of(servers, ({ group }) => group);
  const proxiesMayRoll =
    !proxies.every(isOld) ||
    snapshot.serverGroups.every((group) =>
      isReplaced(group, [...byGroup.get(group.metadata.name)], generation),
    );
  const oldGeneration = newestOf(proxies.filter(isOld));
  if (!proxiesMayRoll)
    return {
      generation,
      oldGeneration,
      proxyGeneration: oldGeneration,
      stage: "WaitingForServers",
    };
  const takesJoins = (name: string) =>
    proxies.some((proxy) => proxy.group === name && isOld(proxy) && isStaying(proxy.phase));
  const proxyGroups = snapshot.proxyGroups.filter(({ metadata }) => !takesJoins(metadata.name));
  const cannotWait = worldsThatJoinsNeed({ ...snapshot, proxyGroups });
  return {
    generation,
    oldGeneration,
    proxyGeneration: generation,
    cannotWait,
    stage: "WaitingForProxies",
  };
}

function isReplaced(group: ServerGroup, members: ServerMember[], generation: number): boolean {
  // An allocated server gets no replacement, so none is waited for.
  const old = members.filter(
    (member) =>
      member.generation < generation && member.phase === "Ready" && !isAllocated(member.server),
  );
  // A world has one server, which restarts last.
  if (members.length === 0 || isDeleted(group) || group.spec.storage) return true;
  const fresh = members.filter((member) => member.generation === generation);
  const up = fresh.filter(({ phase, server }) => phase === "Ready" && server.status?.registered);
  const { replicas, scaling } = group.spec;
  const needed =
    replicas ??
    Math.max(scaling?.minReplicas ?? 0, Number(old.some(({ players }) => players !== 0)));
  return up.length >= needed && !fresh.some(({ phase }) => isStarting(phase));
}

/** The generations that have a copy, oldest first. */
export function storedGenerations({ secrets }: Snapshot): number[] {
  return [...secrets.values()]
    .filter((secret) => secret.metadata.name === forwardingSecretName(generationOf(secret)))
    .map(generationOf)
    .toSorted((a, b) => a - b);
}

/** The value of the Secret that the Network names, if it names one. */
export function usersSecret(
  { spec }: Network,
  { secrets }: Snapshot,
): string | Refusal | undefined {
  const name = spec.forwardingSecretRef?.name;
  if (name === undefined) return undefined;
  const value = secretValue(secrets.get(name), SECRET_KEY);
  if (!value?.trim()) {
    return new Refusal(
      "SecretNotFound",
      `no Secret named ${name} has a value under the key '${SECRET_KEY}'`,
    );
  }
  // Velocity takes the secret as it is, and Paper reads it from between quotes in YAML.
  if (/['\r\n]/.test(value)) {
    const problem =
      "holds a line break or a single quote, which Paper and Velocity read differently";
    return new Refusal("InvalidSecret", `the value in Secret ${name} ${problem}`);
  }
  return value;
}

/** Whether the user's Secret now holds another value than the pods do. */
export function isRotationPending(
  network: Network,
  generation: number,
  snapshot: Snapshot,
): boolean {
  const wanted = usersSecret(network, snapshot);
  const inUse = secretValue(snapshot.secrets.get(forwardingSecretName(generation)), SECRET_KEY);
  return typeof wanted === "string" && inUse !== undefined && wanted !== inUse;
}
