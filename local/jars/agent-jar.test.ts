import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { buildAgentJar, findAgentJar } from "./agent-jar.ts";
import { cacheDir } from "./cache.ts";

let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "usher-jars-"));
  vi.stubEnv("USHER_CACHE_DIR", join(folder, "cache"));
  vi.stubEnv("USHER_AGENT_JAR", "");
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

/** Puts a shell script first on PATH. Its fourth argument is the project's folder. */
function useGradle(script: string): void {
  mkdirSync(join(folder, "bin"));
  writeFileSync(join(folder, "bin", "gradle"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", join(folder, "bin") + delimiter + process.env.PATH);
}

test("the cache is where the environment says", () => {
  expect(cacheDir()).toBe(join(folder, "cache"));
  vi.stubEnv("USHER_CACHE_DIR", "");
  vi.stubEnv("XDG_CACHE_HOME", folder);
  expect(cacheDir()).toBe(join(folder, "usher"));
});

test("a jar is built from a copy of the sources, and is found from then on", async () => {
  useGradle(`set -e; cd "$4"; test -f settings.gradle.kts; mkdir -p velocity/build/libs
    echo "$PWD $USHER_VELOCITY_JAR" > velocity/build/libs/usher-agent.jar`);
  expect(findAgentJar()).toBeUndefined();

  const jar = await buildAgentJar("/jars/velocity.jar");
  expect(readFileSync(jar, "utf8")).toMatch(/\/cache\/agent\/.* \/jars\/velocity.jar\n$/);
  expect(readdirSync(join(jar, ".."))).toEqual(["usher-agent.jar"]);
  expect(findAgentJar()).toBe(jar);

  vi.stubEnv("USHER_AGENT_JAR", "/jars/mine.jar");
  expect(findAgentJar()).toBe("/jars/mine.jar");
});

test("a build that fails says why in one line, and leaves no jar", async () => {
  useGradle(
    String.raw`printf '* What went wrong:\nA task failed.\n> No disk.\n\n* Try:\n'; exit 1`,
  );
  await expect(buildAgentJar(undefined)).rejects.toThrow(/^gradle .*: A task failed. > No disk.$/);
  expect(findAgentJar()).toBeUndefined();
});

test("with no way to get Gradle, the error says what to install", async () => {
  vi.stubEnv("PATH", folder);
  await expect(buildAgentJar(undefined)).rejects.toThrow("put gradle or micromamba on PATH");
});
