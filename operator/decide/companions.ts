// The objects that stand beside a network's pods in a cluster. On one machine there are none.
import { isDeleted, isOwnedBy, type Stored } from "../../model/resources/meta.ts";
import type { Network } from "../../model/resources/network.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { disruptionBudget, networkPolicy } from "../render/guards.ts";
import { caConfigMap } from "../render/objects.ts";
import {
  addressOf,
  hasUdpPorts,
  tcpService,
  udpService,
  udpServiceName,
} from "../render/services.ts";
import { type Finding, finding } from "./conditions.ts";
import { describeForeign, keep } from "./keep.ts";
import type { ProxyMember } from "./members.ts";
import type { Plan } from "./plan.ts";
import type { Snapshot } from "./snapshot.ts";

export function keepCa(network: Network, { installation, configMaps }: Snapshot, plan: Plan): void {
  if (installation) keep(caConfigMap(network, installation.caBundle()), configMaps, network, plan);
}

export function keepProxyCompanions(
  group: ProxyGroup,
  { installation, services, budgets }: Snapshot,
  plan: Plan,
): Finding[] {
  if (!installation) return [];
  const udp = services.get(udpServiceName(group));
  if (udp && !hasUdpPorts(group) && isOwnedBy(udp, group)) plan.delete(udp);
  return provisioned([
    keep(tcpService(group, services), services, group, plan),
    hasUdpPorts(group) ? keep(udpService(group, services), services, group, plan) : undefined,
    keep(disruptionBudget(group, "proxy"), budgets, group, plan),
  ]);
}

export function keepServerCompanions(
  group: ServerGroup,
  { installation, budgets, policies }: Snapshot,
  plan: Plan,
): Finding[] {
  if (!installation) return [];
  return provisioned([
    keep(networkPolicy(group, installation), policies, group, plan),
    keep(disruptionBudget(group, "server"), budgets, group, plan),
  ]);
}

export function publishedAddress(
  group: ProxyGroup,
  members: ProxyMember[],
  { services }: Snapshot,
): string | undefined {
  const service = services.get(group.metadata.name);
  if (!service || !isOwnedBy(service, group) || isDeleted(service)) return undefined;
  const serving = members.filter(({ phase }) => phase === "Ready").map(({ pod }) => pod);
  return addressOf(group, service, serving);
}

function provisioned(foreign: (Stored | undefined)[]): Finding[] {
  const problems = foreign.flatMap((object) => (object ? describeForeign(object) : []));
  const isClear = problems.length === 0;
  return [
    finding("Provisioned", isClear, isClear ? "Provisioned" : "NameTaken", problems.join("; ")),
  ];
}
