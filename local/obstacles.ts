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
  const names = serverGroups.map(({ metadata }) => metadata.name);
  const deadEnds = [...proxyGroups, ...serverGroups].flatMap(({ metadata, spec }) =>
    (spec.routing.fallbackGroups ?? [])
      .filter((name) => !names.includes(name))
      .map(
        (name) => `${metadata.name}: routing.fallbackGroups: ${noSuch("ServerGroup", name, names)}`,
      ),
  );
  const noWayIn = proxyGroups.length === 0 ? ["nobody can join until a ProxyGroup is applied"] : [];
  return [...refusals, ...deadEnds, ...noWayIn];
}
