// The objects that shield a group's pods: from evictions, and from anyone who is not a proxy.
import type { NetworkPolicy, PodDisruptionBudget } from "../../model/resources/core.ts";
import { type Group, typeMeta } from "../../model/resources/kinds.ts";
import type { Draft } from "../../model/resources/meta.ts";
import { GAME_PORT, groupSelector, Label, type Role } from "../../model/resources/pod.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import type { Installation } from "./installation.ts";
import { childMetadata } from "./objects.ts";

/**
 * More pods than any group has, so the label alone decides. A number that followed the count of
 * occupied pods would allow an eviction whenever it lagged. `maxUnavailable: 0` would say it better,
 * but Kubernetes counts that against the replicas of a pod's owner, and a Server has none.
 */
const ALL_PODS = 100_000;

export function disruptionBudget(group: Group, role: Role): Draft<PodDisruptionBudget> {
  return {
    ...typeMeta("PodDisruptionBudget"),
    metadata: childMetadata(group, role, `${group.metadata.name}-${role}`),
    spec: {
      selector: { matchLabels: { ...groupSelector(group, role), [Label.occupied]: "true" } },
      minAvailable: ALL_PODS,
      maxUnavailable: undefined,
    },
  };
}

export function networkPolicy(
  group: ServerGroup,
  { namespace }: Installation,
): Draft<NetworkPolicy> {
  const proxies = { podSelector: { matchLabels: { [Label.role]: "proxy" } } };
  const coordinator = {
    namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
    podSelector: { matchLabels: { "app.kubernetes.io/component": "coordinator" } },
  };
  return {
    ...typeMeta("NetworkPolicy"),
    metadata: childMetadata(group, "server", `${group.metadata.name}-server`),
    spec: {
      podSelector: { matchLabels: groupSelector(group, "server") },
      policyTypes: ["Ingress"],
      ingress: [
        // On any port, because plugins such as voice chat open their own.
        { from: [proxies] },
        { from: [coordinator], ports: [{ protocol: "TCP", port: GAME_PORT }] },
      ],
    },
  };
}
