// Snapshots for asking the operator's code what it would do.
import type { Group, Kind } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import type { NetworkView } from "../../model/view.ts";
import { type Acceptance, acceptProxyGroup, acceptServerGroup } from "../decide/accept.ts";
import { type Seen, type Snapshot, snapshotFrom } from "../decide/snapshot.ts";
import type { Installation } from "../render/installation.ts";
import { resourceOf } from "./edits.ts";

/** All that a preview reads. */
export const PREVIEWED_KINDS = [
  "Network",
  "ProxyGroup",
  "ServerGroup",
  "Server",
  "Allocation",
  "Pod",
  "ConfigMap",
  "Secret",
] as const satisfies Kind[];

export interface Setting {
  namespace: string;
  installation: Installation | undefined;
  view: NetworkView | undefined;
}

/** Of two objects of one kind and name, the later counts. */
export function snapshotOf(
  objects: Stored[],
  { namespace, installation, view }: Setting,
): Snapshot {
  return { ...snapshotFrom(namespace, objects), installation, seen: view && seenIn(view) };
}

export function groupsOf({ proxyGroups, serverGroups }: Snapshot): Group[] {
  return [...proxyGroups, ...serverGroups];
}

export function isProxyGroup(group: Group): group is ProxyGroup {
  return group.kind === "ProxyGroup";
}

export function isServerGroup(group: Group): group is ServerGroup {
  return group.kind === "ServerGroup";
}

/** The same group in another snapshot. */
export function versionIn(snapshot: Snapshot, group: Group): Group | undefined {
  return groupsOf(snapshot).find((other) => resourceOf(other) === resourceOf(group));
}

export function acceptanceOf(group: Group, snapshot: Snapshot): Acceptance {
  return isProxyGroup(group)
    ? acceptProxyGroup(group, snapshot)
    : acceptServerGroup(group, snapshot);
}

export function hashIn(snapshot: Snapshot, group: Group): string | undefined {
  const version = versionIn(snapshot, group);
  return version && acceptanceOf(version, snapshot).template?.hash;
}

/** The counts alone. Whatever else the coordinator sees would act with or without the manifest. */
function seenIn({ proxyGroups, serverGroups }: NetworkView): Seen {
  const proxies = proxyGroups
    .flatMap((group) => group.proxies)
    .map(({ name, podUid, players }) => ({
      name,
      podUid,
      players,
      tableApplied: true,
      empty: false,
    }));
  const servers = serverGroups
    .flatMap((group) => group.servers)
    .map(({ name, podUid, players }) => ({
      name,
      podUid,
      players,
      answersPings: true,
      registered: true,
    }));
  return {
    sinceMs: 0,
    cookieKey: { id: "", publicKey: "" },
    proxies: new Map(proxies.map((proxy) => [proxy.name, { ...proxy, staying: [] }])),
    servers: new Map(servers.map((server) => [server.name, { ...server, staying: [] }])),
    transferWaits: new Map(),
    transferPauses: new Map(),
    unavailable: new Map(),
  };
}
