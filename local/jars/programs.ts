import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UsherError } from "../../model/errors.ts";
import type { Role } from "../../model/resources/pod.ts";
import type { Variables } from "../../model/resources/variables.ts";
import { CURRENT, javaFor, newestSpokenBy, VERSION_VARIABLE } from "../../model/versions.ts";
import { packageFile } from "../../runtime/package.ts";
import { buildAgentJar, findAgentJar } from "./agent-jar.ts";
import { keepDefaultVersion, unversionedJar } from "./cache.ts";
import {
  type Choice,
  choiceOf,
  namedJar,
  newestCachedChoice,
  pinnedChoice,
  PROGRAMS,
  settledChoice,
} from "./choice.ts";
import { downloadJar, isOffline, newestRelease } from "./download.ts";
import { fingerprintOf, type JarFacts, type Jvm, readJar } from "./jar.ts";
import { javaOptionsIn, wordsOf } from "./java-options.ts";
import { chooseJava, type Java, OLDEST_JAVA } from "./java.ts";
import { REPO_PROPERTY, unpackPaper } from "./paperclip.ts";

const PRACTICE = packageFile("bin/practice.js");
const PRACTICE_FINDINGS = {
  proxy: "proxies are the built-in practice proxy, not Velocity",
  server: "servers are the built-in practice server, not Paper; a real client cannot play on them",
};

/** Real: a jar, downloaded if need be. Practice: the built-in program. Either: a jar if there is one. */
export type Preference = "real" | "practice" | "either";

export interface Program {
  command: string[];
  agentJar?: string;
  isPractice?: boolean;
  jvm?: Jvm;
  /** Of Velocity, or of a server's Minecraft, if the jar tells. */
  version?: string;
}

/** What a pod would run. */
export interface Prospect extends Omit<JarFacts, "java"> {
  /** Undefined until the download service has said which version is the newest. */
  jar?: string;
  java: Java;
  needsDownload: boolean;
}

export interface ProgramListener {
  /** A download or a build has begun, which may take a while. */
  onProgress?: (line: string) => void;
  /** What a kind of pod runs as. */
  onFinding?: (line: string) => void;
}

/** The jar that a proxy group which names no version would run without a download. */
export function findVelocityJar(): string | undefined {
  return (settledChoice("proxy") ?? newestCachedChoice("proxy"))?.jar;
}

/** Finds what to run for each pod, and says once what it found. */
export class Programs {
  private readonly unpinned = new Map<Role, Promise<Choice | undefined>>();
  private readonly facts = new Map<string, Promise<JarFacts>>();
  private readonly fetches = new Map<string, Promise<string>>();
  private readonly unpacked = new Map<string, Promise<string | undefined>>();
  private readonly told = new Set<string>();

  constructor(
    private readonly preference: Record<Role, Preference>,
    private readonly listener: ProgramListener,
  ) {}

  /** Downloads and builds nothing. Undefined for a practice program. Throws if it could not start. */
  async inspect(role: Role, env: Variables): Promise<Prospect | undefined> {
    const choice = await this.choose(role, env);
    if (this.isPractice(role, choice)) return undefined;
    const { name } = PROGRAMS[role];
    const { jar, version: listed } = choice ?? { version: CURRENT[role] };
    const needsDownload = !jar || (listed !== undefined && !existsSync(jar));
    const facts = jar && !needsDownload ? await this.factsOf(jar, name) : {};
    const version = facts.version ?? choice?.version;
    // The newest is taken to need what the newest that Usher knows does.
    const need = facts.java ?? javaFor(role, version ?? listed ?? "") ?? OLDEST_JAVA;
    const newest = `the newest ${name}, which a group with no ${VERSION_VARIABLE[role]} gets`;
    const known = version ? `${name} ${version}` : (jar ?? newest);
    const java = chooseJava(Math.max(need, OLDEST_JAVA), known);
    const speaks = facts.speaks ?? (role === "proxy" ? newestSpokenBy(version ?? "") : undefined);
    return { ...facts, jar, version, speaks, java, needsDownload };
  }

  async find(role: Role, env: Variables): Promise<Program> {
    // Java comes first, so that no download is waited for in vain.
    if ((await this.inspect(role, env))?.needsDownload) await this.fetch(role, env);
    const { jar, java, version, isPaperclip } = (await this.inspect(role, env)) ?? {};
    if (!jar || !java) {
      this.tell(PRACTICE_FINDINGS[role]);
      return { command: [process.execPath, PRACTICE, role], isPractice: true };
    }
    const agentJar = role === "proxy" ? await this.findAgent({ java, jar }) : undefined;
    const program = [PROGRAMS[role].name, version].filter(Boolean).join(" ");
    const pods = role === "proxy" ? "proxies" : "servers";
    this.tell(`${pods} are ${program} on Java ${java.major}, from ${jar}`);
    const args = role === "server" ? ["--nogui", ...wordsOf(env["EXTRA_ARGS"])] : [];
    const options = javaOptionsIn(env);
    if (isPaperclip) options.push(...(await this.shareFilesOf({ java, jar }, options)));
    const command = [java.path, ...options, "-jar", jar, ...args];
    return { command, agentJar, jvm: { java, jar }, version };
  }

