import { expect, test } from "vitest";
import { isBeyond, isOlder, javaFor, newestSpokenBy } from "./versions.ts";

test.each([
  ["1.20.4", "1.21.4", true],
  ["1.21.4", "1.21.11", true],
  ["1.21.11", "26.1", true],
  ["1.21", "1.21.1", true],
  ["1.21.5-rc1", "1.21.5", true],
  ["1.21.5 Pre-Release 1", "1.21.5", true],
  ["1.21", "1.21.0", false],
  ["26.1", "1.21.11", false],
  ["25w14a", "26.1", false],
  ["1.20.4", "25w14a", false],
])("%s is older than %s: %s", (version, other, expected) => {
  expect(isOlder(version, other)).toBe(expected);
});

test.each([
  ["proxy", "3.4.0-SNAPSHOT", 17],
  ["proxy", "3.5.1", 21],
  ["proxy", "4.2.0", 25],
  ["server", "1.21.11", 21],
  ["server", "26.1", 25],
  ["server", "SNAPSHOT", undefined],
])("a %s of %s needs Java %s", (role, version, java) => {
  expect(javaFor(role, version)).toBe(java);
});

test("a Velocity that is newer than any known one is not judged", () => {
  expect(newestSpokenBy("3.4.0-SNAPSHOT")).toBe("1.21.11");
  expect(["4.2.1", "4.3.0", "5.0.0"].map(newestSpokenBy)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("a fix of a year's release keeps its protocol", () => {
  expect(isBeyond("26.2.1", "26.2")).toBe(false);
  expect(isBeyond("26.3", "26.2")).toBe(true);
  expect(isBeyond("1.21.4", "1.21.1")).toBe(true);
});
