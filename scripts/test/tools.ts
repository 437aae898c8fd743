// Runs the programs that test, with their output shown as it comes.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runGradle } from "../../local/jars/gradle.ts";
import { messageOf } from "../../model/errors.ts";
import { countJUnit, type Counts, countVitest, sum, withExit } from "./counts.ts";

export async function check(tool: string, ...args: string[]): Promise<Counts> {
  return withExit(succeeds(tool, args));
}

export async function vitest(project: string, env: Record<string, string> = {}): Promise<Counts> {
  const scratch = mkdtempSync(join(tmpdir(), "usher-test-"));
  const report = join(scratch, "report.json");
  try {
    const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${report}`];
    const succeeded = succeeds("vitest", ["run", `--project=${project}`, ...reporters], env);
    return withExit(succeeded, countVitest(readFileSync(report, "utf8")));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Runs the `check` task of one of the plugin's projects. */
export async function gradle(project: string): Promise<Counts> {
  const projectDir = resolve("velocity-plugin");
  const reports = join(projectDir, project, "build", "test-results", "test");
  // Or a build that fails before its tests would show the counts of an earlier one.
  rmSync(reports, { recursive: true, force: true });
  let succeeded = true;
  await runGradle({ projectDir, tasks: [`:${project}:check`], showOutput: true }).catch(
    (error: unknown) => {
      console.error(messageOf(error));
      succeeded = false;
    },
  );
  const suites = (existsSync(reports) ? readdirSync(reports) : [])
    .filter((name) => name.endsWith(".xml"))
    .map((name) => countJUnit(readFileSync(join(reports, name), "utf8")));
  return withExit(succeeded, suites.length > 0 ? sum(suites) : undefined);
}

function succeeds(tool: string, args: string[], env: Record<string, string> = {}): boolean {
  const { status, error } = spawnSync(resolve("node_modules", ".bin", tool), args, {
    env: { ...process.env, ...env },
    stdio: "inherit",
  });
  if (error) throw error;
  return status === 0;
}
