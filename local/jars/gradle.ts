import { spawn } from "node:child_process";
import { accessSync, constants, existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { cacheDir } from "./cache.ts";

const OUTPUT_KEPT_CHARS = 20_000;

export interface GradleRun {
  projectDir: string;
  tasks: string[];
  env?: Record<string, string>;
  /** Whether Gradle's output goes to this process's own. */
  showOutput?: boolean;
}

/** Gradle from PATH, else the one that `ensureGradle` installed. Installs nothing. */
export function findGradle(): string | undefined {
  return onPath("gradle") ?? [join(installDir(), "bin", "gradle")].find(isExecutable);
}

/** Finds Gradle, or installs it from conda-forge. Fails with one line that says what to do. */
export async function ensureGradle(): Promise<string> {
  const found = findGradle();
  if (found) return found;
  const micromamba = onPath("micromamba");
  if (!micromamba) {
    throw new Error(
      "Gradle is needed to build the Velocity plugin: put gradle or micromamba on PATH",
    );
  }
  const args = ["create", "--yes", "--prefix", installDir(), "--override-channels"];
  const { ok, output } = await run(micromamba, [...args, "-c", "conda-forge", "gradle>=9"], {});
  const installed = findGradle();
  if (ok && installed) return installed;
  throw new Error(`micromamba could not install Gradle: ${output.trim().split("\n").at(-1)}`);
}

/** Leaves no daemon behind. Fails with one line, and with Gradle's last output as its cause. */
export async function runGradle({ projectDir, tasks, env, showOutput }: GradleRun): Promise<void> {
  const gradle = await ensureGradle();
  const args = ["--no-daemon", "--console=plain", "--project-dir", projectDir, ...tasks];
  const { ok, output } = await run(gradle, args, { ...bundledJava(gradle), ...env }, showOutput);
  if (ok) return;
  const reason = /What went wrong:\n(.+(?:\n.+)?)/.exec(output)?.[1] ?? output.trim().slice(-200);
  const line = `gradle ${tasks.join(" ")} failed: ${reason.replaceAll(/\s+/g, " ")}`;
  throw new Error(line, { cause: output });
}

function installDir(): string {
  return join(cacheDir(), "tools", "gradle");
}

/** conda-forge's Gradle comes with a JDK, which serves when the machine has none. */
function bundledJava(gradle: string): Record<string, string> {
  const home = join(dirname(gradle), "..", "lib", "jvm");
  const needed = !process.env["JAVA_HOME"] && !onPath("javac");
  return needed && existsSync(home) ? { JAVA_HOME: home } : {};
}

function onPath(program: string): string | undefined {
  const folders = (process.env["PATH"] ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, program)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function run(
  program: string,
  args: string[],
  env: Record<string, string>,
  showOutput = false,
): Promise<{ ok: boolean; output: string }> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (chunk: string) => {
        output = (output + chunk).slice(-OUTPUT_KEPT_CHARS);
        if (showOutput) process.stdout.write(chunk);
      });
    }
    child.on("error", reject);
    child.on("close", (code) => resolve({ ok: code === 0, output }));
  });
}
