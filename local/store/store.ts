import {
  type Cluster,
  ClusterError,
  type DeleteOptions,
  type Watcher,
  type WriteOptions,
} from "../../cluster/cluster.ts";
import { merge, sameJson } from "../../model/merge.ts";
import type { Pod } from "../../model/resources/core.ts";
import type { Kind, Kinds } from "../../model/resources/kinds.ts";
import {
  type Draft,
  isDeleted,
  isOwnedBy,
  type Stored,
  timeOf,
} from "../../model/resources/meta.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import { randomId } from "../../runtime/random.ts";

const MAX_EVENTS = 1_000;

interface Watch {
  kind: string;
  namespace: string | undefined;
  watcher: Watcher<Stored>;
}

/** Without `after` it is a removal. */
export interface Change {
  before: Stored | undefined;
  after?: Stored;
  /** What its watchers are shown. */
  shown: Stored;
}

/**
 * A cluster's store for one machine: UIDs, versions, generations, status, watches, finalizers and
 * owner deletion, and no more. Stored objects are never changed in place, so they can be shared.
 */
export class EmbeddedStore implements Cluster {
  /** Sees each change before any watcher does. If it throws, the change is undone whole. */
  persist: ((changes: Change[]) => void) | undefined;
  private readonly kinds = new Map<string, Map<string, Stored>>();
  private readonly watches = new Set<Watch>();
  private version = 0;
  private uncommitted: Change[] | undefined;

  constructor(
    private readonly runtime: Runtime,
    saved: Stored[] = [],
  ) {
    for (const object of saved) this.commit(object);
  }

  /** The writes that `work` makes before it first waits are stored together, or not at all. */
  atomically<Result>(work: () => Result): Result {
    if (this.uncommitted) return work();
    const changes: Change[] = (this.uncommitted = []);
    try {
      const result = work();
      if (changes.length > 0) this.persist?.(changes);
      for (const { shown, after } of changes) this.announce(shown, after ? "changed" : "removed");
      return result;
    } catch (error) {
      for (const { shown, before } of changes.toReversed()) this.put(shown, before);
      throw error;
    } finally {
      this.uncommitted = undefined;
    }
  }

  everything(): Stored[] {
    return [...this.kinds.values()].flatMap((objects) => [...objects.values()]);
  }

  /** `list`, without the wait that a cluster would need. */
  all<K extends Kind>(kind: K, namespace?: string): Kinds[K][] {
    const objects = [...this.ofKind(kind).values()] as Kinds[K][];
    return objects.filter(
      ({ metadata }) => namespace === undefined || metadata.namespace === namespace,
    );
  }

  find<K extends Kind>(kind: K, namespace: string, name: string): Kinds[K] | undefined {
    return this.ofKind(kind).get(`${namespace}/${name}`) as Kinds[K] | undefined;
  }

  async get<K extends Kind>(
    kind: K,
    namespace: string,
    name: string,
  ): Promise<Kinds[K] | undefined> {
    return this.find(kind, namespace, name);
  }

  async list<K extends Kind>(kind: K, namespace: string | undefined): Promise<Kinds[K][]> {
    return this.all(kind, namespace);
  }

  watch<K extends Kind>(
    kind: K,
    namespace: string | undefined,
    watcher: Watcher<Kinds[K]>,
  ): Cancel {
    const watch: Watch = { kind, namespace, watcher };
    const items = this.all(kind, namespace);
    const version = String(this.version);
    this.watches.add(watch);
    this.deliver(watch, () => watcher.listed(items, version));
    return () => this.watches.delete(watch);
  }

  async create<T extends Stored>(draft: Draft<T>): Promise<T> {
    const { clock, random } = this.runtime;
    const { namespace, generateName } = draft.metadata;
    const name = draft.metadata.name ?? `${generateName}${randomId(random, 5)}`;
    if (this.ofKind(draft.kind).has(`${namespace}/${name}`)) {
      throw new ClusterError("AlreadyExists", `${draft.kind} ${name} already exists`);
    }
    const metadata = {
      name,
      uid: randomId(random, 20),
      generation: 1,
      creationTimestamp: timeOf(clock.nowMs()),
    };
    const created = this.commit(merge(merge({}, draft), { metadata }) as unknown as T);
    const [oldestEvent] = this.ofKind("Event").values();
    if (oldestEvent && this.ofKind("Event").size > MAX_EVENTS) this.remove(oldestEvent);
    return created;
  }

  async patch<T extends Stored>(object: T, patch: object, options?: WriteOptions): Promise<T> {
    const before = this.current(object, options);
    const patched = merge(before, { ...patch, status: undefined });
    const specChanged = "spec" in before && !sameJson(before.spec, patched["spec"]);
    const generation = (before.metadata.generation ?? 1) + Number(specChanged);
    return this.update(before, merge(patched, { metadata: { generation } }) as unknown as T);
  }

