import { type Counts, sum } from "./counts.ts";
import type { Outcome } from "./layer.ts";

// A CI service may keep only the end of the output, so the whole summary is about a hundred lines.
const FAILURE_LINES = 80;
const MOST_NAMED = 20;
const MOST_LINES_EACH = 16;
const LINE_CHARS = 300;

export function totalOf(outcomes: Outcome[]): Counts {
  return sum(outcomes.flatMap((outcome) => ("counts" in outcome ? [outcome.counts] : [])));
}

/** A line for each layer, then the failures, and last of all the total on a line of its own. */
export function summarize(outcomes: Outcome[]): string {
  const width = Math.max(...outcomes.map(({ name }) => name.length));
  const lines = outcomes.map((outcome) => `${outcome.name.padEnd(width)}  ${describe(outcome)}`);
  const { passed, failures } = totalOf(outcomes);
  const total = `${passed} passed, ${failures.length} failed`;
  return [...lines, ...listFailures(outcomes), "", total].join("\n");
}

function listFailures(outcomes: Outcome[]): string[] {
  const failures = outcomes.flatMap((outcome) =>
    totalOf([outcome]).failures.map((failure) => ({ ...failure, layer: outcome.name })),
  );
  const named = failures.slice(0, MOST_NAMED);
  const linesEach = Math.min(MOST_LINES_EACH, Math.floor(FAILURE_LINES / named.length) - 2);
  const unnamed = failures.length - named.length;
  return [
    ...named.flatMap(({ layer, name, error }) => [
      "",
      `FAILED ${layer}: ${name}`,
      ...error
        .split("\n")
        .filter((line) => line.trim())
        .slice(0, linesEach)
        .map((line) => `  ${line.slice(0, LINE_CHARS)}`),
    ]),
    ...(unnamed > 0 ? ["", `and ${unnamed} more, which are shown above`] : []),
  ];
}

function describe(outcome: Outcome): string {
  if ("notRun" in outcome) return `NOT RUN  ${outcome.notRun}`;
  const { passed, failures, skipped } = outcome.counts;
  const failed = failures.length;
  const columns = [
    (failed > 0 ? "FAILED" : "ok").padEnd(7),
    `${(outcome.durationMs / 1000).toFixed(1)} s`.padStart(7),
    `${String(passed).padStart(4)} of ${passed + failed}`,
    ...(skipped > 0 ? [`and ${skipped} skipped`] : []),
  ];
  return columns.join("  ");
}
