import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { run } from "../../local/jars/tools.ts";
import { countJUnit, Counts, withExit } from "./counts.ts";
import { runLayer, Unavailable } from "./layer.ts";
import { summarize } from "./summary.ts";

async function summaryOf(runs) {
  const layers = Object.entries(runs).map(([name, go]) => ({ name, about: "", run: go }));
  const outcomes = await Promise.all(layers.map((layer) => runLayer(layer, "usual")));
  return summarize(outcomes)
    .replaceAll(/ +[\d.]+ s +/g, " ")
    .split("\n");
}

test("a layer that cannot run is listed, and counts as neither passed nor failed", async () => {
  const summary = await summaryOf({
    lint: async () => withExit(undefined),
    unit: async () => ({ passed: 40, skipped: 2, failures: [] }),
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
    lint: async () => withExit({ name: "oxlint", error: "a.ts:1\n\nno any" }),
    unit: async () =>
      withExit({ name: "vitest", error: "killed" }, { passed: 40, skipped: 0, failures: [] }),
    java: () => Promise.reject(new Error("the jar was not built")),
  });
  expect(summary.filter(Boolean)).toEqual([
    "lint  FAILED 0 of 1",
    "unit  FAILED 40 of 41",
    "java  FAILED 0 of 1",
    "FAILED lint: oxlint",
    "  a.ts:1",
    "  no any",
    "FAILED unit: vitest",
    "  killed",
    "FAILED java: the layer itself",
    "  the jar was not built",
    "40 passed, 3 failed",
  ]);
});

test.for([1, 7, 300])("%i long failures leave the summary short", async (length) => {
  const failures = Array.from({ length }, (_, i) => ({ name: `${i}`, error: "no\n".repeat(500) }));
  const summary = await summaryOf({ unit: async () => ({ passed: 0, skipped: 0, failures }) });
  expect(summary.length).toBeLessThan(90);
  expect(summary.slice(2, 4)).toEqual(["FAILED unit: 0", "  no"]);
  expect(summary.at(-1)).toBe(`0 passed, ${length} failed`);
});

test("Vitest's report names a failed test, a failed hook and an error that no test caught", async () => {
  const root = mkdtempSync(join(tmpdir(), "usher-report-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(
    join(root, "a.test.js"),
    `test("passes", () => void Promise.reject(new Error("stray")));
    test("differs", () => expect({ door: "Open" }).toEqual({ door: "Closed" }));
    describe("a suite", () => {
      beforeAll(() => Promise.reject(new Error("no network")));
      test("never runs", () => {});
    });`,
  );
  const report = join(root, "report.json");
  const flags = [
    "--globals",
    `--root=${root}`,
    `--reporter=${resolve("scripts/test/reporter.ts")}`,
  ];
  await run(resolve("node_modules/.bin/vitest"), ["run", ...flags], { USHER_TEST_REPORT: report });

  expect(Counts.parse(JSON.parse(readFileSync(report, "utf8")))).toEqual({
    passed: 1,
    skipped: 1,
    failures: [
      { name: "a.test.js > a suite", error: expect.stringContaining("no network") },
      { name: "a.test.js > differs", error: expect.stringMatching(/a.test.js:2\n.*"Closed"/) },
      { name: "outside any test", error: expect.stringContaining("stray") },
    ],
  });
});

test("JUnit's report names each failed test", () => {
  const xml = `<testsuite name="a > b" tests="4" skipped="1" failures="1" errors="1">
    <testcase name="passes()" classname="A"/>
    <testcase name="fails()" classname="A"><failure message="&lt;1&gt;&#10;2">at</failure></testcase>
    <testcase name="throws()" classname="A"><error message="null"/></testcase>
    <testcase name="waits()" classname="A"><skipped/></testcase>
    <system-out><![CDATA[<error message="only printed">]]></system-out>`;
  expect(countJUnit(xml)).toEqual({
    passed: 1,
    skipped: 1,
    failures: [
      { name: "A > fails()", error: "<1>\n2" },
      { name: "A > throws()", error: "null" },
    ],
  });
  expect(() => countJUnit("<html>")).toThrow("has no count");
});
