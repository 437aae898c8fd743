import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { packageFile, packageJson } from "../../runtime/package.ts";
import { cacheDir } from "./cache.ts";
import { runGradle } from "./gradle.ts";

const PLUGIN = "velocity-plugin";
const JAR = "usher-agent.jar";
const NOT_SOURCES = new Set(["build", "test"]);

/** The plugin's jar, if there is one to be had without building it. */
export function findAgentJar(): string | undefined {
  const named = process.env["USHER_AGENT_JAR"];
  if (named) return resolve(named);
  const shipped = packageFile(`${PLUGIN}/${JAR}`);
  if (existsSync(shipped)) return shipped;
  return [builtJar(readSources())].find((path) => existsSync(path));
}

/** Differs for an Usher whose proxies would get another agent. It needs no jar to have been built. */
export function agentIdentity(): string {
  const given = [process.env["USHER_AGENT_JAR"], packageFile(`${PLUGIN}/${JAR}`)].find(
    (path) => path && existsSync(path),
  );
  const content = given ? new Map([[JAR, readFileSync(given)]]) : readSources();
  return `${packageJson().version} ${checksumOf(content)}`;
}

/** Builds the plugin into the cache, against this Velocity jar or else PaperMC's published API. */
export async function buildAgentJar(
  velocityJar: string | undefined,
  jdkHome?: string,
): Promise<string> {
  const sources = readSources();
  const jar = builtJar(sources);
  await mkdir(dirname(jar), { recursive: true });
  // Gradle writes beside its sources, and the package may be read-only.
  const scratch = await mkdtemp(join(dirname(jar), "building-"));
  try {
    for (const [path, content] of sources) {
      await mkdir(dirname(join(scratch, path)), { recursive: true });
      await writeFile(join(scratch, path), content);
    }
    await runGradle({
      projectDir: join(scratch, PLUGIN),
      // What a newer Velocity deprecates must not stop a user's network from starting.
      tasks: [":velocity:shadowJar", "-PallowWarnings"],
      env: {
        ...(velocityJar && { USHER_VELOCITY_JAR: resolve(velocityJar) }),
        ...(jdkHome && { JAVA_HOME: jdkHome }),
      },
    });
    await rename(join(scratch, PLUGIN, "velocity", "build", "libs", JAR), jar);
    return jar;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

function builtJar(sources: Map<string, Buffer>): string {
  return join(cacheDir(), "agent", checksumOf(sources), JAR);
}

function checksumOf(files: Map<string, Buffer>): string {
  const hash = createHash("sha256");
  for (const [path, content] of files) hash.update(`${path}\0${content.length}\0`).update(content);
  return hash.digest("hex").slice(0, 16);
}

/** Everything that the jar is made from, by its path in the package. */
function readSources(): Map<string, Buffer> {
  // The plugin takes its version from package.json.
  const paths = ["package.json", ...listFiles(PLUGIN).sort()];
  return new Map(paths.map((path) => [path, readFileSync(packageFile(path))]));
}

function listFiles(folder: string): string[] {
  if (!existsSync(packageFile(folder))) return [];
  return readdirSync(packageFile(folder), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && !NOT_SOURCES.has(name))
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isDirectory() ? listFiles(path) : [path];
    });
}
