import { styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];

/** Names and messages come from players and manifests, and must not be able to drive a terminal. */
export function plain(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\uFFFD");
}

export function print(line: string, style?: Style): void {
  write(process.stdout, line, style);
}

export function complain(line: string, style?: Style): void {
  write(process.stderr, line, style);
}

export function warn(line: string): void {
  complain(`warning: ${line}`, "yellow");
}

function write(stream: NodeJS.WriteStream, line: string, style: Style | undefined): void {
  const coloured = style && stream.isTTY && stream.hasColors();
  stream.write(
    `${coloured ? styleText(style, plain(line), { validateStream: false }) : plain(line)}\n`,
  );
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, undefined, 2)}\n`);
}

export type Cell = string | number | null | undefined;

export function printTable(header: string[], rows: Cell[][]): void {
  const lines = [header, ...rows].map((row) =>
    row.map((cell) => String(cell ?? "-").replaceAll("\n", " ")),
  );
  const widths = header.map((_, column) =>
    lines.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  for (const row of lines)
    print(
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("   ")
        .trimEnd(),
    );
}

export function age(since: string): string {
  const seconds = Math.max(0, (Date.now() - Date.parse(since)) / 1000);
  if (seconds < 120) return `${Math.floor(seconds)}s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)}m`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}
