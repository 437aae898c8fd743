import { expect, it } from "vitest";
import { judge } from "./verdict.ts";

const tally = (text: string) => {
  const [dropped, players] = text.split("/").map(Number);
  return { dropped, players };
};

it.each([
  // Dropped of those on the new release, on the old, and joining the old; crashes of each, and new pods.
  ["0/0", "0/50", "0/0", [0, 0, 1], "kept"],
  ["1/1", "0/50", "0/0", [0, 0, 1], "kept"],
  ["1/3", "0/50", "0/0", [0, 0, 1], "kept"],
  ["2/2", "0/0", "0/0", [0, 0, 1], "rejected"],
  ["2/3", "0/50", "0/0", [0, 0, 1], "kept"],
  ["3/3", "1/50", "1/4", [0, 0, 1], "rejected"],
  ["4/20", "0/20", "0/0", [0, 0, 1], "kept"],
  ["5/20", "1/20", "0/0", [0, 0, 1], "rejected"],
  ["90/1000", "0/0", "0/0", [0, 0, 9], "kept"],
  ["3/3", "30/50", "0/0", [0, 0, 1], "kept"],
  ["3/3", "4/50", "4/4", [0, 0, 1], "kept"],
  ["0/3", "0/50", "0/0", [1, 0, 1], "kept"],
  ["0/3", "0/50", "0/0", [2, 0, 1], "rejected"],
  ["0/3", "0/50", "0/0", [2, 1, 1], "kept"],
  ["0/3", "0/50", "0/0", [2, 0, 100], "kept"],
])(
  "%s against %s and %s, with crashes %j, is %s",
  (fresh, old, joins, [ofNew, ofOld, freshPods], verdict) => {
    const crashes = { fresh: ofNew, old: ofOld, freshPods };
    const record = {
      fresh: tally(fresh),
      banned: 0,
      old: tally(old),
      oldJoins: tally(joins),
      crashes,
    };
    expect(judge(record) ? "rejected" : "kept").toBe(verdict);
  },
);

it("takes three bans to reject a release, and not two", () => {
  const rest = {
    old: tally("0/9"),
    oldJoins: tally("0/0"),
    crashes: { fresh: 0, old: 0, freshPods: 1 },
  };
  expect(judge({ ...rest, fresh: tally("2/2"), banned: 2 })).toBeUndefined();
  expect(judge({ ...rest, fresh: tally("3/3"), banned: 3 })).toContain("dropped 3 of 3 players");
});
