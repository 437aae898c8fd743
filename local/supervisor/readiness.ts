import { UsherError } from "../../model/errors.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { conditionOf } from "../../operator/decide/conditions.ts";
import { describeDeadEnds } from "../../view/dead-ends.ts";
import type { EmbeddedStore } from "../store/store.ts";

/** Resolves once a check of the store passes. Rejects if it throws, or when the signal aborts. */
export function storeShows(
  store: EmbeddedStore,
  check: () => boolean,
  signal?: AbortSignal,
): Promise<void> {
  const cancels: (() => void)[] = [];
  return new Promise<void>((resolve, reject) => {
    const look = () => {
      try {
        signal?.throwIfAborted();
        if (check()) resolve();
      } catch (error) {
        reject(error);
      }
    };
    for (const kind of ["ProxyGroup", "ServerGroup", "Server", "Pod"] as const) {
      cancels.push(store.watch(kind, undefined, { listed: look, changed: look, removed: look }));
    }
    signal?.addEventListener("abort", look);
    cancels.push(() => signal?.removeEventListener("abort", look));
  }).finally(() => cancels.forEach((cancel) => cancel()));
}

function holds(group: Group, type: string): boolean {
  return conditionOf(group, type)?.status === "True";
}

/**
 * Whether players can join, and every group that is going to start has. Throws if a start has failed
 * that they cannot join without.
 */
export function isOpen(store: EmbeddedStore, { mayFail = true } = {}): boolean {
  const proxyGroups = store.all("ProxyGroup");
  const serverGroups = store.all("ServerGroup");
  const groups = [...proxyGroups, ...serverGroups];
  const serves = ({ status }: Group) => Boolean(status?.readyReplicas);
  const leadsSomewhere = (names: string[]) =>
    serverGroups.some((group) => names.includes(group.metadata.name) && serves(group));
  const isSettled = (group: Group) =>
    holds(group, "Ready") || holds(group, "Stalled") || holds(group, "BackingOff");
  if (!groups.every(isSettled)) return false;
  if (
    proxyGroups.some((group) => serves(group) && leadsSomewhere(group.spec.routing.fallbackGroups))
  )
    return true;
  const failing = groups.find((group) => holds(group, "BackingOff"));
  if (!failing || !mayFail) return false;
  throw new UsherError(
    "CannotStart",
    `${failing.metadata.name} did not start: ${failing.status?.startFailures?.message}`,
  );
}

/** Whether every group has acted on its latest spec, and has nothing stale left. */
export function isUpToDate(store: EmbeddedStore): boolean {
  return [...store.all("ProxyGroup"), ...store.all("ServerGroup")].every(
    (group) =>
      group.status?.observedGeneration === group.metadata.generation &&
      !group.status?.changeover &&
      holds(group, "Ready"),
  );
}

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
