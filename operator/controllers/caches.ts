import { Cache, type OnChange } from "../../cluster/cache.ts";
import type { Cluster } from "../../cluster/cluster.ts";
import type { Kind, Kinds } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import type { Cancel } from "../../runtime/clock.ts";
import { type StoredState, storedState } from "../decide/snapshot.ts";
import type { Installation } from "../render/installation.ts";

const OWN_KINDS = ["Network", "ProxyGroup", "ServerGroup", "Server", "Allocation"] as const;
/** Watched only in namespaces that hold one of Usher's own kinds. */
const CORE_KINDS = ["Pod", "ConfigMap", "Secret", "PersistentVolumeClaim", "Job"] as const;
/** The same, and only in a cluster. */
const CLUSTER_KINDS = ["Service", "PodDisruptionBudget", "NetworkPolicy"] as const;

/** Some kinds, watched in one namespace or in all. */
class Watches {
  readonly caches = new Map<string, Cache<Stored>>();
  private readonly cancels: Cancel[];

  constructor(
    cluster: Cluster,
    kinds: readonly Kind[],
    readonly namespace: string | undefined,
    onChange: OnChange<Stored>,
  ) {
    this.cancels = kinds.map((kind) => {
      const cache = new Cache<Stored>((changed, edit) => onChange(changed ?? namespace, edit));
      this.caches.set(kind, cache);
      return cluster.watch(kind, namespace, cache);
    });
  }

  get synced(): boolean {
    return [...this.caches.values()].every(({ synced }) => synced);
  }

  /** The namespaces that hold anything. */
  namespaces(): string[] {
    return [...this.caches.values()].flatMap((cache) => [...cache.namespaces()]);
  }

  /** By name. A kind that is not watched has no objects. */
  read<K extends Kind>(kind: K, namespace: string): ReadonlyMap<string, Kinds[K]> {
    return (this.caches.get(kind)?.in(namespace) ?? new Map()) as ReadonlyMap<string, Kinds[K]>;
  }

  stop(): void {
    for (const cancel of this.cancels) cancel();
  }
}

/** All that the operator watches. */
export class Caches {
  private readonly own: Watches[];
  private readonly core = new Map<string, Watches>();
  private readonly installation: Installation | undefined;

  constructor(
    private readonly cluster: Cluster,
    { namespaces = [], installation }: { namespaces?: string[]; installation?: Installation },
    private readonly onChange: OnChange<Stored>,
  ) {
    const scopes = namespaces.length > 0 ? [...new Set(namespaces)] : [undefined];
    this.own = scopes.map((scope) => new Watches(cluster, OWN_KINDS, scope, onChange));
    this.installation = installation;
  }

  /** Starts and stops watches as networks come and go. Returns the namespaces that have one. */
  watchNamespaces(): string[] | undefined {
    if (!this.own.every(({ synced }) => synced)) return undefined;
    const namespaces = new Set(this.own.flatMap((watches) => watches.namespaces()));
    for (const [namespace, watches] of this.core) {
      if (namespaces.has(namespace)) continue;
      watches.stop();
      this.core.delete(namespace);
    }
    const kinds = this.installation ? [...CORE_KINDS, ...CLUSTER_KINDS] : CORE_KINDS;
    for (const namespace of namespaces) {
      if (this.core.has(namespace)) continue;
      this.core.set(namespace, new Watches(this.cluster, kinds, namespace, this.onChange));
    }
    return [...namespaces].toSorted();
  }

  namespaces(): Iterable<string> {
    return this.core.keys();
  }

  /** Undefined until everything in the namespace has been listed. */
  read(namespace: string): StoredState | undefined {
    const [own, core] = [this.ownIn(namespace), this.core.get(namespace)];
    if (!own || !core?.synced) return undefined;
    return storedState(namespace, this.installation, (kind) =>
      (own.caches.has(kind) ? own : core).read(kind, namespace),
    );
  }

  groupOfServer(namespace: string, name: string): string | undefined {
    return this.ownIn(namespace)?.read("Server", namespace).get(name)?.spec.groupRef.name;
  }

  /** The cache that an own write belongs in. */
  holding({ kind, metadata: { namespace } }: Stored): Cache<Stored> | undefined {
    return this.ownIn(namespace)?.caches.get(kind) ?? this.core.get(namespace)?.caches.get(kind);
  }

  stop(): void {
    for (const watches of [...this.own, ...this.core.values()]) watches.stop();
  }

  private ownIn(namespace: string): Watches | undefined {
    return this.own.find((watches) => (watches.namespace ?? namespace) === namespace);
  }
}
