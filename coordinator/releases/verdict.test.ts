import { expect, it } from "vitest";
import { judge } from "./verdict.ts";

const tally = (text: string) => {
  const [dropped, players] = text.split("/").map(Number);
  return { dropped, players };
};

it.each([
  // Dropped of those on the new release, on the old, and joining the old; crashes of each, and new pods.
  ["0/0", "0/50", "0/0", [0, 0, 1], "Sound"],
  ["1/1", "0/50", "0/0", [0, 0, 1], "Doubtful"],
  ["1/3", "0/50", "0/0", [0, 0, 1], "Sound"],
  ["2/2", "0/0", "0/0", [0, 0, 1], "Rejected"],
  ["2/3", "0/50", "0/0", [0, 0, 1], "Doubtful"],
  ["3/3", "1/50", "1/4", [0, 0, 1], "Rejected"],
  ["4/20", "0/20", "0/0", [0, 0, 1], "Sound"],
  ["5/20", "1/20", "0/0", [0, 0, 1], "Rejected"],
  ["90/1000", "0/0", "0/0", [0, 0, 9], "Sound"],
  ["3/3", "30/50", "0/0", [0, 0, 1], "Sound"],
  ["3/3", "4/50", "4/4", [0, 0, 1], "Sound"],
  ["0/3", "0/50", "0/0", [1, 0, 1], "Sound"],
  ["0/3", "0/50", "0/0", [2, 0, 1], "Rejected"],
  ["0/3", "0/50", "0/0", [2, 1, 1], "Sound"],
  ["0/3", "0/50", "0/0", [2, 0, 100], "Sound"],
])(
  "%s against %s and %s, with crashes %j, is %s",
  (fresh, old, joins, [ofNew, ofOld, freshPods], verdict) => {
    const crashes = { fresh: ofNew, old: ofOld, freshPods };
    expect(
      judge({ fresh: tally(fresh), old: tally(old), oldJoins: tally(joins), crashes }).is,
    ).toBe(verdict);
  },
);
