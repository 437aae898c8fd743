// Where a group's roll stands. It reads the stored resources, since only they tell whether the
// operator has seen the latest edit.
import type { Group } from "../../model/resources/kinds.ts";
import type { Network } from "../../model/resources/network.ts";
import { Annotation } from "../../model/resources/pod.ts";
import { conditionOf } from "../../operator/decide/conditions.ts";
import { PROGRESS_CONDITION } from "../../operator/decide/group/status.ts";

export interface Rollout {
  group: string;
  state: "Unobserved" | "Progressing" | "Deferred" | "Stalled" | "Complete";
  message: string;
}

export function rolloutOf(group: Group, networks: Network[]): Rollout {
  const { metadata, spec, status } = group;
  const stands = (state: Rollout["state"], message: string) => ({
    group: metadata.name,
    state,
    message,
  });
  const holding = (type: string) => {
    const condition = conditionOf(group, type);
    return condition?.status === "True" ? condition : undefined;
  };

  // A Network's defaults are part of every pod, and a restart changes no generation.
  const network = networks.find((each) => each.metadata.name === spec.networkRef.name);
  const restarts = metadata.annotations?.[Annotation.restarts];
  if (
    !isObserved(group) ||
    (network && !isObserved(network)) ||
    status?.observedRestarts !== restarts
  )
    return stands("Unobserved", "waiting for the operator to see the latest change");

  const stall = holding("Stalled");
  if (stall) return stands("Stalled", stall.message || stall.reason);

  const { changeover, replicas = 0, readyReplicas = 0, updatedReplicas = 0 } = status ?? {};
  const settled = holding("Ready") && !holding("Reconciling");
  if (settled && !changeover) return stands("Complete", "successfully rolled out");

  const transfers = conditionOf(group, "Transferring");
  const wait =
    transfers?.reason === "Paused"
      ? transfers
      : holding(PROGRESS_CONDITION[group.kind === "ProxyGroup" ? "proxy" : "server"]);
  const counts = `${updatedReplicas} of ${replicas} up to date, ${readyReplicas} ready`;
  return stands(
    settled && changeover === "Deferred" ? "Deferred" : "Progressing",
    wait?.message ? `${counts}; ${wait.message}` : counts,
  );
}

function isObserved({ metadata, status }: Group | Network): boolean {
  return (status?.observedGeneration ?? 0) >= (metadata.generation ?? 1);
}
