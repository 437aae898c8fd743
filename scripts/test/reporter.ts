// Vitest's own JSON report lacks an assertion's diff, and the errors that no test caught.
import { writeFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import type { Reporter, SerializedError, TestModule } from "vitest/node";
import type { Counts, Failure } from "./counts.ts";

/** Writes the counts to the file that USHER_TEST_REPORT names. */
export default class CountsReporter implements Reporter {
  onTestRunEnd(files: readonly TestModule[], uncaught: readonly SerializedError[]): void {
    const tests = files.flatMap((file) => [...file.children.allTests()]);
    const count = (...states: string[]) =>
      tests.filter((test) => states.includes(test.result().state)).length;
    const counts: Counts = {
      passed: count("passed"),
      skipped: count("skipped", "pending"),
      failures: [...files.flatMap(failuresIn), ...failureOf("outside any test", uncaught)],
    };
    writeFileSync(process.env["USHER_TEST_REPORT"] ?? "", JSON.stringify(counts));
  }
}

/** A file or a suite has errors of its own when it does not load, or a hook fails. */
function failuresIn(file: TestModule): Failure[] {
  const path = file.relativeModuleId;
  return [
    ...failureOf(path, file.errors()),
    ...[...file.children.allSuites()].flatMap((suite) =>
      failureOf(`${path} > ${suite.fullName}`, suite.errors()),
    ),
    ...[...file.children.allTests("failed")].flatMap((test) =>
      failureOf(`${path} > ${test.fullName}`, test.result().errors ?? [{ message: "" }]),
    ),
  ];
}

function failureOf(name: string, errors: readonly SerializedError[]): Failure[] {
  return errors.length > 0 ? [{ name, error: errors.map(describe).join("\n") }] : [];
}

function describe({ message, stacks = [], diff, cause }: SerializedError): string {
  const places = stacks
    .filter(({ file }) => !file.includes("node_modules"))
    .slice(0, 3)
    .map(({ file, line }) => `${file.replace(`${process.cwd()}/`, "")}:${line}`);
  const differences = stripVTControlCharacters(typeof diff === "string" ? diff : "")
    .split("\n")
    .filter((line) => /^[-+] (?!Expected|Received)/.test(line));
  const at = places.length > 0 ? [`at ${places.join(", ")}`] : [];
  return [message, ...at, ...differences, ...(cause?.message ? [cause.message] : [])].join("\n");
}
