import { MultiMap } from "../../runtime/multimap.ts";
import { planAllocations } from "./allocations.ts";
import { takeTurns } from "./changeover.ts";
import { keepCa } from "./companions.ts";
import { proxiesOf, serversOf } from "./members.ts";
import { planDuplicate, planNetworkResource } from "./network-resource.ts";
import { Plan } from "./plan.ts";
import { markPods } from "./pod-marks.ts";
import { surveyProxyGroup } from "./proxy-group.ts";
import { rotationOf } from "./rotation.ts";
import { planOrphan, surveyServerGroup } from "./server-group.ts";
import { networkOf, type Snapshot } from "./snapshot.ts";
import { markUdpProxies } from "./udp-marks.ts";
import { surveyWorldGroup } from "./worlds/group.ts";
import { planMaintenanceJobs } from "./worlds/maintenance.ts";

/** Everything that the operator should write for one namespace, and when to look again. */
export function planNetwork(snapshot: Snapshot, nowMs: number): Plan {
  const plan = new Plan(nowMs);
  const network = networkOf(snapshot);
  const [allProxies, allServers] = [proxiesOf(snapshot), serversOf(snapshot)];
  const rotation = rotationOf(snapshot, allProxies, allServers);
  if (network) {
    planNetworkResource(network, rotation, snapshot, plan);
    keepCa(network, snapshot, plan);
    for (const other of snapshot.networks)
      if (other !== network) planDuplicate(other, network, plan);
  }

  const proxies = MultiMap.of(allProxies, ({ group }) => group);
  const servers = MultiMap.of(allServers, ({ group }) => group);
  const groups = [
    ...snapshot.proxyGroups.map((group) =>
      surveyProxyGroup(group, [...proxies.get(group.metadata.name)], rotation, snapshot, plan),
    ),
    ...snapshot.serverGroups.map((group) =>
      (group.spec.storage ? surveyWorldGroup : surveyServerGroup)(
        group,
        [...servers.get(group.metadata.name)],
        rotation,
        snapshot,
        plan,
      ),
    ),
  ];
  for (const [group, turn] of takeTurns(groups, network?.spec.update, plan)) group.proceed(turn);

  for (const group of servers.keys()) {
    if (snapshot.serverGroups.some(({ metadata }) => metadata.name === group)) continue;
    for (const member of servers.get(group)) planOrphan(member, snapshot, plan);
  }
  planAllocations(allServers, snapshot, plan);
  planMaintenanceJobs(snapshot, plan);
  markPods([...allProxies, ...allServers], snapshot, plan);
  markUdpProxies(allProxies, snapshot, plan);
  return plan;
}
