import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, systemCodeOf, UsherError } from "../../model/errors.ts";

const OLDEST_JAVA = 17;
const END_OF_ZIP = Buffer.from("PK\x05\x06", "latin1");

/** The `java` of JAVA_HOME, or else of PATH. */
export function findJava(): string {
  const home = process.env["JAVA_HOME"];
  const java = home ? join(home, "bin", "java") : "java";
  const { error, stderr } = spawnSync(java, ["-version"], { encoding: "utf8" });
  const need = `install Java ${OLDEST_JAVA} or newer, and put it on PATH or set JAVA_HOME`;
  if (error)
    throw new UsherError(
      "CannotStart",
      `Java was not found ${home ? `at ${java}` : "on PATH"}: ${need}`,
    );
  const [, major] = /version "(?:1\.)?(\d+)/.exec(stderr) ?? [];
  if (Number(major) < OLDEST_JAVA)
    throw new UsherError("CannotStart", `Java ${major} is too old: ${need}`);
  return java;
}

/** A zip lists its entries' names as plain text, which is enough to tell one jar from another. */
export function checkJar(path: string, what: string, entry: string): void {
  const refuse = (problem: string) => new UsherError("CannotStart", `${what} ${path} ${problem}`);
  let content: Buffer;
  try {
    content = readFileSync(path);
  } catch (error) {
    throw refuse(
      systemCodeOf(error) === "ENOENT" ? "does not exist" : `cannot be read: ${messageOf(error)}`,
    );
  }
  if (!content.includes(END_OF_ZIP, -65_557)) throw refuse("is not a jar, or is cut short");
  if (!content.includes(entry)) throw refuse(`is the wrong jar: it holds no ${entry}`);
}
