/** Values by key, oldest first. Nearly every key has one, which then costs no collection. */
export class PlayerIndex<Value> {
  private readonly newestByKey = new Map<string, Value>();
  private readonly olderByKey = new Map<string, Value[]>();

  get size(): number {
    return this.newestByKey.size;
  }

  newest(key: string): Value | undefined {
    return this.newestByKey.get(key);
  }

  all(key: string): Value[] {
    const newest = this.newestByKey.get(key);
    return newest ? [...(this.olderByKey.get(key) ?? []), newest] : [];
  }

  hasSeveral(key: string): boolean {
    return this.olderByKey.has(key);
  }

  /** The values of each key that has more than one. */
  several(): Value[][] {
    return Array.from(this.olderByKey.keys(), (key) => this.all(key));
  }

  /** The newest of each key. */
  values(): Iterable<Value> {
    return this.newestByKey.values();
  }

  /** Returns the value that was the newest until now. */
  add(key: string, value: Value): Value | undefined {
    const older = this.newestByKey.get(key);
    if (older) this.olderByKey.set(key, this.all(key));
    this.newestByKey.set(key, value);
    return older;
  }

  /** The key must hold the value. */
  delete(key: string, value: Value): void {
    if (!this.olderByKey.has(key)) return void this.newestByKey.delete(key);
    const rest = this.all(key).filter((other) => other !== value);
    const newest = rest.pop();
    if (newest) this.newestByKey.set(key, newest);
    if (rest.length > 0) this.olderByKey.set(key, rest);
    else this.olderByKey.delete(key);
  }
}
