import type { Readable } from "node:stream";
import pLimit from "p-limit";
import { isMapping, type Mapping } from "../../model/merge.ts";
import type { Pod } from "../../model/resources/core.ts";
import type { Kind, Kinds } from "../../model/resources/kinds.ts";
import { type Draft, isDeleted, type Stored, timeOf } from "../../model/resources/meta.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import {
  type Cluster,
  ClusterError,
  type DeleteOptions,
  type Watcher,
  type WriteOptions,
} from "../cluster.ts";
import type { ApiClient, Call } from "./api-client.ts";
import { Collection, type Selector } from "./collection.ts";
import { Watch } from "./watch.ts";

/**
 * Clears the record of who wrote which field, after which the API server stops keeping it. That is
 * much of what a write costs it, and nobody applies a manifest to a Server.
 */
const UNTRACKED = { managedFields: [{}] };

/**
 * A new leader needs several connections for each namespace. With all their TLS handshakes at once,
 * a process that is short of CPU would miss its Lease, and so would the next leader.
 */
export const CONNECTING_AT_ONCE = 8;

const LOG = { bytes: 64 * 1024, deadlineMs: 1_500 };

/** A cluster that is Kubernetes. */
export class KubernetesCluster implements Cluster {
  private readonly listing = pLimit(CONNECTING_AT_ONCE);

  constructor(
    readonly api: ApiClient,
    private readonly runtime: Runtime,
  ) {}

  get<K extends Kind>(kind: K, namespace: string, name: string): Promise<Kinds[K] | undefined> {
    const collection = new Collection<Kinds[K]>(this.api, kind, namespace);
    return send(collection, { method: "GET", path: collection.pathOf(name) }).catch(unlessMissing);
  }

  async list<K extends Kind>(
    kind: K,
    namespace: string | undefined,
    selector?: Selector,
  ): Promise<Kinds[K][]> {
    return (await new Collection<Kinds[K]>(this.api, kind, namespace, selector).list()).items;
  }

  watch<K extends Kind>(
    kind: K,
    namespace: string | undefined,
    watcher: Watcher<Kinds[K]>,
    selector?: Selector,
  ): Cancel {
    const collection = new Collection<Kinds[K]>(this.api, kind, namespace, selector);
    const watch = new Watch(collection, watcher, this.runtime, this.listing);
    return () => watch.stop();
  }

  /** Needs only a role that names the object. Undefined means that there is no such object. */
  watchOne<K extends Kind>(
    kind: K,
    namespace: string,
    name: string,
    show: (object: Kinds[K] | undefined) => void,
  ): Cancel {
    return this.watch(
      kind,
      namespace,
      { listed: ([object]) => show(object), changed: show, removed: () => show(undefined) },
      { fieldSelector: `metadata.name=${name}` },
    );
  }

  create<T extends Stored>(draft: Draft<T>): Promise<T> {
    const collection = this.holding<T>(draft);
    return send(collection, { method: "POST", path: collection.pathWith(), body: draft });
  }

  patch<T extends Stored>(object: T, patch: object, options?: WriteOptions): Promise<T> {
    const collection = this.holding<T>(object);
    const { metadata, status: _ignored, ...rest } = patch as Mapping;
    return send(collection, {
      method: "PATCH",
      path: collection.pathOf(object.metadata.name),
      body: {
        ...rest,
        metadata: {
          ...(isMapping(metadata) && metadata),
          ...(object.kind === "Server" && UNTRACKED),
          ...preconditions(object, options),
        },
      },
    });
  }

  setStatus<T extends Stored>(object: T, status: object): Promise<T> {
    const collection = this.holding<T>(object);
    const path = `${collection.pathOf(object.metadata.name)}/status`;
    return send(collection, { method: "PUT", path, body: { ...object, status } });
  }

  async delete<T extends Stored>(object: T, options?: DeleteOptions): Promise<T | undefined> {
    const collection = this.holding<T>(object);
    const last = await send(collection, {
      method: "DELETE",
      path: collection.pathOf(object.metadata.name),
      body: {
        preconditions: preconditions(object, options),
        gracePeriodSeconds: options?.graceSeconds,
        propagationPolicy: "Background",
      },
    });
    // For an object that is gone, some kinds answer with a Status and others with its last state.
    const { finalizers = [], deletionGracePeriodSeconds } = last.metadata;
    return isDeleted(last) && (finalizers.length > 0 || deletionGracePeriodSeconds)
      ? last
      : undefined;
  }

  /** The last lines that a pod's first container has written. */
  async readLog(pod: Pod, lines: number): Promise<string> {
    const path = this.logPath(pod, { tailLines: String(lines), limitBytes: String(LOG.bytes) });
    const { status, text } = await this.api.relay({
      method: "GET",
      path,
      deadlineMs: LOG.deadlineMs,
    });
    return status === 200 ? text : "";
  }

  /** Each line begins with its time. */
  openLog(pod: Pod, sinceMs: number, follow: boolean, signal: AbortSignal): Promise<Readable> {
    const query = { timestamps: "true", follow: String(follow), sinceTime: timeOf(sinceMs) };
    return this.api.open({ method: "GET", path: this.logPath(pod, query), signal });
  }

  private logPath({ metadata, spec }: Pod, query: Record<string, string>): string {
    const all = new URLSearchParams({ container: spec.containers[0]?.name ?? "", ...query });
    return `${new Collection(this.api, "Pod", metadata.namespace).pathOf(metadata.name)}/log?${all.toString()}`;
  }

  private holding<T extends Stored>({ kind, metadata }: Draft<Stored>): Collection<T> {
    return new Collection(this.api, kind as Kind, metadata.namespace);
  }
}

/** For a read's `catch`: an object that does not exist is an answer, and no failure. */
export function unlessMissing(error: unknown): undefined {
  if (error instanceof ClusterError && error.reason === "NotFound") return undefined;
  throw error;
}

async function send<T extends Stored>(collection: Collection<T>, call: Call): Promise<T> {
  return collection.shape(await collection.api.call<T>(call));
}

function preconditions({ metadata: { uid, resourceVersion } }: Stored, options?: WriteOptions) {
  return options?.ifUnchanged ? { uid, resourceVersion } : { uid };
}