  /** Undefined for a group that names no version, while there is no jar for such groups. */
  private async choose(role: Role, env: Variables): Promise<Choice | undefined> {
    if (this.preference[role] === "practice") return undefined;
    const pinned = namedJar(role) ? undefined : pinnedChoice(role, env);
    if (!pinned) return this.chooseUnpinned(role);
    if (existsSync(pinned.jar)) return pinned;
    const jar = unversionedJar(PROGRAMS[role].project);
    const { version } = await this.factsOf(jar, PROGRAMS[role].name).catch((): JarFacts => ({}));
    if (version === pinned.version && !pinned.build) return { jar };
    // Any Velocity is better practice than none. Another Minecraft could change a world.
    const takesAny = role === "proxy" && this.preference.proxy === "either";
    return takesAny ? this.chooseUnpinned(role) : pinned;
  }

  private async chooseUnpinned(role: Role): Promise<Choice | undefined> {
    const mayDownload = this.preference[role] === "real" && !isOffline();
    const choice = settledChoice(role) ?? (mayDownload ? undefined : newestCachedChoice(role));
    if (choice && !this.unpinned.has(role)) this.unpinned.set(role, Promise.resolve(choice));
    return this.unpinned.get(role);
  }

  private isPractice(role: Role, choice: Choice | undefined): boolean {
    if (this.preference[role] !== "either") return this.preference[role] === "practice";
    if (namedJar(role)) return false;
    // Building the plugin downloads its libraries, which a jar that merely lies in the cache does not ask for.
    return !choice || !existsSync(choice.jar) || (role === "proxy" && !findAgentJar());
  }

  /** A jar of the admin's own may be replaced while the network runs. */
  private async factsOf(jar: string, kind: Parameters<typeof readJar>[1]): Promise<JarFacts> {
    const key = await fingerprintOf(jar, kind).catch(() => jar);
    return once(this.facts, key, () => readJar(jar, kind));
  }

  private async fetch(role: Role, env: Variables): Promise<void> {
    const choice = await this.choose(role, env);
    if (choice) return this.download(role, choice);
    await once(this.unpinned, role, () => this.fetchNewest(role));
  }

  private async fetchNewest(role: Role): Promise<Choice> {
    const { project } = PROGRAMS[role];
    try {
      const version = await newestRelease(project).catch((error: unknown) => {
        throw notDownloaded(role, undefined, error);
      });
      await this.download(role, choiceOf(role, version));
      await keepDefaultVersion(project, version);
      return choiceOf(role, version);
    } catch (error) {
      const cached = newestCachedChoice(role);
      if (!cached) throw error;
      return cached;
    }
  }

  private async download(role: Role, { jar, version = "", build }: Choice): Promise<void> {
    if (existsSync(jar)) return;
    const { project } = PROGRAMS[role];
    await once(this.fetches, jar, async () => {
      if (!isOffline()) this.listener.onProgress?.(`downloading ${project} ${version}`);
      await downloadJar(project, version, jar, undefined, build).catch((error: unknown) => {
        throw notDownloaded(role, version, error);
      });
      return jar;
    }).finally(() => this.fetches.delete(jar));
  }

  private async shareFilesOf(jvm: Jvm, options: string[]): Promise<string[]> {
    if (options.some((option) => option.startsWith(REPO_PROPERTY))) return [];
    const folder = await once(this.unpacked, await fingerprintOf(jvm.jar), () =>
      unpackPaper(jvm, options, () => this.listener.onProgress?.(`unpacking ${jvm.jar}, once`)),
    );
    return folder ? [REPO_PROPERTY + folder] : [];
  }

  private findAgent({ java, jar }: Jvm): Promise<string> {
    const build = () => {
      this.listener.onProgress?.("building the Velocity plugin, once");
      // Only a compiler as new as the jar can read it. Without one, PaperMC's published API serves.
      const home = join(realpathSync(java.path), "../..");
      const isJdk = existsSync(join(home, "bin", "javac"));
      const against = isJdk || java.major === OLDEST_JAVA ? jar : undefined;
      return buildAgentJar(against, isJdk ? home : undefined).catch((error: unknown) => {
        const problem = `the Velocity plugin was not built: ${messageOf(error)}`;
        throw new UsherError("CannotStart", problem);
      });
    };
    return once(this.fetches, "agent", async () => {
      const agentJar = findAgentJar() ?? (await build());
      await readJar(agentJar, "agent");
      return agentJar;
    });
  }

  private tell(finding: string): void {
    if (!this.told.has(finding)) this.listener.onFinding?.(finding);
    this.told.add(finding);
  }
}

/** Callers share one attempt, and one that failed is made again. */
function once<Key, T>(
  attempts: Map<Key, Promise<T>>,
  key: Key,
  attempt: () => Promise<T>,
): Promise<T> {
  const known = attempts.get(key);
  if (known) return known;
  const made = attempt();
  attempts.set(key, made);
  made.catch(() => attempts.delete(key));
  return made;
}

function notDownloaded(role: Role, version: string | undefined, error: unknown): UsherError {
  const { project, jarVariable } = PROGRAMS[role];
  const otherwise = `set ${jarVariable} to a jar of your own, or add --practice`;
  const what = version ? `${project} ${version}` : project;
  return new UsherError(
    "CannotStart",
    `${what} was not downloaded: ${messageOf(error)}; ${otherwise}`,
  );
}
