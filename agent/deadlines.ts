/** Keys that each hold until a time. When it is full, the oldest makes room. */
export class Deadlines {
  /** In the order they were set, which is nearly the order in which they end. */
  private readonly endsAtMs = new Map<string, number>();

  constructor(private readonly capacity: number) {}

  set(key: string, endMs: number): void {
    this.endsAtMs.delete(key);
    this.endsAtMs.set(key, endMs);
    if (this.endsAtMs.size <= this.capacity) return;
    const [oldest = key] = this.endsAtMs.keys();
    this.endsAtMs.delete(oldest);
  }

  holds(key: string, atMs: number): boolean {
    return atMs < (this.endsAtMs.get(key) ?? -Infinity);
  }

  delete(key: string): void {
    this.endsAtMs.delete(key);
  }

  forgetEndedBy(atMs: number): void {
    for (const [key, endMs] of this.endsAtMs) {
      if (atMs < endMs) return;
      this.endsAtMs.delete(key);
    }
  }
}
