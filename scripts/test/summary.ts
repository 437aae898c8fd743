import { type Counts, sum } from "./counts.ts";
import type { Outcome } from "./layer.ts";

export function totalOf(outcomes: Outcome[]): Counts {
  return sum(outcomes.flatMap((outcome) => ("counts" in outcome ? [outcome.counts] : [])));
}

/** A line for each layer, and last of all the total on a line of its own. */
export function summarize(outcomes: Outcome[]): string {
  const width = Math.max(...outcomes.map(({ name }) => name.length));
  const lines = outcomes.map((outcome) => `${outcome.name.padEnd(width)}  ${describe(outcome)}`);
  const { passed, failed } = totalOf(outcomes);
  return [...lines, "", `${passed} passed, ${failed} failed`].join("\n");
}

function describe(outcome: Outcome): string {
  if ("notRun" in outcome) return `NOT RUN  ${outcome.notRun}`;
  const { passed, failed, skipped } = outcome.counts;
  const columns = [
    (failed > 0 ? "FAILED" : "ok").padEnd(7),
    `${(outcome.durationMs / 1000).toFixed(1)} s`.padStart(7),
    `${String(passed).padStart(4)} of ${passed + failed}`,
    ...(skipped > 0 ? [`and ${skipped} skipped`] : []),
  ];
  return columns.join("  ");
}
