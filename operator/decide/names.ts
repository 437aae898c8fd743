// A server is named after its group and a key or an ordinal, so two groups can come to one name:
// islands with the key vip-alex, and islands-vip with alex. Whoever has a name first keeps it.
import { Label } from "../../model/resources/pod.ts";
import { worldClaimName, worldsOf } from "../../model/resources/world.ts";
import { remembered } from "../../runtime/remembered.ts";
import { groupsByName } from "../../view/dead-ends.ts";
import { groupsOf, type Snapshot } from "./snapshot.ts";

export interface NameUse {
  group: string;
  as: "world" | "server" | "proxy" | "name" | "alias";
}

const serversIn = remembered(
  ({ servers }: Snapshot) => new Map(servers.map((server) => [server.metadata.name, server])),
);

/** The world, server or proxy that has this name now. A world comes first, since it has files. */
export function holderOf(name: string, snapshot: Snapshot): NameUse | undefined {
  const claim = snapshot.volumeClaims.get(worldClaimName(name));
  const ofWorld = claim?.metadata.labels?.[Label.group];
  if (ofWorld) return { group: ofWorld, as: "world" };
  const server = serversIn(snapshot).get(name);
  if (server) return { group: server.spec.groupRef.name, as: "server" };
  const labels = snapshot.pods.get(name)?.metadata.labels;
  const ofPod = labels?.[Label.group];
  return ofPod
    ? { group: ofPod, as: labels[Label.role] === "proxy" ? "proxy" : "server" }
    : undefined;
}

/** The names that the specs ask for, in lower case, as a proxy compares them. */
export const declaredNames = remembered((snapshot: Snapshot) => {
  const names: (NameUse & { name: string })[] = [];
  for (const group of snapshot.serverGroups)
    if (group.spec.type === "Persistent")
      for (const name of worldsOf(group))
        names.push({ name, group: group.metadata.name, as: "world" });
  for (const { metadata } of groupsOf(snapshot))
    names.push({ name: metadata.name, group: metadata.name, as: "name" });
  for (const [name, group] of groupsByName(snapshot.serverGroups))
    if (name !== group) names.push({ name, group, as: "alias" });
  return names;
});

/** Why a group cannot give this name to a new server, if there is a reason. */
export function nameProblem(name: string, group: string, snapshot: Snapshot): string | undefined {
  const use =
    holderOf(name, snapshot) ??
    declaredNames(snapshot).find((other) => other.name === name && other.group !== group);
  // A proxy group may have the name of a server group.
  return use && (use.group !== group || use.as === "proxy") ? describeUse(name, use) : undefined;
}

export function describeUse(name: string, { group, as }: NameUse): string {
  if (as === "name") return `${name} is the name of a group`;
  return `${name} is ${as === "alias" ? "an" : "a"} ${as} of group ${group}`;
}
