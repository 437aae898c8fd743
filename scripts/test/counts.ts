// Reads how many tests passed from the reports of the programs that ran them.
import * as z from "zod";

export interface Counts {
  passed: number;
  failed: number;
  skipped: number;
}

export function sum(all: Counts[]): Counts {
  const total = (key: keyof Counts) => all.reduce((count, counts) => count + counts[key], 0);
  return { passed: total("passed"), failed: total("failed"), skipped: total("skipped") };
}

/** A check with no tests counts as one. So does a failure that is no test's, such as a crash. */
export function withExit(succeeded: boolean, tests?: Counts): Counts {
  const { passed, failed, skipped } = tests ?? { passed: Number(succeeded), failed: 0, skipped: 0 };
  return { passed, skipped, failed: Math.max(failed, succeeded ? 0 : 1) };
}

const VitestReport = z.object({
  numTotalTests: z.int(),
  numPassedTests: z.int(),
  numFailedTests: z.int(),
});

export function countVitest(json: string): Counts {
  const report = VitestReport.parse(JSON.parse(json));
  const { numTotalTests: total, numPassedTests: passed, numFailedTests: failed } = report;
  return { passed, failed, skipped: total - passed - failed };
}

/** Gradle writes one file, with one suite, for each class. */
export function countJUnit(xml: string): Counts {
  const [suite = ""] = /<testsuite\s(?:"[^"]*"|[^">])*>/.exec(xml) ?? [];
  const read = (attribute: string) => {
    const [, value] = new RegExp(`\\s${attribute}="(\\d+)"`).exec(suite) ?? [];
    if (value === undefined) throw new Error(`a JUnit report has no count of ${attribute}`);
    return Number(value);
  };
  const [failed, skipped] = [read("failures") + read("errors"), read("skipped")];
  return { passed: read("tests") - failed - skipped, failed, skipped };
}
