const NONE: ReadonlySet<never> = new Set();

/** Sets of values by key, in the order they were added. A key goes when its last value does. */
export class MultiMap<Key, Value> {
  private readonly sets = new Map<Key, Set<Value>>();

  static of<Key, Value>(
    values: Iterable<Value>,
    keyOf: (value: Value) => Key,
  ): MultiMap<Key, Value> {
    const map = new MultiMap<Key, Value>();
    for (const value of values) map.add(keyOf(value), value);
    return map;
  }

  get size(): number {
    return this.sets.size;
  }

  get(key: Key): ReadonlySet<Value> {
    return this.sets.get(key) ?? NONE;
  }

  add(key: Key, value: Value): void {
    const set = this.sets.get(key);
    if (set) set.add(value);
    else this.sets.set(key, new Set([value]));
  }

  delete(key: Key, value: Value): void {
    const set = this.sets.get(key);
    set?.delete(value);
    if (set?.size === 0) this.sets.delete(key);
  }

  keys(): Iterable<Key> {
    return this.sets.keys();
  }
}
