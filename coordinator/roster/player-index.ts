import { keyOf, RowIndex } from "../packed/row-index.ts";

/** Rows by a text that each of them holds, oldest first. Nearly every text has one row. */
export class PlayerIndex {
  /** How many different texts it has. */
  size = 0;
  private readonly index = new RowIndex();
  private readonly shared = new Set<string>();

  constructor(private readonly textOf: (row: number) => string) {}

  all(text: string): number[] {
    const rows: number[] = [];
    for (let row = this.index.newest(keyOf(text)); row !== undefined; row = this.index.older(row))
      if (this.textOf(row) === text) rows.unshift(row);
    return rows;
  }

  hasSeveral(text: string): boolean {
    return this.shared.size > 0 && this.shared.has(text);
  }

  /** The rows of each text that has more than one. */
  several(): number[][] {
    return Array.from(this.shared, (text) => this.all(text));
  }

  /** Returns the row that was the newest until now. */
  add(text: string, row: number): number | undefined {
    const key = keyOf(text);
    const older = this.index.newest(key) === undefined ? undefined : this.all(text).at(-1);
    if (older === undefined) this.size++;
    else this.shared.add(text);
    this.index.add(key, row);
    return older;
  }

  /** The row must have been added with that text. */
  delete(text: string, row: number): void {
    this.index.delete(row);
    if (!this.hasSeveral(text)) this.size--;
    else if (this.all(text).length === 1) this.shared.delete(text);
  }
}
