import { padEnd, paint, type Screen, separated, span, type Text, widest, wrap } from "./text.ts";

export type Cell = Text | number | null | undefined;

export interface Table {
  header: string[];
  rows: Cell[][];
  /** The columns to leave out of a narrow terminal, the least useful first. */
  expendable?: string[];
}

interface Column {
  name: string;
  cells: Text[];
  width: number;
}

/** Where it is too wide it closes up, then sheds columns, and at last becomes a list. */
export function layOutTable({ header, rows, expendable = [] }: Table, screen: Screen): string[] {
  const columns = header.map((name, index): Column => {
    const cells = rows.map((row) => textOf(row[index]));
    return { name, cells, width: widest([name, ...cells]) };
  });
  const fits = (shown: Column[], gap: number) =>
    shown.reduce((sum, { width }) => sum + width + gap, -gap) <= screen.columns;

  if (fits(columns, 3)) return grid(columns, 3, screen);
  for (let count = 0; count <= expendable.length; count++) {
    const hidden = expendable.slice(0, count);
    const shown = columns.filter(({ name }) => !hidden.includes(name));
    if (!fits(shown, 2)) continue;
    const note = count > 0 ? wrap(span(`no room for ${hidden.join(", ")}`, "dim"), screen) : [];
    return [...grid(shown, 2, screen), ...note];
  }
  return rows.flatMap((_, row) => entry(columns, row, screen));
}

function textOf(cell: Cell): Text {
  if (typeof cell === "object" && cell !== null) return cell;
  return String(cell ?? "-").replaceAll("\n", " ");
}

function grid(columns: Column[], gap: number, { colour }: Screen): string[] {
  const line = (cellOf: (column: Column) => Text) =>
    paint(
      columns.map((column) => padEnd(cellOf(column), column.width + gap)),
      colour,
    ).trimEnd();
  return [
    line(({ name }) => span(name, "bold")),
    ...(columns[0]?.cells ?? []).map((_, row) => line(({ cells }) => cells[row] ?? "")),
  ];
}

function entry([title, ...others]: Column[], row: number, screen: Screen): string[] {
  const facts = others.map(({ name, cells }) => [
    span(`${name.toLowerCase()}=`, "dim"),
    cells[row] ?? "",
  ]);
  return [
    ...wrap(span(title?.cells[row] ?? "", "bold"), screen),
    ...wrap(separated(facts, " "), screen, { first: "  " }),
  ];
}
