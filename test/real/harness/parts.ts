// Builds what test/real/parts describes into the cache, once for each state of its sources.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { cacheDir } from "../../../local/jars/cache.ts";
import { onPath, run } from "../../../local/jars/tools.ts";
import { ensureTool } from "../../support/conda-program.ts";
import { ensureJdk } from "../../support/jdk.ts";

const SOURCES = fileURLToPath(new URL("../parts", import.meta.url));
const UNPACK = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack-dependencies";
const OLDEST_NODE = 22;

/** What Velocity 4 and Minestom need. */
export const JAVA_MAJOR = 25;
/** What the game server and the clients speak. */
export const MINECRAFT_VERSION = "1.21.11";

/** A Node that mineflayer runs on. */
export async function ensureNode(): Promise<string> {
  if (Number.parseInt(process.versions.node) >= OLDEST_NODE) return process.execPath;
  return ensureTool("node-24", "node", ["nodejs=24"]);
}

export async function ensureMaven(): Promise<string> {
  return onPath("mvn") ?? ensureTool("maven", "mvn", ["maven"]);
}

/** The folder that has mineflayer in its node_modules. */
export function ensureMineflayer(): Promise<string> {
  return buildOnce("client", (folder) =>
    succeed("npm", ["ci", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"]),
  );
}

/** Minestom, as a jar that takes Paper's place. */
export function ensureServerJar(): Promise<string> {
  return ensureJar("server", [], ["--main-class", "cloud.usher.test.server.Main"]);
}

/** A Velocity plugin with `/rank set NAME RANK` and `/rank get NAME`, kept in an open H2 file. */
export function ensureRanksJar(velocityJar: string): Promise<string> {
  return ensureJar("ranks", [velocityJar], []);
}

async function ensureJar(part: string, classPath: string[], jarFlags: string[]): Promise<string> {
  const built = await buildOnce(part, async (folder) => {
    const jdk = await ensureJdk(JAVA_MAJOR);
    const classes = join(folder, "resources");
    const unpack = [
      `-DoutputDirectory=${classes}`,
      "-Dmdep.unpack.excludes=**/module-info.class,META-INF/MANIFEST.MF,META-INF/versions/**",
    ];
    const maven = ["--batch-mode", "--quiet", "--file", join(folder, "pom.xml"), UNPACK, ...unpack];
    await succeed(await ensureMaven(), maven, { JAVA_HOME: jdk });

    const sources = readdirSync(join(folder, "java")).map((name) => join(folder, "java", name));
    const javac = ["--release", String(JAVA_MAJOR), "-proc:none", "-d", classes];
    const libraries = [classes, ...classPath].join(delimiter);
    await succeed(join(jdk, "bin", "javac"), [...javac, "-cp", libraries, ...sources]);
    const jar = ["--create", "--file", join(folder, `${part}.jar`), ...jarFlags];
    await succeed(join(jdk, "bin", "jar"), [...jar, "-C", classes, "."]);
    await rm(classes, { recursive: true });
  });
  return join(built, `${part}.jar`);
}

/** `build` works on a copy of the part's sources, which gets its lasting name only when whole. */
async function buildOnce(part: string, build: (folder: string) => Promise<void>): Promise<string> {
  const folder = join(cacheDir(), "real", `${part}-${checksumOf(join(SOURCES, part))}`);
  if (existsSync(folder)) return folder;
  await mkdir(dirname(folder), { recursive: true });
  const scratch = await mkdtemp(join(dirname(folder), "building-"));
  try {
    await cp(join(SOURCES, part), scratch, { recursive: true });
    await build(scratch);
    // Another run may have built the same meanwhile.
    if (!existsSync(folder)) await rename(scratch, folder);
    return folder;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

function checksumOf(folder: string): string {
  const hash = createHash("sha256");
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    const path = join(folder, name);
    if (statSync(path).isFile()) hash.update(`${name}\0`).update(readFileSync(path));
  }
  return hash.digest("hex").slice(0, 16);
}

async function succeed(
  program: string,
  args: string[],
  env: Record<string, string> = {},
): Promise<void> {
  const { ok, output } = await run(program, args, env);
  if (!ok) throw new Error(`${program} failed:\n${output}`);
}
