// The tests start Velocity dozens of times, and a start is most of what each proxy costs.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { run } from "../../local/jars/tools.ts";

/** A JVM that lives for seconds is not repaid by the optimizing compiler. */
export const QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
const ONE_LOGIN = resolve("test", "support", "one-login-main.ts");

/** Runs Velocity with the plugin through one login, to record the classes that it loads. */
export async function quickJvmOptions(environment: Record<string, string>): Promise<string> {
  const scratch = mkdtempSync(join(tmpdir(), "usher-jvm-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  const archive = join(scratch, "classes");
  const withArchive = (option: string) => [...QUICK_JVM, `"-XX:${option}=${archive}"`].join(" ");

  await run(process.execPath, ["--import=tsx", ONE_LOGIN], {
    ...environment,
    USHER_TEST_JAVA_OPTIONS: withArchive("ArchiveClassesAtExit"),
  });
  // A plugin that does not start is for the tests to report.
  return existsSync(archive) ? withArchive("SharedArchiveFile") : QUICK_JVM.join(" ");
}
