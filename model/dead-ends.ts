// Routes that lead nowhere. None is refused, because the group that mends one may be applied later.
import type { Group } from "./resources/kinds.ts";
import type { ProxyGroup } from "./resources/proxy-group.ts";
import { isAllocatedOnly, type ServerGroup } from "./resources/server-group.ts";
import { noSuch } from "./words.ts";

export interface DeadEnd {
  group: Group;
  problem: string;
}

interface Groups {
  proxyGroups: ProxyGroup[];
  serverGroups: ServerGroup[];
}

export function unknownFallbacks({ proxyGroups, serverGroups }: Groups): DeadEnd[] {
  const names = serverGroups.map(({ metadata }) => metadata.name);
  return [...proxyGroups, ...serverGroups].flatMap((group) =>
    (group.spec.routing.fallbackGroups ?? [])
      .filter((name) => !names.includes(name))
      .map((name) => ({
        group,
        problem: `routing.fallbackGroups: ${noSuch("ServerGroup", name, names)}`,
      })),
  );
}

export function allocatedOnlyFallbacks({ proxyGroups, serverGroups }: Groups): DeadEnd[] {
  return serverGroups.filter(isAllocatedOnly).flatMap(({ metadata: { name } }) =>
    [...proxyGroups, ...serverGroups]
      .filter(({ spec }) => spec.routing.fallbackGroups?.includes(name))
      .map((group) => ({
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

/** A line for each. */
export function describeDeadEnds(groups: Groups): string[] {
  return [unknownFallbacks, allocatedOnlyFallbacks, allocatedOnlyHostnames]
    .flatMap((find) => find(groups))
    .map(({ group, problem }) => `${group.metadata.name}: ${problem}`);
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
