// A proxy that is too old for its servers: no client can speak to both.
import type { Pod } from "../../../model/resources/core.ts";
import type { Group } from "../../../model/resources/kinds.ts";
import { isDeleted } from "../../../model/resources/meta.ts";
import { Annotation, Label, type Role, roleOf } from "../../../model/resources/pod.ts";
import type { ProxyGroup } from "../../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../../model/resources/server-group.ts";
import { roleOfGroup, variablesOf } from "../../../model/resources/variables.ts";
import { CURRENT, isBeyond, newestSpokenBy, pinIn } from "../../../model/versions.ts";
import { remembered } from "../../../runtime/remembered.ts";
import { Refusal } from "../../render/refusal.ts";
import { networkOf, type Snapshot } from "../snapshot.ts";

/** What a group runs. */
export interface Running {
  version?: string;
  /** Of a proxy: its newest Minecraft. */
  speaks?: string;
  /** The variable that names its jar, if that overrides its version. */
  namedBy?: string;
}

export interface Mismatch {
  proxy: ProxyGroup;
  server: ServerGroup;
  minecraft: string;
  problem: string;
  cure: string;
}

export function pinOf(group: Group, snapshot: Snapshot): string | undefined {
  return pinIn(roleOfGroup(group), variablesOf(group, networkOf(snapshot), snapshot));
}

/** Only a value that stands in the pod: a ConfigMap may have changed since the pod read it. */
export function pinOn({ spec }: Pod, role: Role): string | undefined {
  const env = spec.containers[0]?.env ?? [];
  return pinIn(role, Object.fromEntries(env.map(({ name, value }) => [name, value])));
}

/** A server group that another proxy group speaks to is not this one's, unless it is its fallback. */
export function mismatchesIn(
  snapshot: Snapshot,
  runningOf = (group: Group): Running => ({ version: pinOf(group, snapshot) }),
): Mismatch[] {
  const proxies = snapshot.proxyGroups
    .filter((group) => !isDeleted(group))
    .map((proxy) => {
      const { version, speaks = version && newestSpokenBy(version), namedBy } = runningOf(proxy);
      return { proxy, version, speaks, namedBy };
    });
  if (!proxies.some(({ speaks }) => speaks)) return [];
  return snapshot.serverGroups.flatMap((server) => {
    const { name } = server.metadata;
    const { version: minecraft, namedBy: serverNamedBy = "VERSION" } = runningOf(server);
    if (!minecraft || isDeleted(server)) return [];
    const tooOld = proxies.filter(({ speaks }) => speaks && isBeyond(minecraft, speaks));
    const isCutOff = tooOld.length === proxies.length;
    return tooOld
      .filter(({ proxy }) => isCutOff || proxy.spec.routing.fallbackGroups.includes(name))
      .filter(({ proxy }) => !takesOlderClients(server, proxy, snapshot))
      .map(({ proxy, version, speaks, namedBy = "VELOCITY_VERSION" }) => {
        const velocity = `Velocity${version ? ` ${version}` : ""} of ${proxy.metadata.name}`;
        const problem = `${velocity} is too old for ${name}: it speaks Minecraft up to ${speaks}, and not ${minecraft}`;
        const newer = isBeyond(minecraft, CURRENT.server) ? "" : `, such as ${CURRENT.proxy}`;
        const cure = `set ${namedBy} to a newer Velocity${newer}, or ${serverNamedBy} to an older Minecraft`;
        return { proxy, server, minecraft, problem, cure };
      });
  });
}

/** ViaBackwards translates for older clients. In a template or an image it cannot be seen from here. */
function takesOlderClients(server: ServerGroup, proxy: ProxyGroup, snapshot: Snapshot): boolean {
  if (server.metadata.annotations?.[Annotation.olderClients] === "true") return true;
  return [server.spec, proxy.spec, networkOf(snapshot)?.spec.defaults].some((fields) =>
    /viabackwards/i.test(JSON.stringify([fields?.plugins, fields?.env])),
  );
}

const mismatches = remembered((snapshot: Snapshot) => mismatchesIn(snapshot));

/**
 * Throws a Refusal for the group whose edit makes a mismatch. A refused group gets no new pods, so
 * refusing the other one, or a spec that is in use already, would cut off players who can play now.
 */
export function checkProxyVersions(group: Group, podHash: string, snapshot: Snapshot): void {
  if (group.status?.podHash === podHash) return;
  const all = mismatches(snapshot);
  const own = all.find(
    (mismatch) =>
      (mismatch.proxy === group || mismatch.server === group) &&
      (isProxyAtFault(mismatch, all, snapshot) ? mismatch.proxy : mismatch.server) === group,
  );
  if (own && !runsItsPin(group, snapshot))
    throw new Refusal("ProxyTooOld", `${own.problem}; ${own.cure}`);
}

/** It is going back to an older Velocity, or it is new and nobody could join through it. */
function isProxyAtFault(
  { proxy, minecraft }: Mismatch,
  all: Mismatch[],
  snapshot: Snapshot,
): boolean {
  const running = versionsRunBy(proxy, snapshot);
  const reaches = (version = "") => !isBeyond(minecraft, newestSpokenBy(version) ?? minecraft);
  if (running.length > 0) return running.some(reaches) && !runsItsPin(proxy, snapshot);
  const isBeyondIt = (name: string) =>
    all.some((other) => other.proxy === proxy && other.server.metadata.name === name);
  return !proxy.status?.podHash && proxy.spec.routing.fallbackGroups.every(isBeyondIt);
}

function runsItsPin(group: Group, snapshot: Snapshot): boolean {
  return versionsRunBy(group, snapshot).includes(pinOf(group, snapshot));
}

function versionsRunBy(group: Group, { pods }: Snapshot): (string | undefined)[] {
  const role = roleOfGroup(group);
  return [...pods.values()]
    .filter((pod) => roleOf(pod) === role)
    .filter(({ metadata }) => metadata.labels?.[Label.group] === group.metadata.name)
    .map((pod) => pinOn(pod, role));
}
