// Finds a Java that is new enough, among the several that a machine may have.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { UsherError } from "../../model/errors.ts";
import { onPath } from "./tools.ts";

export const OLDEST_JAVA = 17;
const PROGRAM = process.platform === "win32" ? "java.exe" : "java";

/** Where packages and version managers put each Java, in a folder of its own. */
const USUAL_FOLDERS = [
  "/usr/lib/jvm",
  "/usr/lib64/jvm",
  "/usr/java",
  "/opt/java",
  "/opt",
  "/Library/Java/JavaVirtualMachines",
  "/opt/homebrew/opt",
  "/usr/local/opt",
  ...[
    ".sdkman/candidates/java",
    ".jdks",
    ".asdf/installs/java",
    ".local/share/mise/installs/java",
    "Library/Java/JavaVirtualMachines",
  ].map((folder) => join(homedir(), folder)),
];
/** From such a folder to Java's home: as on Linux, on macOS, and from Homebrew. */
const HOMES = [".", "Contents/Home", "libexec/openjdk.jdk/Contents/Home"];

export interface Java {
  path: string;
  major: number;
  /** Tells one build of Java from another. */
  build: string;
}

/** The path of `java`. */
export function findJava(oldestMajor = OLDEST_JAVA): string {
  return chooseJava(oldestMajor).path;
}

/**
 * The Java of JAVA_HOME or else of PATH, if it is new enough. Otherwise the oldest one installed
 * that is, since a program is likeliest to work on the Java that it was made for.
 */
export function chooseJava(oldestMajor: number, program?: string): Java {
  const cure = `install Java ${oldestMajor} or newer, and put it on PATH or set JAVA_HOME`;
  const refuse = (problem: string) => new UsherError("CannotStart", `${problem}: ${cure}`);
  const home = process.env["JAVA_HOME"];
  const atHome = home ? join(home, "bin", PROGRAM) : undefined;
  if (atHome && !existsSync(atHome)) throw refuse(`Java was not found at ${atHome}`);

  const preferred = [atHome, onPath(PROGRAM)].flatMap((path) => (path && javaAt(path)) || []);
  const isNewEnough = ({ major }: Java) => major >= oldestMajor;
  const java = preferred.find(isNewEnough) ?? installedJavas().find(isNewEnough);
  if (java) return java;
  const majors = [...preferred, ...installedJavas()].map(({ major }) => major);
  if (majors.length === 0) throw refuse("Java was not found on PATH");
  throw refuse(`Java ${Math.max(...majors)} is too old${program ? ` for ${program}` : ""}`);
}

/** Oldest first. */
function installedJavas(): Java[] {
  const folders = process.env["USHER_JAVA_DIRS"]?.split(delimiter) ?? USUAL_FOLDERS;
  return folders
    .flatMap((folder) => orNone(() => readdirSync(folder).map((name) => join(folder, name))) ?? [])
    .flatMap((folder) =>
      HOMES.flatMap((home) => released(join(folder, home, "bin", PROGRAM)) ?? []),
    )
    .toSorted((a, b) => a.major - b.major);
}

function javaAt(path: string): Java | undefined {
  return released(path) ?? asked(path);
}

/** From the file that every JDK and JRE has beside `bin`, which takes no process to read. */
function released(path: string): Java | undefined {
  const build = orNone(() => readFileSync(join(realpathSync(path), "../../release"), "utf8"));
  return described(path, build, /^JAVA_VERSION="(?:1\.)?(\d+)/m);
}

const answers = new Map<string, Java>();

/** For a wrapper script. It is run once, because the wait would hold up a running network. */
function asked(path: string): Java | undefined {
  const ask = () => spawnSync(path, ["-version"], { encoding: "utf8", timeout: 20_000 }).stderr;
  const java = answers.get(path) ?? described(path, ask(), /version "(?:1\.)?(\d+)/);
  if (java) answers.set(path, java);
  return java;
}

function described(path: string, build: string | undefined, major: RegExp): Java | undefined {
  const [, found] = major.exec(build ?? "") ?? [];
  return build && found ? { path, major: Number(found), build } : undefined;
}

/** Most of the places that are looked in do not exist. */
function orNone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
