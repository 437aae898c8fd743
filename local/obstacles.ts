import type { Group } from "../model/resources/kinds.ts";
import { noSuch } from "../model/words.ts";
import { conditionOf } from "../operator/decide/conditions.ts";
import type { EmbeddedStore } from "./store/store.ts";

/** What is wrong with a network that no amount of waiting will mend, a line for each. */
export function obstaclesIn(store: EmbeddedStore): string[] {
  const [proxyGroups, serverGroups] = [store.all("ProxyGroup"), store.all("ServerGroup")];
  const refusals = [...store.all("Network"), ...proxyGroups, ...serverGroups].flatMap((object) => {
    const accepted = conditionOf(object, "Accepted");
    return accepted?.status === "False" ? `${object.metadata.name}: ${accepted.message}` : [];
  });
  const deadEnds = unknownFallbacks(proxyGroups, serverGroups).map(
    ({ group, problem }) => `${group.metadata.name}: ${problem}`,
  );
  const noWayIn = proxyGroups.length === 0 ? ["nobody can join until a ProxyGroup is applied"] : [];
  return [...refusals, ...deadEnds, ...noWayIn];
}

export function unknownFallbacks(
  proxyGroups: Group[],
  serverGroups: Group[],
): { group: Group; problem: string }[] {
  const names = serverGroups.map(({ metadata }) => metadata.name);
  return [...proxyGroups, ...serverGroups].flatMap((group) =>
    (group.spec.routing.fallbackGroups ?? [])
      .filter((name) => !names.includes(name))
      .map((name) => ({
        group,
        problem: `routing.fallbackGroups: ${noSuch("ServerGroup", name, names)}`,
      })),
  );
}
