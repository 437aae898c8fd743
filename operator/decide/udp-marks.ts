// Keeps the label that a proxy group's UDP Service selects.
import { isServing, Label } from "../../model/resources/pod.ts";
import { hasUdpPorts } from "../render/services.ts";
import type { ProxyMember } from "./members.ts";
import type { Plan } from "./plan.ts";
import type { Snapshot } from "./snapshot.ts";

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
