import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { installedTool, installTools, onPath, run } from "./tools.ts";

export interface GradleRun {
  projectDir: string;
  tasks: string[];
  env?: Record<string, string>;
}

/** Gradle from PATH, else the one that `ensureGradle` installed. Installs nothing. */
function findGradle(): string | undefined {
  return onPath("gradle") ?? installedTool("gradle", "gradle");
}

/** Finds Gradle, or installs it from conda-forge. Fails with one line that says what to do. */
async function ensureGradle(): Promise<string> {
  const found = findGradle();
  if (found) return found;
  const micromamba = onPath("micromamba");
  if (!micromamba) {
    throw new Error(
      "Gradle is needed to build the Velocity plugin: put gradle or micromamba on PATH",
    );
  }
  return join(await installTools(micromamba, "gradle", ["gradle>=9"]), "gradle");
}

/** Leaves no daemon behind. Fails with one line, and with Gradle's last output as its cause. */
export async function runGradle({ projectDir, tasks, env }: GradleRun): Promise<void> {
  const gradle = await ensureGradle();
  const args = ["--no-daemon", "--console=plain", "--project-dir", projectDir, ...tasks];
  const { ok, output } = await run(gradle, args, { ...bundledJava(gradle), ...env });
  if (ok) return;
  const reason = /What went wrong:\n(.+(?:\n.+)?)/.exec(output)?.[1] ?? output.trim().slice(-200);
  const line = `gradle ${tasks.join(" ")} failed: ${reason.replaceAll(/\s+/g, " ")}`;
  throw new Error(line, { cause: output });
}

/** conda-forge's Gradle comes with a JDK, which serves when the machine has none. */
function bundledJava(gradle: string): Record<string, string> {
  const home = join(dirname(gradle), "..", "lib", "jvm");
  const needed = !process.env["JAVA_HOME"] && !onPath("javac");
  return needed && existsSync(home) ? { JAVA_HOME: home } : {};
}
