// Observations that leave out every proxy and server that is as it was. All else is whole.
import { sameJson } from "../merge.ts";
import type { Observations } from "./observations.ts";

interface Member {
  name: string;
}

/** Undefined if a network, a proxy or a server has come or gone, which only the whole can say. */
export function changesBetween(
  before: Observations,
  after: Observations,
): Observations | undefined {
  if (before.networks.length !== after.networks.length) return undefined;
  const networks: Observations["networks"] = [];
  for (const [index, network] of after.networks.entries()) {
    const old = before.networks[index];
    if (old?.namespace !== network.namespace) return undefined;
    const proxies = changedAmong(old.proxies, network.proxies);
    const servers = changedAmong(old.servers, network.servers);
    if (!proxies || !servers) return undefined;
    networks.push({ ...network, proxies, servers });
  }
  return { ...after, networks };
}

export function withChanges(before: Observations, changes: Observations): Observations {
  const networks = changes.networks.map((network) => {
    const old = before.networks.find(({ namespace }) => namespace === network.namespace);
    return {
      ...network,
      proxies: replaceAmong(old?.proxies ?? [], network.proxies),
      servers: replaceAmong(old?.servers ?? [], network.servers),
    };
  });
  return { ...changes, networks };
}

function changedAmong<T extends Member>(before: T[], after: T[]): T[] | undefined {
  const areTheSame =
    before.length === after.length &&
    after.every((member, at) => member === before[at] || member.name === before[at]?.name);
  return areTheSame ? after.filter((member, at) => !sameJson(member, before[at])) : undefined;
}

function replaceAmong<T extends Member>(before: T[], changed: T[]): T[] {
  const byName = new Map(changed.map((member) => [member.name, member]));
  return before.map((member) => byName.get(member.name) ?? member);
}
