// What an admin is told about public ports.
import { formatAddress } from "../../model/address.ts";
import { messageOf, systemCodeOf, UsherError } from "../../model/errors.ts";
import type { Document } from "../../model/manifest/documents.ts";
import type { Pod } from "../../model/resources/core.ts";
import type { FileSource } from "../../model/resources/pod-fields.ts";
import { isServing } from "../../model/resources/pod.ts";
import { ownPortsOf } from "../runner/ports.ts";
import type { EmbeddedStore } from "../store/store.ts";
import { describePort } from "./listeners.ts";
import {
  describeFixedPorts,
  type NamedProxyGroup,
  type PidOf,
  ProxyPorts,
  runningProxies,
} from "./proxy-ports.ts";
import {
  type FirstGroup,
  isForPlayers,
  portTaken,
  type PublicPort,
  publicPortsOf,
  settingOf,
} from "./public-ports.ts";

interface Proposed {
  store: EmbeddedStore;
  pidOf: PidOf;
  documents: Document[];
  /** As they would be with those documents. */
  groups: NamedProxyGroup[];
  first: FirstGroup;
}

/** Resolves to warnings. Throws if two groups want one port for players. */
export async function adviseOnPorts({
  store,
  pidOf,
  documents,
  groups,
  first,
}: Proposed): Promise<string[]> {
  const warnings = publicPortsOf(groups, first).clashes.map(({ loser, owner }) => {
    if (isForPlayers(loser)) throw portTaken(loser, owner.group, first);
    return `${loser.group}: ${describePort(loser)} (${loser.name}) is not relayed, because ${owner.group} has it`;
  });
  const configMaps = [
    ...documents.filter((document) => document.kind === "ConfigMap"),
    ...store.all("ConfigMap"),
  ];
  const textOf = ({ configMap, key }: FileSource) =>
    configMaps.find(({ metadata }) => metadata.name === configMap)?.data?.[key];
  const running = await ProxyPorts.read(pidOf);
  for (const group of groups) {
    const { name } = group.metadata;
    const proxies = runningProxies(store.all("Pod"), name);
    const lines = [
      ...describeUnheeded(group, proxies, first),
      ...describeFixedPorts(group, textOf),
      ...((await running?.describe(group, proxies)) ?? []),
    ];
    warnings.push(...lines.map((line) => `${name}: ${line}`));
  }
  return warnings;
}

export function cannotListen(
  host: string,
  wanted: PublicPort,
  first: FirstGroup,
  error: unknown,
): UsherError {
  const port = isForPlayers(wanted) ? `port ${wanted.port}` : describePort(wanted);
  const another = `choose another with ${settingOf(wanted, first)}`;
  const causes: Record<string, string> = {
    EADDRINUSE: `${port} is already in use; ${another}`,
    EACCES: `${port} needs more rights; ${another}`,
    ENOTFOUND: "no address has that name; check --bind",
    EADDRNOTAVAIL: "this machine has no such address; check --bind",
  };
  const cause = causes[systemCodeOf(error) ?? ""] ?? messageOf(error);
  const address = formatAddress({ host, port: wanted.port });
  return new UsherError("CannotStart", `cannot listen on ${address}: ${cause}`);
}

/** Settings that are stored, and have no effect yet. */
function describeUnheeded(
  { metadata: { name }, spec: { expose } }: NamedProxyGroup,
  proxies: Pod[],
  first: FirstGroup,
): string[] {
  const flagged = name === first.name ? first.port : undefined;
  const isOverruled = flagged !== undefined && (expose.port ?? flagged) !== flagged;
  const unknown = (expose.extraPorts ?? []).filter((extra) =>
    proxies.some((pod) => isServing(pod) && !ownPortsOf(pod).has(extra.name)),
  );
  return [
    ...(isOverruled
      ? [`expose.port ${expose.port} has no effect while \`usher up\` runs with --port ${flagged}`]
      : []),
    ...unknown.map(
      (extra) =>
        `${describePort(extra)} (${extra.name}) leads only to proxies that start from now on; if nothing rolls them, run \`usher rollout restart ${name}\``,
    ),
  ];
}
