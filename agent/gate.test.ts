import { expect, test } from "vitest";
import { Deadlines } from "./deadlines.ts";
import { readAgentLimitMs } from "./gate.ts";

test.each([
  [undefined, undefined],
  ["", undefined],
  ["0", 0],
  ["3000", 3000],
])("USHER_LOGIN_RATE_LIMIT_MS=%s is a limit of %s", (text, limitMs) => {
  expect(readAgentLimitMs({ USHER_LOGIN_RATE_LIMIT_MS: text })).toBe(limitMs);
});

test.each(["3s", "-1", "1e3", "99999999999"])("USHER_LOGIN_RATE_LIMIT_MS=%s is refused", (text) => {
  expect(() => readAgentLimitMs({ USHER_LOGIN_RATE_LIMIT_MS: text })).toThrow(
    `USHER_LOGIN_RATE_LIMIT_MS must be a number of milliseconds, not '${text}'`,
  );
});

test("deadlines that are full drop the one that was set longest ago", () => {
  const deadlines = new Deadlines(2);
  for (const key of ["a", "b", "a", "c"]) deadlines.set(key, 10);
  expect(["a", "b", "c"].filter((key) => deadlines.holds(key, 0))).toEqual(["a", "c"]);
});

test("deadlines forget only those that have ended", () => {
  const deadlines = new Deadlines(2);
  deadlines.set("a", 10);
  deadlines.set("b", 11);
  deadlines.forgetEndedBy(10);
  expect(["a", "b"].filter((key) => deadlines.holds(key, 0))).toEqual(["b"]);
});
