/** Keys that each wait for a time. There are few at once, so the next one is searched for. */
export class Timers<Key> {
  private readonly atMs = new Map<Key, number>();

  get nextAtMs(): number {
    let nextAtMs = Infinity;
    for (const atMs of this.atMs.values()) nextAtMs = Math.min(nextAtMs, atMs);
    return nextAtMs;
  }

  has(key: Key): boolean {
    return this.atMs.has(key);
  }

  set(key: Key, atMs: number): void {
    this.atMs.set(key, atMs);
  }

  /** Whether it was waiting. */
  delete(key: Key): boolean {
    return this.atMs.delete(key);
  }

  /** In the order they were set. */
  takeDue(byMs: number): Key[] {
    const due: Key[] = [];
    for (const [key, atMs] of this.atMs) if (atMs <= byMs) due.push(key);
    for (const key of due) this.atMs.delete(key);
    return due;
  }
}
