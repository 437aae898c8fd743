// Runs the programs that test.

import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runGradle } from "../../local/jars/gradle.ts";
import { run } from "../../local/jars/tools.ts";

import { countJUnit, type Counts, countVitest, sum, withExit } from "./counts.ts";

export async function check(tool: string, ...args: string[]): Promise<Counts> {
  return withExit(await succeeds(tool, args));
}

export async function vitest(project: string, env: Record<string, string> = {}): Promise<Counts> {
  const scratch = mkdtempSync(join(tmpdir(), "usher-test-"));
  const report = join(scratch, "report.json");
  try {
    const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${report}`];
    const succeeded = await succeeds("vitest", ["run", `--project=${project}`, ...reporters], env);
    return withExit(succeeded, countVitest(readFileSync(report, "utf8")));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Runs the `check` task of some of the plugin's projects, and any further tasks, in one start. */
export async function gradle(projects: string[], ...further: string[]): Promise<Counts> {
  const projectDir = resolve("velocity-plugin");
  const folders = projects.map((project) =>
    join(projectDir, project, "build", "test-results", "test"),
  );
  // Or a build that fails before its tests would show the counts of an earlier one.
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  const tasks = ["--continue", ...projects.map((project) => `:${project}:check`), ...further];
  let succeeded = true;
  await runGradle({ projectDir, tasks }).catch((error: unknown) => {
    console.error(error instanceof Error ? (error.cause ?? error.message) : error);
    succeeded = false;
  });
  const suites = folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(".xml"))
    .map((path) => countJUnit(readFileSync(path, "utf8")));
  return withExit(succeeded, suites.length > 0 ? sum(suites) : undefined);
}

async function succeeds(
  tool: string,
  args: string[],
  env: Record<string, string> = {},
): Promise<boolean> {
  // Lanes run side by side, so a program's output is shown once it has ended.
  const result = await run(resolve("node_modules", ".bin", tool), args, env);
  console.log(
    `\n== ${tool} ${args.slice(0, 2).join(" ")} ${env["USHER_E2E_PROXY"] ?? ""}\n${result.output}`,
  );
  return result.ok;
}
