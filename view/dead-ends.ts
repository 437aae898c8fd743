// Routes that lead nowhere. None is refused, because the group that mends one may be applied later.
import type { Group } from "../model/resources/kinds.ts";
import type { ProxyGroup } from "../model/resources/proxy-group.ts";
import { isAllocatedOnly, type ServerGroup } from "../model/resources/server-group.ts";
import { noSuch } from "../model/text/words.ts";

export interface DeadEnd {
  group: Group;
  problem: string;
}

interface Groups {
  proxyGroups: ProxyGroup[];
  serverGroups: ServerGroup[];
}

export function unknownFallbacks({ proxyGroups, serverGroups }: Groups): DeadEnd[] {
  const names = new Set(serverGroups.map(({ metadata }) => metadata.name));
  return [...proxyGroups, ...serverGroups].flatMap((group) =>
    (group.spec.routing.fallbackGroups ?? [])
      .filter((name) => !names.has(name))
      .map((name) => ({
        group,
        problem: `routing.fallbackGroups: ${noSuch("ServerGroup", name, names)}`,
      })),
  );
}

export function allocatedOnlyFallbacks({ proxyGroups, serverGroups }: Groups): DeadEnd[] {
  const reserved = new Set(
    serverGroups.filter(isAllocatedOnly).map(({ metadata }) => metadata.name),
  );
  return [...proxyGroups, ...serverGroups].flatMap((group) =>
    [...new Set(group.spec.routing.fallbackGroups)]
      .filter((name) => reserved.has(name))
      .map((name) => ({
        group,
        problem: `only an allocation leads to ${name}, so nobody can fall back to it`,
      })),
  );
}

export function allocatedOnlyHostnames({ serverGroups }: Groups): DeadEnd[] {
  return serverGroups.filter(isAllocatedOnly).flatMap((group) =>
    (group.spec.routing.hostnames ?? []).map((host) => ({
      group,
      problem: `only an allocation leads to ${group.metadata.name}, so ${host} takes nobody else there`,
    })),
  );
}

/** The group that each name leads to, by the name in lower case. A group's own name comes first. */
export function groupsByName(serverGroups: ServerGroup[]): Map<string, string> {
  const leads = new Map(serverGroups.map(({ metadata: { name } }) => [name, name]));
  const inOrder = serverGroups.toSorted((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
  for (const { metadata, spec } of inOrder) {
    for (const alias of spec.routing.aliases ?? [])
      if (!leads.has(alias.toLowerCase())) leads.set(alias.toLowerCase(), metadata.name);
  }
  return leads;
}

function takenAliases({ serverGroups }: Groups): DeadEnd[] {
  const leads = groupsByName(serverGroups);
  return serverGroups.flatMap((group) =>
    (group.spec.routing.aliases ?? []).flatMap((alias) => {
      const owner = leads.get(alias.toLowerCase());
      const problem = `routing.aliases: ${alias} is a name of ${owner} too, and leads there`;
      return owner === group.metadata.name ? [] : { group, problem };
    }),
  );
}

/** A line for each. */
export function describeDeadEnds(groups: Groups): string[] {
  return [unknownFallbacks, allocatedOnlyFallbacks, allocatedOnlyHostnames, takenAliases]
    .flatMap((find) => find(groups))
    .map(({ group, problem }) => `${group.metadata.name}: ${problem}`);
}

/** The groups with storage that are all that some proxy group can send a new player to. */
export function worldsThatJoinsNeed({ proxyGroups, serverGroups }: Groups): string[] {
  const pools = serverGroups.filter(({ spec }) => !spec.storage);
  const withoutPool = lockedOut({ proxyGroups, serverGroups: pools });
  const fallbacks = proxyGroups
    .filter(({ metadata }) => withoutPool.includes(metadata.name))
    .flatMap(({ spec }) => spec.routing.fallbackGroups);
  return serverGroups
    .filter(({ metadata, spec }) => spec.storage && fallbacks.includes(metadata.name))
    .map(({ metadata }) => metadata.name);
}

/** The names of the proxy groups whose every fallback is missing, reserved or without servers. */
export function lockedOut({ proxyGroups, serverGroups }: Groups): string[] {
  const open = serverGroups
    .filter((group) => !isAllocatedOnly(group) && group.spec.replicas !== 0)
    .map(({ metadata }) => metadata.name);
  return proxyGroups
    .filter(({ spec }) => !spec.routing.fallbackGroups.some((name) => open.includes(name)))
    .map(({ metadata }) => metadata.name);
}
