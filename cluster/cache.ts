import type { Stored } from "../model/resources/meta.ts";
import type { Watcher } from "./cluster.ts";

const NONE: ReadonlyMap<string, never> = new Map<string, never>();

/** With no namespace, anything may have changed. `edit` is set if one object has a new version. */
export type OnChange<T> = (namespace: string | undefined, edit?: { before: T; after: T }) => void;

function versionOf(object: Stored): number {
  return Number(object.metadata.resourceVersion);
}

/**
 * The objects of one kind as a watch shows them, with this process's own writes laid over them. A
 * decision that did not see the last one's writes would make the same server twice.
 */
export class Cache<T extends Stored> implements Watcher<T> {
  synced = false;
  private readonly objects = new Map<string, Map<string, T>>();
  /** UIDs that this process has deleted, until the watch says so too. */
  private readonly deletedUids = new Set<string>();
  private watchedVersion = 0;

  constructor(private readonly onChange: OnChange<T>) {}

  /** By name. */
  in(namespace: string): ReadonlyMap<string, T> {
    return this.objects.get(namespace) ?? NONE;
  }

  namespaces(): Iterable<string> {
    return this.objects.keys();
  }

  listed(items: T[], resourceVersion: string): void {
    this.watchedVersion = Number(resourceVersion);
    const listedUids = new Set(items.map(({ metadata }) => metadata.uid));
    for (const byName of this.objects.values()) {
      for (const object of byName.values()) {
        if (!listedUids.has(object.metadata.uid) && versionOf(object) <= this.watchedVersion)
          this.drop(object);
      }
    }
    for (const uid of this.deletedUids) if (!listedUids.has(uid)) this.deletedUids.delete(uid);
    for (const item of items) this.keep(item);
    this.synced = true;
    this.onChange(undefined);
  }

  changed(object: T): void {
    this.watchedVersion = versionOf(object);
    this.take(object);
  }

  removed(object: T): void {
    this.watchedVersion = versionOf(object);
    this.deletedUids.delete(object.metadata.uid);
    if (this.drop(object)) this.onChange(object.metadata.namespace);
  }

  /** The result of an own write. If the watch is already past it, the watch knows better. */
  wrote(object: T): void {
    if (versionOf(object) > this.watchedVersion) this.take(object);
  }

  /** An own delete that left nothing behind. */
  deleted(object: T): void {
    if (!this.drop(object)) return;
    this.deletedUids.add(object.metadata.uid);
    this.onChange(object.metadata.namespace);
  }

  private take(after: T): void {
    const { namespace, name } = after.metadata;
    const before = this.in(namespace).get(name);
    if (this.keep(after)) this.onChange(namespace, before && { before, after });
  }

  private keep(object: T): boolean {
    const { namespace, name, uid } = object.metadata;
    const known = this.in(namespace).get(name);
    if (this.deletedUids.has(uid) || (known && versionOf(known) >= versionOf(object))) return false;
    const byName = this.objects.get(namespace) ?? new Map<string, T>();
    this.objects.set(namespace, byName.set(name, object));
    return true;
  }

  private drop({ metadata: { namespace, name, uid } }: T): boolean {
    const byName = this.objects.get(namespace);
    if (byName?.get(name)?.metadata.uid !== uid) return false;
    byName.delete(name);
    if (byName.size === 0) this.objects.delete(namespace);
    return true;
  }
}
