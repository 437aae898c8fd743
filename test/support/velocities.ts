// The Velocities that the plugin is tested on.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { cachedJar } from "../../local/jars/cache.ts";
import { readJar } from "../../local/jars/jar.ts";

export interface Velocity {
  version: string;
  javaMajor: number;
}

export const VELOCITY_3: Velocity = { version: "3.4.0-SNAPSHOT", javaMajor: 17 };
export const VELOCITY_4: Velocity = { version: "4.0.0", javaMajor: 25 };

/** USHER_VELOCITY_JAR if that has the same major version, or else the jar in the cache. */
export async function findVelocity({ version }: Velocity): Promise<string | undefined> {
  const named = process.env["USHER_VELOCITY_JAR"];
  if (named && (await majorOf(named)) === Number.parseInt(version)) return resolve(named);
  return [cachedJar("velocity", version)].find((path) => existsSync(path));
}

async function majorOf(jar: string): Promise<number> {
  const { version } = await readJar(jar, "Velocity");
  if (!version) throw new Error(`${jar} does not say which Velocity it is`);
  return Number.parseInt(version);
}
