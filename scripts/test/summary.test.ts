import { expect, test } from "vitest";
import { countJUnit, countVitest, withExit } from "./counts.ts";
import { runLayer, Unavailable } from "./layer.ts";
import { summarize } from "./summary.ts";

async function summaryOf(runs) {
  const layers = Object.entries(runs).map(([name, run]) => ({ name, about: "", run }));
  const outcomes = await Promise.all(layers.map((layer) => runLayer(layer, () => {})));
  return summarize(outcomes)
    .replaceAll(/ +[\d.]+ s +/g, " ")
    .split("\n");
}

test("a layer that cannot run is listed, and counts as neither passed nor failed", async () => {
  const summary = await summaryOf({
    lint: async () => withExit(true),
    unit: async () => ({ passed: 40, failed: 0, skipped: 2 }),
    java: () => Promise.reject(new Unavailable("install Gradle")),
  });
  expect(summary).toEqual([
    "lint  ok 1 of 1",
    "unit  ok 40 of 40  and 2 skipped",
    "java  NOT RUN  install Gradle",
    "",
    "41 passed, 0 failed",
  ]);
});

test("a failed check, a crash after the tests and an error each count as one failure", async () => {
  const summary = await summaryOf({
    lint: async () => withExit(false),
    unit: async () => withExit(false, { passed: 40, failed: 0, skipped: 0 }),
    java: () => Promise.reject(new Error("the jar was not built")),
  });
  expect(summary).toEqual([
    "lint  FAILED 0 of 1",
    "unit  FAILED 40 of 41",
    "java  FAILED 0 of 1",
    "",
    "40 passed, 3 failed",
  ]);
});

test("counts come from vitest's report and JUnit's", () => {
  const counts = { passed: 4, failed: 3, skipped: 2 };
  expect(countVitest('{"numTotalTests": 9, "numPassedTests": 4, "numFailedTests": 3}')).toEqual(
    counts,
  );
  expect(
    countJUnit('<testsuite name="a > b" tests="9" skipped="2" failures="2" errors="1">'),
  ).toEqual(counts);
  expect(() => countJUnit("<html>")).toThrow("has no count");
});
