// The labels and annotations by which Kubernetes is told about a pod.
import { isDeleted, timeOf } from "../../model/resources/meta.ts";
import { Annotation, hasExited, isServing, Label } from "../../model/resources/pod.ts";
import { isRoutable } from "../../model/resources/server.ts";
import { hasUdpPorts } from "../render/companions.ts";
import type { Member, ProxyMember } from "./members.ts";
import { patchIfUnchanged, type Plan } from "./plan.ts";
import type { Snapshot } from "./snapshot.ts";

/** Whether an eviction must wait, and since when its node has been leaving. */
export function markPods(members: Member[], { departingNodes }: Snapshot, plan: Plan): void {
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
    plan.actions.push({ ...patchIfUnchanged(pod, patch), countsOnly });
  }
}

/** Unknown counts as occupied, wherever a player could be at all. */
function isOccupied(member: Member): boolean {
  const isReachable =
    "server" in member ? isRoutable(member.phase) : member.servedAtMs !== undefined;
  const isAllocated = "server" in member && member.server.spec.allocation !== undefined;
  return isReachable && (member.players !== 0 || isAllocated);
}

/** Keeps the label that a proxy group's UDP Service selects. */
export function markUdpProxies(proxies: ProxyMember[], snapshot: Snapshot, plan: Plan): void {
  const groups = snapshot.proxyGroups.filter(hasUdpPorts).map(({ metadata }) => metadata.name);
  if (!snapshot.installation || groups.length === 0) return;
  const busy = new Set(plan.actions.map((action) => "object" in action && action.object));
  for (const proxy of proxies) {
    const { pod, phase } = proxy;
    if (!groups.includes(proxy.group) || busy.has(pod)) continue;
    const isMarked = pod.metadata.labels?.[Label.servingUdp] === "true";
    const wanted =
      phase !== "Failed" && (isServing(pod) || (isMarked && mayHaveBedrockPlayers(proxy)));
    if (wanted !== isMarked)
      plan.patch(pod, { metadata: { labels: { [Label.servingUdp]: String(wanted) } } });
  }
}

/** The list is empty until the coordinator hears of the drain, and is cut short when it is long. */
function mayHaveBedrockPlayers({ seen, players }: ProxyMember): boolean {
  if (!seen || players === "unknown" || seen.staying.length < players) return true;
  // With transfers off, that is the reason given for everyone, whatever their client.
  return seen.staying.some(({ reason }) => reason === "Bedrock" || reason === "TransfersOff");
}
