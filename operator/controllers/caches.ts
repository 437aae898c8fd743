import { Cache } from "../../cluster/cache.ts";
import type { Cluster } from "../../cluster/cluster.ts";
import type { Kinds } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { Snapshot } from "../decide/snapshot.ts";

const OWN_KINDS = ["Network", "ProxyGroup", "ServerGroup", "Server"] as const;
/** Watched only in namespaces that hold one of Usher's own kinds. */
const CORE_KINDS = ["Pod", "ConfigMap", "Secret"] as const;

type CacheSet<K extends keyof Kinds> = { [Kind in K]: Cache<Kinds[Kind]> };

interface Watched<K extends keyof Kinds> {
  caches: CacheSet<K>;
  synced(): boolean;
  stop: Cancel;
}

/** All that the operator watches. */
export class Caches {
  private readonly own: Watched<(typeof OWN_KINDS)[number]>;
  private readonly core = new Map<string, Watched<(typeof CORE_KINDS)[number]>>();

  constructor(
    private readonly cluster: Cluster,
    private readonly onChange: (namespace: string | undefined) => void,
  ) {
    this.own = this.watch(OWN_KINDS, undefined);
  }

  /** Starts and stops watches as networks come and go. Returns the namespaces that have one. */
  follow(): string[] | undefined {
    if (!this.own.synced()) return undefined;
    const namespaces = new Set(
      OWN_KINDS.flatMap((kind) => [...this.own.caches[kind].namespaces()]),
    );
    for (const [namespace, watched] of this.core) {
      if (namespaces.has(namespace)) continue;
      watched.stop();
      this.core.delete(namespace);
    }
    for (const namespace of namespaces) {
      if (!this.core.has(namespace)) this.core.set(namespace, this.watch(CORE_KINDS, namespace));
    }
    return [...namespaces].toSorted();
  }

  namespaces(): Iterable<string> {
    return this.core.keys();
  }

  /** Undefined until everything in the namespace has been listed. */
  read(namespace: string): Omit<Snapshot, "seen" | "lastCounts" | "departingNodes"> | undefined {
    const core = this.core.get(namespace);
    if (!core?.synced()) return undefined;
    const { Network, ProxyGroup, ServerGroup, Server } = this.own.caches;
    return {
      namespace,
      networks: [...Network.in(namespace).values()],
      proxyGroups: [...ProxyGroup.in(namespace).values()],
      serverGroups: [...ServerGroup.in(namespace).values()],
      servers: [...Server.in(namespace).values()],
      pods: core.caches.Pod.in(namespace),
      configMaps: core.caches.ConfigMap.in(namespace),
      secrets: core.caches.Secret.in(namespace),
    };
  }

  /** The cache that an own write belongs in. */
  holding({ kind, metadata }: Stored): Cache<Stored> | undefined {
    const all: Record<string, Cache<Stored>> = {
      ...this.own.caches,
      ...this.core.get(metadata.namespace)?.caches,
    };
    return all[kind];
  }

  stop(): void {
    for (const watched of [this.own, ...this.core.values()]) watched.stop();
  }

  private watch<K extends keyof Kinds>(
    kinds: readonly K[],
    namespace: string | undefined,
  ): Watched<K> {
    const watches = kinds.map((kind) => {
      const cache = new Cache<Kinds[K]>((changed) => this.onChange(changed ?? namespace));
      return { kind, cache, cancel: this.cluster.watch(kind, namespace, cache) };
    });
    return {
      caches: Object.fromEntries(watches.map(({ kind, cache }) => [kind, cache])) as CacheSet<K>,
      synced: () => watches.every(({ cache }) => cache.synced),
      stop: () => watches.forEach(({ cancel }) => cancel()),
    };
  }
}
