// Reads which Minecraft last saved a server's level.
import { readFile } from "node:fs/promises";
import { join, posix } from "node:path";
import * as properties from "dot-properties";
import { versionOfLevel } from "../../minecraft/level.ts";
import { startProblem } from "../../model/resources/world.ts";

/** By its path in a working directory. It may reject. */
export type ReadFile = (path: string) => Promise<Buffer>;

export function filesIn(directory: string): ReadFile {
  return (path) => readFile(join(directory, path));
}

/**
 * Undefined if there is no level, or none that the game could read either. `config` is the pod's
 * ConfigMap, whose overlay may name another level than the directory does.
 */
export async function savedVersion(
  read: ReadFile,
  config: Record<string, string> = {},
): Promise<string | undefined> {
  const own = await read("server.properties").then(String, () => "");
  const name = properties.parse(`${own}\n${config["server.properties"] ?? ""}`)["level-name"];
  const level = (typeof name === "string" && name) || "world";
  const versionIn = (file: string) => read(posix.join(level, file)).then(versionOfLevel);
  return versionIn("level.dat")
    .catch(() => versionIn("level.dat_old"))
    .catch(() => undefined);
}

/** Throws if this Minecraft, which may be `latest`, must not open the directory's level. */
export async function checkLevel(
  directory: string,
  config: Record<string, string>,
  given: string | undefined,
): Promise<void> {
  const saved = given && (await savedVersion(filesIn(directory), config));
  const problem = saved && startProblem(saved, given);
  if (problem) throw new Error(problem);
}
