import { describe, expect, test } from "vitest";
import { layOutTable } from "./table.ts";
import { paint, span, wrap } from "./text.ts";

const screen = (columns) => ({ columns, colour: false });

test("a span keeps its own colour, and none that its text brings", () => {
  const text = span(["Eve\x1b[2J", span("\u202e\r", undefined)], "red");
  expect(paint(text, true)).toBe("\x1b[31mEve\uFFFD[2J\uFFFD\uFFFD\x1b[39m");
  expect(paint(text, false)).toBe("Eve\uFFFD[2J\uFFFD\uFFFD");
});

test.each([
  ["beside its margin", "one two three", "- ", ["- one two", "  three"]],
  ["under its own indent", "  one two three", "", ["  one two", "  three"]],
  ["around a long word", "see /a/very/long/path", "", ["see", "/a/very/long/path"]],
])("text wraps %s", (_, text, first, lines) => {
  expect(wrap(text, screen(10), { first })).toEqual(lines);
});

describe("a table", () => {
  const table = {
    header: ["NAME", "UUID", "SERVER"],
    rows: [
      ["玩家玩", "0123456789abcdef", "hub-1"],
      ["Al", "fedcba9876543210", null],
    ],
    expendable: ["UUID"],
  };

  test("lines up wide characters", () => {
    expect(layOutTable(table, screen(Infinity))).toEqual([
      "NAME     UUID               SERVER",
      "玩家玩   0123456789abcdef   hub-1",
      "Al       fedcba9876543210   -",
    ]);
  });

  test("sheds a column that it has no room for, and says so", () => {
    expect(layOutTable(table, screen(20))).toEqual([
      "NAME    SERVER",
      "玩家玩  hub-1",
      "Al      -",
      "no room for UUID",
    ]);
  });

  test("becomes a list when that is not enough", () => {
    expect(layOutTable({ ...table, expendable: [] }, screen(24)).slice(0, 3)).toEqual([
      "玩家玩",
      "  uuid=0123456789abcdef",
      "  server=hub-1",
    ]);
  });
});
