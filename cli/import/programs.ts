// What ran in a folder, as its start script, its jar and its world tell.
import { readFileSync } from "node:fs";
import { readJar } from "../../local/jars/jar.ts";
import { versionOfLevel } from "../../minecraft/level.ts";
import { CURRENT, isBeyond, isOlder, newestSpokenBy, releaseOf } from "../../model/versions.ts";
import type { Folder } from "./folder.ts";
import type { Notes } from "./notes.ts";

export const SCRIPT = /\.(sh|bat|cmd|command|ps1)$/i;
const COMMENT = /^\s*(#|::|@?rem\s)/i;
const OLDEST_VELOCITY = "3.4.0-SNAPSHOT";
const FORK = /purpur|pufferfish|folia|leaf|spigot|bukkit/i;

export interface Launch {
  /** With no comments. Empty if there is none. */
  script: string;
  /** The likeliest first. */
  jars: string[];
  memory?: string;
}

export function readLaunch(folder: Folder): Launch {
  const scripts = folder.fileNames(SCRIPT).map((name) => {
    const lines = folder.skim(name).split(/\r\n?|\n/);
    return lines.filter((line) => !COMMENT.test(line)).join("\n");
  });
  const script = scripts.find((text) => /\s-jar\s/.test(text)) ?? "";
  const isNamed = (jar: string) => Number(script.includes(jar));
  const jars = folder.fileNames(/\.jar$/i).toSorted((a, b) => isNamed(b) - isNamed(a));
  return { script, jars, memory: /-Xmx(\d+[kmg])\b/i.exec(script)?.[1]?.toUpperCase() };
}

export function noteJavaOptions({ script, memory }: Launch, notes: Notes): void {
  if (/\s"?-(XX:|D\w|javaagent)/.test(script))
    notes.left(
      "the Java options of its start script, other than -Xmx; give them as JVM_OPTS in env",
    );
  if (script.includes("-Xmx") && !memory)
    notes.left("its heap's size, which its start script works out; give it as MEMORY in env");
}

/** `servers` are the versions of Minecraft that it must speak. */
export async function velocityVersion(
  folder: Folder,
  { jars }: Launch,
  servers: string[],
  notes: Notes,
): Promise<string | undefined> {
  const version = await versionIn(folder, jars, "Velocity");
  if (!version) {
    notes.check("no jar tells its version, so it runs the newest; pin VELOCITY_VERSION in env");
    return undefined;
  }
  const speaks = newestSpokenBy(version);
  const beyond = servers.find((minecraft) => speaks && isBeyond(minecraft, speaks));
  if (!isOlder(version, OLDEST_VELOCITY) && !beyond) return version;
  const reason = beyond ? `Minecraft ${beyond}` : "Usher's plugin";
  notes.changed(`Velocity ${version} is too old for ${reason}, and becomes ${CURRENT.proxy}`);
  return CURRENT.proxy;
}

/** Never one that is older than the level, which that would damage. */
export async function minecraftVersion(
  folder: Folder,
  { jars }: Launch,
  level: string,
  notes: Notes,
): Promise<string | undefined> {
  const history = /"currentVersion"[^}]*?\(MC: ([\w.-]+)\)/.exec(
    folder.skim("version_history.json"),
  );
  const ran = history?.[1] ?? (await versionIn(folder, jars, "Paper"));
  const saved = await savedVersion(folder, `${level}/level.dat`, notes);
  const version = !ran || (saved && isOlder(ran, saved)) ? saved : ran;
  const fork = FORK.exec(jars[0] ?? "")?.[0] ?? (folder.has("purpur.yml") ? "Purpur" : undefined);
  if (fork) notes.changed(`it ran ${fork}, and will run Paper unless USHER_PAPER_JAR names a jar`);
  if (!version) notes.check("no jar or level tells its version of Minecraft; pin VERSION in env");
  return version;
}

async function savedVersion(folder: Folder, path: string, notes: Notes) {
  if (!folder.has(path)) return undefined;
  return versionOfLevel(readFileSync(folder.pathTo(path))).catch(() => {
    notes.check(`${path} cannot be read, and is copied as it is`);
    return undefined;
  });
}

/** A folder may hold other jars too, such as a tool for backups. */
async function versionIn(folder: Folder, jars: string[], kind: "Velocity" | "Paper") {
  for (const jar of jars) {
    const version = await readJar(folder.pathTo(jar), kind).then(
      (facts) => facts.version,
      () => undefined,
    );
    if (version && releaseOf(version)) return version;
  }
  return undefined;
}
