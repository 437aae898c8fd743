// Tells a change that only follows players' coming and going from every other.
import { sameJson } from "../../model/merge.ts";
import type { Pod } from "../../model/resources/core.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { Label } from "../../model/resources/pod.ts";
import type { Server } from "../../model/resources/server.ts";
import { WITHOUT_COUNTS } from "../decide/plan.ts";

/**
 * The group whose counts are all that differs between two versions of an object. No topology holds
 * those, and no other group's decision reads them.
 */
export function recountedGroup(before: Stored, after: Stored): string | undefined {
  const { kind, metadata } = after;
  if (!["ProxyGroup", "ServerGroup", "Server", "Pod"].includes(kind)) return undefined;
  if (!sameJson(withoutCounts(before), withoutCounts(after))) return undefined;
  if (kind === "Server") return (after as Server).spec.groupRef.name;
  return kind === "Pod" ? metadata.labels?.[Label.group] : metadata.name;
}

function withoutCounts(object: Stored): object {
  const { metadata, status = {} } = object as Group | Server | Pod;
  const labels = { ...metadata.labels, [Label.occupied]: undefined };
  const world = "world" in status ? status.world : undefined;
  return {
    ...object,
    metadata: { ...metadata, labels, resourceVersion: undefined, managedFields: undefined },
    status: { ...status, ...WITHOUT_COUNTS, world: { ...(world as object), idleSince: undefined } },
  };
}
