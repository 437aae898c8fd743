import { expect, test } from "vitest";
import { judgeMachine } from "./machine.ts";

const node = (version: string) => ({ node: { version, oldest: "20.19" } });

test.each([
  [[], node("20.19.0")],
  [["NodeTooOld"], node("20.9.0")],
  [["JavaUnusable"], { java: "Java 11 is too old" }],
  [["JarUnusable"], { jars: [{ name: "Paper jar", variable: "X", objection: "is cut short" }] }],
  [["StateUnusable"], { stateDir: "is a file" }],
])("a machine gets %j", (codes, change) => {
  const checks = judgeMachine({ ...node("22.1.0"), jars: [], ...change });
  expect(checks.flatMap(({ findings }) => findings.map(({ code }) => code))).toEqual(codes);
});