  async setStatus<T extends Stored>(object: T, status: object): Promise<T> {
    const before = this.current(object, { ifUnchanged: true });
    return this.update(before, { ...before, status: merge({}, status) });
  }

  async delete<T extends Stored>(object: T, options?: DeleteOptions): Promise<T | undefined> {
    return this.beginDelete(this.current(object, options), options?.graceSeconds);
  }

  private beginDelete<T extends Stored>(object: T, graceSeconds?: number): T | undefined {
    const { metadata } = object;
    const deletionGracePeriodSeconds = Math.min(
      graceOf(object, graceSeconds),
      metadata.deletionGracePeriodSeconds ?? Infinity,
    );
    // The timestamp is when the grace period ends, so one that is cut short brings it forward.
    const beganMs = metadata.deletionTimestamp
      ? Date.parse(metadata.deletionTimestamp) - (metadata.deletionGracePeriodSeconds ?? 0) * 1000
      : this.runtime.clock.nowMs();
    const deletionTimestamp = timeOf(beganMs + deletionGracePeriodSeconds * 1000);
    const marked = this.update(object, {
      ...object,
      metadata: { ...metadata, deletionTimestamp, deletionGracePeriodSeconds },
    });
    return isFreeToGo(marked) ? undefined : marked;
  }

  private current<T extends Stored>(object: T, options: WriteOptions | undefined): T {
    const { kind, metadata } = object;
    const stored = this.ofKind(kind).get(keyOf(object));
    if (!stored) throw new ClusterError("NotFound", `${kind} ${metadata.name} is gone`);
    const changed =
      options?.ifUnchanged && stored.metadata.resourceVersion !== metadata.resourceVersion;
    if (stored.metadata.uid !== metadata.uid || changed) {
      throw new ClusterError("Conflict", `${kind} ${metadata.name} has changed`);
    }
    return stored as T;
  }

  private update<T extends Stored>(before: T, after: T): T {
    if (isFreeToGo(after)) return this.remove(after);
    return sameJson(before, after) ? before : this.commit(after);
  }

  private commit<T extends Stored>(object: T): T {
    const stored = this.stamp(object);
    this.change(stored, stored);
    return stored;
  }

  private remove<T extends Stored>(object: T): T {
    const last = this.stamp(object);
    this.atomically(() => {
      this.change(last, undefined);
      if (last.kind === "Event") return;
      for (const objects of this.kinds.values()) {
        for (const child of objects.values()) if (isOwnedBy(child, last)) this.beginDelete(child);
      }
    });
    return last;
  }

  private change(shown: Stored, after: Stored | undefined): void {
    this.atomically(() => {
      this.uncommitted?.push({ before: this.ofKind(shown.kind).get(keyOf(shown)), after, shown });
      this.put(shown, after);
    });
  }

  private put(place: Stored, object: Stored | undefined): void {
    if (object) this.ofKind(place.kind).set(keyOf(place), object);
    else this.ofKind(place.kind).delete(keyOf(place));
  }

  private stamp<T extends Stored>(object: T): T {
    return { ...object, metadata: { ...object.metadata, resourceVersion: String(++this.version) } };
  }

  private announce(object: Stored, event: "changed" | "removed"): void {
    for (const watch of this.watches) {
      const inScope =
        watch.namespace === undefined || watch.namespace === object.metadata.namespace;
      if (watch.kind === object.kind && inScope)
        this.deliver(watch, () => watch.watcher[event](object));
    }
  }

  // Later, so that a watcher that writes never does so in the middle of another write.
  private deliver(watch: Watch, call: () => void): void {
    void Promise.resolve().then(() => this.watches.has(watch) && call());
  }

  private ofKind(kind: string): Map<string, Stored> {
    const objects = this.kinds.get(kind) ?? new Map<string, Stored>();
    this.kinds.set(kind, objects);
    return objects;
  }
}

function keyOf({ metadata }: Stored): string {
  return `${metadata.namespace}/${metadata.name}`;
}

/** Only a pod that is running on a node has anything to wait for. */
function graceOf(object: Stored, askedSeconds: number | undefined): number {
  if (object.kind !== "Pod") return 0;
  const { spec, status } = object as Pod;
  if (!spec.nodeName || status?.phase === "Succeeded" || status?.phase === "Failed") return 0;
  return askedSeconds ?? spec.terminationGracePeriodSeconds ?? 30;
}

function isFreeToGo(object: Stored): boolean {
  const { finalizers = [], deletionGracePeriodSeconds } = object.metadata;
  return isDeleted(object) && finalizers.length === 0 && !deletionGracePeriodSeconds;
}
