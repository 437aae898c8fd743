// Which jar a pod runs. Nothing here downloads one.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Role } from "../../model/resources/pod.ts";
import type { Variables } from "../../model/resources/variables.ts";
import { pinIn } from "../../model/versions.ts";
import { cachedJar, cachedVersions, defaultVersion, unversionedJar } from "./cache.ts";

export const PROGRAMS = {
  proxy: {
    project: "velocity",
    name: "Velocity",
    jarVariable: "USHER_VELOCITY_JAR",
    buildVariable: "VELOCITY_BUILD_ID",
  },
  server: {
    project: "paper",
    name: "Paper",
    jarVariable: "USHER_PAPER_JAR",
    buildVariable: "PAPER_BUILD",
  },
} as const;

export interface Choice {
  /** It may not be there yet, if it has a version. */
  jar: string;
  /** What PaperMC calls it. Undefined for a jar of the admin's own. */
  version?: string;
  build?: string;
}

export function namedJar(role: Role): string | undefined {
  const named = process.env[PROGRAMS[role].jarVariable];
  return named ? resolve(named) : undefined;
}

/** The jar of a group that names no version, if one is settled. */
export function settledChoice(role: Role): Choice | undefined {
  const { project } = PROGRAMS[role];
  const jar = namedJar(role) ?? [unversionedJar(project)].find(existsSync);
  if (jar) return { jar };
  const version = defaultVersion(project);
  return version && existsSync(cachedJar(project, version)) ? choiceOf(role, version) : undefined;
}

export function newestCachedChoice(role: Role): Choice | undefined {
  const [version] = cachedVersions(PROGRAMS[role].project);
  return version ? choiceOf(role, version) : undefined;
}

/** Undefined if the variables name no version. */
export function pinnedChoice(role: Role, env: Variables): Choice | undefined {
  const version = pinIn(role, env);
  const build = env[PROGRAMS[role].buildVariable]?.trim();
  if (!version) return undefined;
  return choiceOf(role, version, build && build.toLowerCase() !== "latest" ? build : undefined);
}

export function choiceOf(role: Role, version: string, build?: string): Choice {
  const jar = cachedJar(PROGRAMS[role].project, build ? `${version}-build-${build}` : version);
  return { jar, version, build };
}
