import { describeDeadEnds } from "../model/dead-ends.ts";
import { conditionOf } from "../operator/decide/conditions.ts";
import type { EmbeddedStore } from "./store/store.ts";

/** What is wrong with a network that no amount of waiting will mend, a line for each. */
export function obstaclesIn(store: EmbeddedStore): string[] {
  const [proxyGroups, serverGroups] = [store.all("ProxyGroup"), store.all("ServerGroup")];
  const refusals = [...store.all("Network"), ...proxyGroups, ...serverGroups].flatMap((object) => {
    const accepted = conditionOf(object, "Accepted");
    return accepted?.status === "False" ? `${object.metadata.name}: ${accepted.message}` : [];
  });
  const deadEnds = describeDeadEnds({ proxyGroups, serverGroups });
  const noWayIn = proxyGroups.length === 0 ? ["nobody can join until a ProxyGroup is applied"] : [];
  return [...refusals, ...deadEnds, ...noWayIn];
}
