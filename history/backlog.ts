import { deserialize, serialize } from "node:v8";
import type { Batch, Row } from "./rows.ts";

const ROWS_PER_PACK = 100;

type Dated = Extract<Row, { atMs: number }>;

/** Rows that wait, oldest first. Packed outside the heap, they cost the garbage collector nothing. */
export class Backlog {
  private readonly packs: { bytes: Uint8Array; fromMs: number }[] = [];
  private newest: Dated[] = [];

  get length(): number {
    return this.packs.length * ROWS_PER_PACK + this.newest.length;
  }

  /** Of the oldest row. */
  get fromMs(): number | undefined {
    return this.packs[0]?.fromMs ?? this.newest[0]?.atMs;
  }

  /** Returns how many wait. */
  push(row: Dated): number {
    if (this.newest.push(row) === ROWS_PER_PACK) {
      this.packs.push({ bytes: serialize(this.newest), fromMs: (this.newest[0] ?? row).atMs });
      this.newest = [];
    }
    return this.length;
  }

  /** The oldest, and about this many at most. */
  take(most: number): { packs: Uint8Array[]; rows: Row[]; count: number } {
    const before = this.length;
    const packs = this.packs.splice(0, Math.floor(most / ROWS_PER_PACK)).map(({ bytes }) => bytes);
    const rows = this.packs.length === 0 ? this.newest.splice(0) : [];
    return { packs, rows, count: before - this.length };
  }
}

export function rowsOf({ packs = [], rows }: Batch): Row[] {
  return [...packs.flatMap((bytes) => deserialize(bytes) as Row[]), ...rows];
}
