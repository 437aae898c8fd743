import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SEVERITIES } from "./finding.ts";
import { NLB_SETTING } from "./front-end.ts";

test("the manual lists every code with its severity, and no other", () => {
  const rows = readFileSync("docs/doctor.md", "utf8").matchAll(/^\| `(\w+)` +\| (\w+) /gm);
  expect(Object.fromEntries([...rows].map(([, code, severity]) => [code, severity]))).toEqual(
    SEVERITIES,
  );
});

test("the setting for an NLB is the manual's", () => {
  const manual = readFileSync("docs/kubernetes.md", "utf8");
  expect(manual.replace(/\s/g, "")).toContain(NLB_SETTING.replace(/\s/g, ""));
});
