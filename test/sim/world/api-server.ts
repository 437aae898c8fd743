import { type Cluster, ClusterError } from "../../../cluster/cluster.ts";
import type { Stored } from "../../../model/resources/meta.ts";
import { Lane } from "./wire.ts";
import type { World } from "./world.ts";

/** The store as one operator process sees it: slow, late, and at times refusing or silent. */
export function apiServerFor(world: World, isAlive: () => boolean): Cluster {
  const { store, clock, dice, faults } = world;
  const pause = () =>
    new Promise<void>((resolve) => clock.after(dice.between(1, faults.writeLatencyMs), resolve));
  const never = new Promise<never>(() => {});

  async function write<T>(
    subject: Pick<Stored, "kind">,
    verb: string,
    perform: () => Promise<T>,
  ): Promise<T> {
    // A write that is on its way when its process dies still lands.
    if (!isAlive()) return never;
    await pause();
    if (dice.chance(faults.conflictRate)) throw new ClusterError("Conflict", "injected conflict");
    if (faults.quotaIsUsedUp && `${verb} ${subject.kind}` === "create Pod") {
      throw new ClusterError("Refused", `pods "pod-${clock.nowMs()}" is forbidden: exceeded quota`);
    }
    const result = await perform();
    world.wrote(`${verb} ${subject.kind}`);
    await pause();
    if (!isAlive()) return never;
    if (dice.chance(faults.lostReplyRate))
      throw new ClusterError("Unavailable", "injected lost reply");
    return result;
  }

  return {
    get: (kind, namespace, name) => store.get(kind, namespace, name),
    list: (kind, namespace) => store.list(kind, namespace),
    watch(kind, namespace, watcher) {
      const lane = new Lane(clock, () => dice.between(1, faults.watchLatencyMs));
      let watching = true;
      const late = (deliver: () => void) => lane.post(() => watching && deliver());
      const stop = store.watch(kind, namespace, {
        listed: (items, version) => late(() => watcher.listed(items, version)),
        changed: (object) => late(() => watcher.changed(object)),
        removed: (object) => late(() => watcher.removed(object)),
      });
      return () => {
        watching = false;
        stop();
      };
    },
    create: (draft) => write(draft, "create", () => store.create(draft)),
    patch: (object, patch, options) =>
      write(object, "patch", () => store.patch(object, patch, options)),
    setStatus: (object, status) =>
      write(object, "set the status of", () => store.setStatus(object, status)),
    delete: (object, options) =>
      write(object, "delete", () => {
        world.invariants.operatorDeletes(object);
        return store.delete(object, options);
      }),
  };
}
