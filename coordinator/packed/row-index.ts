import { randomInt } from "node:crypto";
import { withRoomFor } from "./rows.ts";

/** Unknown outside this process, so that nobody can choose names that share a key. */
const SEEDS = [randomInt(2 ** 31), randomInt(2 ** 31)] as const;
const END = -1;

/** A number above zero that stands for a text. Two texts share one about once in 2⁵² pairs. */
export function keyOf(text: string): number {
  let [low, high] = SEEDS;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0x85ebca77);
    high ^= high >>> 13;
  }
  return 1 + (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** Finds rows by key, outside the heap. A row has at most one key, and a key any number of rows. */
export class RowIndex {
  size = 0;
  /** By the low bits of a key: the newest row of a chain. */
  private buckets = new Int32Array(16).fill(END);
  /** For each row: its key or 0, and the next row of its chain. */
  private links = new Float64Array(32);

  newest(key: number): number | undefined {
    return this.firstWith(key, this.buckets[this.bucketOf(key)] ?? END);
  }

  /** The row that was given the same key before this one. */
  older(row: number): number | undefined {
    return this.firstWith(this.keyAt(row), this.nextOf(row));
  }

  /** The visitor may delete the row that it is given. */
  forEach(visit: (row: number) => void): void {
    for (let row = 0; row < this.links.length / 2; row++) if (this.keyAt(row)) visit(row);
  }

  add(key: number, row: number): void {
    if (this.size++ === this.buckets.length) this.grow();
    this.links = withRoomFor(2 * row, this.links, (length) => new Float64Array(length));
    this.links[2 * row] = key;
    this.link(row);
  }

  /** The row must have a key. */
  delete(row: number): void {
    const bucket = this.bucketOf(this.keyAt(row));
    let before = this.buckets[bucket] ?? END;
    if (before === row) {
      this.buckets[bucket] = this.nextOf(row);
    } else {
      while (before !== END && this.nextOf(before) !== row) before = this.nextOf(before);
      this.links[2 * before + 1] = this.nextOf(row);
    }
    this.links[2 * row] = 0;
    this.size--;
  }

  private firstWith(key: number, from: number): number | undefined {
    for (let row = from; row !== END; row = this.nextOf(row))
      if (this.keyAt(row) === key) return row;
    return undefined;
  }

  private link(row: number): void {
    const bucket = this.bucketOf(this.keyAt(row));
    this.links[2 * row + 1] = this.buckets[bucket] ?? END;
    this.buckets[bucket] = row;
  }

  private grow(): void {
    const { buckets } = this;
    this.buckets = new Int32Array(2 * buckets.length).fill(END);
    const chain: number[] = [];
    for (const newest of buckets) {
      for (let row = newest; row !== END; row = this.nextOf(row)) chain.push(row);
      for (let row = chain.pop(); row !== undefined; row = chain.pop()) this.link(row);
    }
  }

  private bucketOf(key: number): number {
    return key & (this.buckets.length - 1);
  }

  private keyAt(row: number): number {
    return this.links[2 * row] ?? 0;
  }

  private nextOf(row: number): number {
    return (this.links[2 * row + 1] ?? END) | 0;
  }
}

/** Knows which texts it has been given, and keeps none of them. */
export class SeenTexts {
  private readonly index = new RowIndex();

  get size(): number {
    return this.index.size;
  }

  /** Returns whether it is new. */
  add(text: string): boolean {
    const key = keyOf(text);
    const isNew = this.index.newest(key) === undefined;
    if (isNew) this.index.add(key, this.size);
    return isNew;
  }
}
