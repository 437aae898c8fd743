import { expect, test } from "vitest";
import { MAX_KEPT_DAYS, MAX_KEPT_PODS } from "../../model/limits.ts";
import { expiredOf, lastGoodOf, type PodNote, replacedBy } from "./succession.ts";

const DAY_MS = 86_400_000;

/** "a v1 leaving@3 1-5 <b": the proxy a of spec v1 ran from 1 to 5, left at 3, and had replaced b. */
function noteOf(line: string, more: Partial<PodNote> = {}): PodNote {
  const [name, spec, last, span, replaces] = line.split(" ");
  const [state, left] = last.split("@");
  const [startedAtMs, endedAtMs] = span.split("-").map(Number);
  const note = { name, spec, state, startedAtMs, endedAtMs, replaces: replaces?.slice(1) };
  return {
    role: "proxy",
    group: "edge",
    ...note,
    leftAtMs: Number(left) || undefined,
    ...more,
  } as PodNote;
}

test.each<[string, string[], string]>([
  ["the first", [], "nothing"],
  ["a roll", ["a v1 serving 1"], "replaces a"],
  ["a roll of two", ["a v1 serving 1", "b v1 serving 2", "c v2 starting 3 <a"], "replaces b"],
  ["a roll whose first try failed", ["a v1 serving 1", "b v2 starting 2-3 <a"], "replaces a"],
  ["a roll over an unfinished one", ["a v0 leaving 1", "b v1 serving 2 <a"], "replaces b"],
  ["a roll over one that never served", ["a v0 serving 1", "b v1 starting 2 <a"], "replaces a"],
  ["a roll taken back", ["a v2 leaving 1", "b v3 serving 2 <a"], "replaces b"],
  ["a roll to more replicas", ["a v1 serving 1", "b v2 starting 2 <a"], "copies a"],
  ["more replicas", ["a v2 serving 2", "b v2 serving 1"], "copies b"],
  ["more replicas after fewer", ["a v2 serving 1", "b v2 leaving 2-3"], "copies a"],
  ["a crash beside a sibling", ["a v2 serving 1", "b v2 serving 2-3"], "replaces b"],
  ["a crash of long ago", ["a v2 serving 1-2", "b v2 serving 3 <a"], "copies b"],
  ["a bad release that crashed", ["a v2 serving 1", "b v3 serving 2-3 <a"], "copies a"],
  ["a retirement", ["a v2 serving 1", "b v2 leaving 2"], "replaces b"],
  ["a restart with a new spec", ["a v1 serving 1-2"], "replaces a"],
  ["a second restart", ["a v2 serving 1-2", "b v2 serving 3-4 <a"], "replaces b"],
  [
    "a restart of two",
    ["a v2 serving 1-5", "b v2 serving 2-5", "c v2 starting 6 <a"],
    "replaces b",
  ],
  ["a restart in a drain", ["a v1 leaving 1-9", "b v2 serving 2-8 <a"], "replaces b"],
  ["a restart after failed starts", ["a v2 serving 1-2", "b v2 starting 3-4 <a"], "replaces a"],
  ["a group made again", ["a v1 leaving 1-3", "b v2 leaving 2-4 <a"], "copies b"],
  ["a group deleted in a drain", ["a v1 leaving@3 1-9", "b v2 leaving@4 2-5 <a"], "copies b"],
  ["a group deleted after a bad roll", ["a v1 leaving@8 1-9", "b v2 leaving@4 2-5 <a"], "copies a"],
])("a new proxy of v2, in %s", (_, lines, outcome) => {
  const strangers = [noteOf("x v1 serving 0", { group: "staff" })];
  const notes = [...strangers, ...lines.map((line) => noteOf(line))];
  const replaced = replacedBy(noteOf("new v2 starting 10"), notes);
  const copied = lastGoodOf("edge", notes);
  expect(
    replaced ? `replaces ${replaced.name}` : copied ? `copies ${copied.name}` : "nothing",
  ).toBe(outcome);
});

const server = (line: string, bytes = 0) => noteOf(line, { role: "server", group: "hub", bytes });
const proxy = (line: string, bytes = 0) => noteOf(line, { bytes });
const WEEK_MS = MAX_KEPT_DAYS * DAY_MS;

test.each<[string, PodNote[], number, string[]]>([
  ["age", [server("a v1 serving 0-1"), server("b v1 serving 0-2")], WEEK_MS + 2, ["a"]],
  ["size, the oldest", [server("a v1 serving 0-1", 60), server("b v1 serving 0-2", 60)], 9, ["a"]],
  [
    "size, only the giant",
    [server("a v1 serving 0-1", 9), server("b v1 serving 0-2", 101)],
    9,
    ["b"],
  ],
  [
    "size, a failed start and a server before a proxy",
    [
      proxy("a v1 leaving 0-1", 60),
      server("b v1 serving 0-2", 60),
      proxy("c v2 starting 0-3", 60),
      proxy("d v2 serving 0"),
    ],
    9,
    ["b", "c"],
  ],
  ["nothing that runs", [server("a v1 serving 0", 999)], 9 * WEEK_MS, []],
  [
    "never the proxies whose heirs have yet to come",
    [proxy("a v1 leaving 0-1"), proxy("b v1 serving 0-2", 999), proxy("c v1 serving 0-2", 999)],
    9 * WEEK_MS,
    ["a"],
  ],
  [
    "the proxy of a deleted group",
    [noteOf("a v1 serving 0-1", { group: "gone" })],
    9 * WEEK_MS,
    ["a"],
  ],
  [
    "number",
    Array.from({ length: MAX_KEPT_PODS + 1 }, (_, n) => server(`s${n} v1 serving 0-${n}`)),
    DAY_MS,
    ["s0"],
  ],
])("kept pods expire: %s", (_, notes, nowMs, names) => {
  const expired = expiredOf(notes, { proxyGroups: ["edge"], roomBytes: 100, nowMs });
  expect(expired.map(({ name }) => name)).toEqual(names);
});
