import { availableParallelism, cpus, loadavg, machine, totalmem, type } from "node:os";
import type { Figure } from "./benchmark.ts";

const DECIMALS = { s: 2, ms: 0, µs: 1, MB: 0, "%": 0, "": 0 };

/** A figure that is not a number has missed its bound too. */
export function isMet({ measured, bound, lost }: Figure): boolean {
  return bound === undefined || (measured <= bound && !lost);
}

/** In Markdown, as docs/performance.md has it. */
export function tableOf(figures: Figure[]): string {
  const header = ["What", "Measured", "Lost", "Bound", "Verdict"];
  const rows = figures.map((figure) => {
    const { what, measured, lost = "", bound, unit } = figure;
    const amount = (value: number) =>
      `${value.toFixed(unit === "ms" && value < 10 ? 1 : DECIMALS[unit])} ${unit}`.trim();
    const verdict =
      bound === undefined ? ["", ""] : [amount(bound), isMet(figure) ? "met" : "MISSED"];
    return [what, amount(measured), String(lost), ...verdict];
  });
  const widths = header.map((_, column) =>
    Math.max(...[header, ...rows].map((row) => row[column].length)),
  );
  return [header, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}

export function describeMachine(): string {
  return [
    `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`,
    `${Math.round(totalmem() / 2 ** 30)} GiB`,
    `${type()} ${machine()}`,
    `Node ${process.versions.node}`,
    `load average ${loadavg()[0].toFixed(1)} at the start`,
  ].join(", ");
}
