import { expect, test } from "vitest";
import { type ErrorCode, UsherError } from "../../model/errors.ts";
import { untilAnswered } from "./until-answered.ts";

/** Each failure takes so many seconds. The request after the last is answered. */
async function outcomeOf(failures: [ErrorCode, number][]) {
  let nowMs = 0;
  const clock = {
    monotonicMs: () => nowMs,
    after(delayMs: number, run: () => void) {
      nowMs += delayMs;
      run();
    },
  };
  const ask = async () => {
    const [code, seconds] = failures.shift() ?? [];
    if (!code) return "answered";
    nowMs += seconds * 1000;
    throw new UsherError(code, "no");
  };
  return untilAnswered(ask, clock, () => {}).catch((error) => error.code);
}

const times = (count, failure) => Array(count).fill(failure);

test("a request is repeated through a start of minutes, and a change of leader after it", async () => {
  const failures = [...times(10, ["ClusterRefused", 30]), ...times(15, ["NotRunning", 0])];
  expect(await outcomeOf(failures)).toBe("answered");
});

test("it is given up when nobody takes it", async () => {
  expect(await outcomeOf(times(60, ["OperatorAway", 0]))).toBe("OperatorAway");
});

test("a refusal is an answer", async () => {
  expect(await outcomeOf([["Unavailable", 0]])).toBe("Unavailable");
});
