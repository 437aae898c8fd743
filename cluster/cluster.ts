import type { Kind, Kinds } from "../model/resources/kinds.ts";
import type { Draft, Stored } from "../model/resources/meta.ts";
import type { Cancel } from "../runtime/clock.ts";

export interface Watcher<T> {
  /** Everything that exists as of a version. It comes first, and again whenever events were missed. */
  listed(items: T[], resourceVersion: string): void;
  changed(object: T): void;
  removed(object: T): void;
}

export interface WriteOptions {
  /** Refuse with Conflict if the object has changed since it was read. */
  ifUnchanged?: boolean;
}

export interface DeleteOptions extends WriteOptions {
  /** Replaces a pod's own grace period. */
  graceSeconds?: number;
}

/**
 * What Usher needs of Kubernetes, and all that the embedded store offers. A write takes the object
 * as it was read, and so names its UID: it never reaches a successor of the same name.
 */
export interface Cluster {
  get<K extends Kind>(kind: K, namespace: string, name: string): Promise<Kinds[K] | undefined>;
  /** An undefined namespace stands for all of them. */
  list<K extends Kind>(kind: K, namespace: string | undefined): Promise<Kinds[K][]>;
  watch<K extends Kind>(kind: K, namespace: string | undefined, watcher: Watcher<Kinds[K]>): Cancel;
  create<T extends Stored>(draft: Draft<T>): Promise<T>;
  /** A JSON merge patch of anything but the status. */
  patch<T extends Stored>(object: T, patch: object, options?: WriteOptions): Promise<T>;
  /** Replaces the status, if the object is unchanged. */
  setStatus<T extends Stored>(object: T, status: object): Promise<T>;
  /** Resolves to the object while finalizers or a grace period keep it, and else to undefined. */
  delete<T extends Stored>(object: T, options?: DeleteOptions): Promise<T | undefined>;
}

export type ClusterErrorReason =
  | "NotFound"
  | "AlreadyExists"
  | "Conflict"
  | "Refused"
  | "Unavailable";

export class ClusterError extends Error {
  constructor(
    readonly reason: ClusterErrorReason,
    message: string,
  ) {
    super(message);
  }
}

/** Whether a write failed only because it was decided from an outdated view. */
export function isOutdated(error: unknown): boolean {
  return (
    error instanceof ClusterError && error.reason !== "Refused" && error.reason !== "Unavailable"
  );
}

/** What a policy or a quota said, without the generated name that differs at each try. */
export function refusalOf(error: unknown): string | undefined {
  if (!(error instanceof ClusterError) || error.reason !== "Refused") return undefined;
  return error.message.replace(/^.*?"[^"]*" is (forbidden|invalid): /, "");
}
