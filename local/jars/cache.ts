import { existsSync, readdirSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isOlder } from "../../model/versions.ts";

export type Project = "velocity" | "paper";

/** Where downloaded and built programs are kept. It may not exist yet. */
export function cacheDir(): string {
  const { USHER_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(USHER_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "usher"));
}

/** Where a version is kept, whether or not it is there yet. */
export function cachedJar(project: Project, version: string): string {
  return join(cacheDir(), `${project}-${encodeURIComponent(version)}.jar`);
}

/** A jar that serves every group which names no version. The admin may put it there. */
export function unversionedJar(project: Project): string {
  return join(cacheDir(), project === "velocity" ? "velocity.jar" : "paper-latest.jar");
}

/** Newest first. */
export function cachedVersions(project: Project): string[] {
  const pattern = new RegExp(`^${project}-(\\d+(?:\\.\\d+)+(?:-SNAPSHOT)?)\\.jar$`);
  return (existsSync(cacheDir()) ? readdirSync(cacheDir()) : [])
    .flatMap((name) => pattern.exec(name)?.[1] ?? [])
    .toSorted((a, b) => (isOlder(a, b) ? 1 : -1));
}

/** The version that groups which name none were given, so that they keep it through a restart. */
export function defaultVersion(project: Project): string | undefined {
  const file = defaultFile(project);
  return (existsSync(file) && readFileSync(file, "utf8").trim()) || undefined;
}

export async function keepDefaultVersion(project: Project, version: string): Promise<void> {
  await writeFile(defaultFile(project), `${version}\n`);
}

function defaultFile(project: Project): string {
  return join(cacheDir(), `${project}-default.txt`);
}
