// Rows outside the heap. The garbage collector would take 300 ms to mark an object for each of
// 250,000 players, and every switch would wait behind it.

const FIRST_ROWS = 16;
/** Room for an IPv6 address, a UUID, a name and a server's name. */
const TEXT_BYTES = 128;

/** An array that has room for this index, and what the given one holds. */
export function withRoomFor<Cells extends Float64Array | Int32Array | Uint8Array>(
  index: number,
  cells: Cells,
  make: (length: number) => Cells,
): Cells {
  if (index < cells.length) return cells;
  let length = Math.max(cells.length, FIRST_ROWS);
  while (length <= index) length *= 2;
  const longer = make(length);
  longer.set(cells);
  return longer;
}

/** Rows of numbers. A row is known by its own number, which a later row gets once it is deleted. */
export class Rows {
  size = 0;
  private cells: Float64Array;
  private readonly free: number[] = [];

  constructor(private readonly columns: number) {
    this.cells = new Float64Array(FIRST_ROWS * columns);
  }

  /** It holds zeros. */
  add(): number {
    const row = this.free.pop() ?? this.size;
    const end = (row + 1) * this.columns;
    this.size++;
    this.cells = withRoomFor(end - 1, this.cells, (length) => new Float64Array(length));
    for (let cell = end - this.columns; cell < end; cell++) this.cells[cell] = 0;
    return row;
  }

  delete(row: number): void {
    this.size--;
    this.free.push(row);
  }

  get(row: number, column: number): number {
    return this.cells[row * this.columns + column] ?? 0;
  }

  set(row: number, column: number, value: number): void {
    this.cells[row * this.columns + column] = value;
  }
}

/** A few short texts for each row. Those that do not fit are kept on the heap. */
export class RowTexts {
  /** For each row: how many bytes its texts take, the length of each, and then the texts. */
  private bytes = Buffer.alloc(FIRST_ROWS * TEXT_BYTES);
  private readonly long = new Map<number, string[]>();

  constructor(private readonly count: number) {}

  get(row: number): string[] {
    const { bytes, count } = this;
    const long = this.long.get(row);
    if (long) return long;
    const head = row * TEXT_BYTES;
    const start = head + 1 + count;
    const joined = bytes.toString(undefined, start, start + (bytes[head] ?? 0));
    const texts: string[] = [];
    for (let nth = 1, at = 0; nth <= count; nth++)
      texts.push(joined.slice(at, (at += bytes[head + nth] ?? 0)));
    return texts;
  }

  set(row: number, texts: string[]): void {
    const head = row * TEXT_BYTES;
    const room = TEXT_BYTES - 1 - this.count;
    const joined = texts.join("");
    if (Buffer.byteLength(joined) > room) return void this.long.set(row, texts);
    this.long.delete(row);
    const bytes = (this.bytes = withRoomFor(head, this.bytes, (length) => Buffer.alloc(length)));
    bytes[head] = bytes.write(joined, head + 1 + this.count);
    texts.forEach(({ length }, nth) => (bytes[head + 1 + nth] = length));
  }

  delete(row: number): void {
    this.long.delete(row);
  }
}
