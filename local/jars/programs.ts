import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf, UsherError } from "../../model/errors.ts";
import type { Role } from "../../model/resources/pod.ts";
import type { Environment } from "../runner/pod-env.ts";
import { buildAgentJar, findAgentJar } from "./agent-jar.ts";
import { cacheDir } from "./cache.ts";
import { downloadJar, isOffline } from "./download.ts";
import { checkJar, findJava } from "./java.ts";

/** The version that the plugin is tested on, and the last that runs on Java 17. */
export const VELOCITY_VERSION = "3.4.0-SNAPSHOT";
const PRACTICE = fileURLToPath(new URL("../../bin/practice.js", import.meta.url));
const MANIFEST = "META-INF/MANIFEST.MF";

/** Real: a jar, downloaded if need be. Practice: the built-in program. Either: a jar if there is one. */
export type Preference = "real" | "practice" | "either";

export interface Program {
  command: string[];
  agentJar?: string;
  isPractice?: boolean;
}

export interface ProgramListener {
  /** A download or a build has begun, which may take a while. */
  onProgress?: (line: string) => void;
  /** What a kind of pod runs as. */
  onFinding?: (line: string) => void;
}

interface Jars {
  java: string;
  jar: string;
  agentJar?: string;
}

export function cachedVelocityJar(): string {
  return join(cacheDir(), "velocity.jar");
}

export function findVelocityJar(): string | undefined {
  const named = process.env["USHER_VELOCITY_JAR"];
  return named ? resolve(named) : [cachedVelocityJar()].find(existsSync);
}

/** Finds what to run for each pod, and says once what it found. */
export class Programs {
  private readonly found = new Map<string, Promise<Jars | undefined>>();

  constructor(
    private readonly preference: Record<Role, Preference>,
    private readonly listener: ProgramListener,
  ) {}

  async find(role: Role, env: Environment): Promise<Program> {
    const asked = env["VERSION"]?.toUpperCase() === "LATEST" ? undefined : env["VERSION"];
    const key = role === "proxy" || this.preference.server !== "real" ? role : `${role} ${asked}`;
    const finding =
      this.found.get(key) ?? (role === "proxy" ? this.findVelocity() : this.findPaper(asked));
    this.found.set(key, finding);
    finding.catch(() => this.found.delete(key));

    const jars = await finding;
    if (!jars) return { command: [process.execPath, PRACTICE, role], isPractice: true };
    const memory = /^\d+[mg]$/i.test(env["MEMORY"] ?? "") ? [`-Xmx${env["MEMORY"]}`] : [];
    const args = role === "server" ? ["--nogui"] : [];
    return { command: [jars.java, ...memory, "-jar", jars.jar, ...args], agentJar: jars.agentJar };
  }

  private async findVelocity(): Promise<Jars | undefined> {
    const preference = this.preference.proxy;
    let jar = findVelocityJar();
    let agentJar = findAgentJar();
    // Building the plugin downloads its libraries, which a jar that merely lies in the cache does not ask for.
    const isAtHand = jar && (agentJar ?? process.env["USHER_VELOCITY_JAR"]);
    if (preference === "practice" || (preference === "either" && !isAtHand)) {
      this.listener.onFinding?.("proxies are the built-in practice proxy, not Velocity");
      return undefined;
    }
    const java = findJava();
    jar ??= await this.download("velocity", VELOCITY_VERSION, cachedVelocityJar());
    checkJar(jar, "the Velocity jar", "com/velocitypowered/proxy/");
    if (!agentJar) {
      this.listener.onProgress?.("building the Velocity plugin, once");
      agentJar = await buildAgentJar(jar).catch((error: unknown) => {
        throw new UsherError(
          "CannotStart",
          `the Velocity plugin was not built: ${messageOf(error)}`,
        );
      });
    }
    checkJar(agentJar, "the agent jar", "cloud/usher/");
    this.listener.onFinding?.(`proxies are Velocity, from ${jar}`);
    return { java, jar, agentJar };
  }

  private async findPaper(version: string | undefined): Promise<Jars | undefined> {
    const preference = this.preference.server;
    const named = process.env["USHER_PAPER_JAR"];
    const cached = join(cacheDir(), `paper-${encodeURIComponent(version ?? "latest")}.jar`);
    let jar = named ? resolve(named) : [cached].find(existsSync);
    if (preference === "practice" || (preference === "either" && !jar)) {
      this.listener.onFinding?.(
        "servers are the built-in practice server, not Paper; a real client cannot play on them",
      );
      return undefined;
    }
    const java = findJava();
    jar ??= await this.download("paper", version, cached);
    checkJar(jar, "the Paper jar", MANIFEST);
    this.listener.onFinding?.(`servers are Paper, from ${jar}`);
    return { java, jar };
  }

  private async download(
    project: "velocity" | "paper",
    version: string | undefined,
    path: string,
  ): Promise<string> {
    if (!isOffline()) this.listener.onProgress?.(`downloading ${project} ${version ?? "(newest)"}`);
    await downloadJar(project, version, path).catch((error: unknown) => {
      const otherwise = `set USHER_${project.toUpperCase()}_JAR to a jar of your own, or add --practice`;
      throw new UsherError(
        "CannotStart",
        `${project} was not downloaded: ${messageOf(error)}; ${otherwise}`,
      );
    });
    return path;
  }
}
