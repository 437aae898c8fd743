import { expect, test } from "vitest";
import { merge, sameJson } from "./merge.ts";

test.each([
  ["mappings merge", { a: { b: 1 } }, { a: { c: 2 } }, { a: { b: 1, c: 2 } }],
  ["null removes", { a: 1, b: 2 }, { a: null }, { b: 2 }],
  ["null removes inside what is new", {}, { a: { b: null } }, { a: {} }],
  ["a list is replaced", { a: [1, 2] }, { a: [3] }, { a: [3] }],
  ["a mapping replaces anything else", { a: 1 }, { a: { b: 2 } }, { a: { b: 2 } }],
  ["undefined leaves alone", { a: 1 }, { a: undefined }, { a: 1 }],
])("in a merge, %s", (_, base, patch, merged) => {
  const before = structuredClone(base);
  expect(merge(base, patch)).toStrictEqual(merged);
  expect(base).toEqual(before);
});

test("a key named __proto__ is a key like any other", () => {
  const merged = merge({}, JSON.parse('{"__proto__": {"admin": true}}'));
  expect(Object.keys(merged)).toEqual(["__proto__"]);
  expect(merged.admin).toBeUndefined();
});

test.each([
  [{ a: 1, b: 2 }, { b: 2, a: 1 }, true],
  [{ a: 1, b: undefined }, { a: 1 }, true],
  [{ a: null }, {}, false],
  [[1, 2], [2, 1], false],
  [[], {}, false],
  [{ a: { b: 1 } }, { a: { b: "1" } }, false],
])("whether %j is the same as %j: %s", (a, b, same) => {
  expect([sameJson(a, b), sameJson(b, a)]).toEqual([same, same]);
});
