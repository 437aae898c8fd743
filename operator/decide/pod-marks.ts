// Keeps two marks on each pod: whether an eviction must wait, and since when its node has been leaving.
import { isDeleted, timeOf } from "../../model/resources/meta.ts";
import { Annotation, hasExited, Label } from "../../model/resources/pod.ts";
import { isRoutable } from "../../model/resources/server.ts";
import type { ProxyMember, ServerMember } from "./members.ts";
import type { Plan } from "./plan.ts";
import type { Snapshot } from "./snapshot.ts";

export function markPods(
  members: (ProxyMember | ServerMember)[],
  { departingNodes }: Snapshot,
  plan: Plan,
): void {
  const busy = new Set(plan.actions.map((action) => "object" in action && action.object));
  for (const member of members) {
    const { pod, departingSinceMs } = member;
    if (!pod || isDeleted(pod) || hasExited(pod) || busy.has(pod)) continue;
    const occupied = isOccupied(member);
    const departing = departingNodes.has(pod.spec.nodeName ?? "");
    const wasOccupied = pod.metadata.labels?.[Label.occupied] === "true";
    const wasDeparting = departingSinceMs !== undefined;
    if (occupied === wasOccupied && departing === wasDeparting) continue;
    const patch = {
      metadata: {
        labels: { [Label.occupied]: String(occupied) },
        annotations: {
          [Annotation.nodeDepartingAt]: departing ? timeOf(departingSinceMs ?? plan.nowMs) : null,
        },
      },
    };
    // A mark that outlasts the players harms nobody, unless it holds up a node's drain.
    const countsOnly = !occupied && !departing && !wasDeparting;
    plan.actions.push({
      type: "patch",
      object: pod,
      patch,
      options: { ifUnchanged: true },
      countsOnly,
    });
  }
}

/** Unknown counts as occupied, wherever a player could be at all. */
function isOccupied(member: ProxyMember | ServerMember): boolean {
  const isReachable =
    "server" in member ? isRoutable(member.phase) : member.servedAtMs !== undefined;
  const isAllocated = "server" in member && member.server.spec.allocation !== undefined;
  return isReachable && (member.players !== 0 || isAllocated);
}
