// Reads this machine and its network. Nothing is downloaded, built or created.
import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { findAgentJar } from "../../local/jars/agent-jar.ts";
import { cacheDir } from "../../local/jars/cache.ts";
import { checkJar, findJava } from "../../local/jars/java.ts";
import { findVelocityJar } from "../../local/jars/programs.ts";
import type { StateDir } from "../../local/state-dir.ts";
import { StateFile } from "../../local/store/state-file.ts";
import { messageOf } from "../../model/errors.ts";
import type { Document } from "../../model/manifest/documents.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { snapshotFrom } from "../../operator/decide/snapshot.ts";
import { connect } from "../connect.ts";
import { check, found, type Section, Unread, unread } from "./finding.ts";
import { judgeMachine, type MachineFacts, type Objection } from "./machine.ts";
import { byNamespace, withManifest } from "./network-facts.ts";
import { judgeNetwork } from "./network.ts";

export async function examineMachine(stateDir: StateDir, manifest: Document[]): Promise<Section[]> {
  let stored: Stored[] = [];
  const stateObjection = objectionTo(() => {
    checkWritable(stateDir.path);
    stored = new StateFile(stateDir.stateFile).load().filter((object) => stateDir.holds(object));
  });
  const checks = judgeMachine({ ...readPrograms(), stateDir: stateObjection });
  const running = stateDir.endpoint() ? await readRunning(stateDir).catch(unread) : undefined;
  if (running) {
    const fix = "read what usher up prints; if it hangs, stop it and start it again";
    const silent =
      running instanceof Unread && found("CoordinatorUnreachable", "usher up", running.why, fix);
    checks.push(check("usher up answers", [silent]));
  }
  const machine = { title: "This machine", checks };
  const home = stored[0]?.metadata.namespace;
  if (home === undefined && manifest.length === 0) {
    const nothing = new Unread(`none was read from ${stateDir.path}; check a manifest with -f`);
    return [machine, { title: "Network", checks: [check("network", [nothing])] }];
  }

  const live = Array.isArray(running) ? running : undefined;
  const idle = running instanceof Unread ? running : new Unread("nothing is running");
  const networks = byNamespace(manifest, home ?? "default").map(([namespace, documents]) => {
    const present = namespace === home ? [...stored, ...(live ?? [])] : [];
    return {
      title: `Network in ${namespace}`,
      checks: judgeNetwork({
        snapshot: snapshotFrom(namespace, withManifest(present, documents, namespace, Date.now())),
        place: namespace === home ? "machine" : "manifest",
        unreadSources: new Map(),
        noStatus:
          documents.length > 0
            ? new Unread("run doctor without -f for that")
            : live
              ? undefined
              : idle,
      }),
    };
  });
  return [machine, ...networks];
}

async function readRunning({ path }: StateDir): Promise<Stored[]> {
  const connection = await connect({ stateDir: path });
  const kinds = ["Network", "ProxyGroup", "ServerGroup"] as const;
  const objects = (await Promise.all(kinds.map((kind) => connection.list(kind)))).flat();
  if (objects.some(({ kind }) => kind === "Network")) await connection.view();
  return objects;
}

function readPrograms(): Omit<MachineFacts, "stateDir"> {
  const { engines } = JSON.parse(
    readFileSync(new URL("../../package.json", import.meta.url), "utf8"),
  ) as { engines: { node: string } };
  return {
    node: { version: process.versions.node, oldest: engines.node.replace(">=", "") },
    java: objectionTo(findJava),
    jars: [
      readJars("Velocity", [findVelocityJar()], "com/velocitypowered/proxy/", "downloads"),
      readJars("agent", [findAgentJar()], "cloud/usher/", "builds"),
      readJars("Paper", findPaperJars(), "META-INF/MANIFEST.MF", "downloads"),
    ],
  };
}

function readJars(
  program: string,
  candidates: (string | undefined)[],
  entry: string,
  gets: string,
) {
  const name = `${program} jar`;
  const paths = candidates.filter((path) => path !== undefined);
  const objection =
    paths.length === 0
      ? new Unread(`there is none yet; usher up ${gets} it`)
      : objectionTo(() => paths.forEach((path) => checkJar(path, `the ${name}`, entry)));
  return { name, variable: `USHER_${program.toUpperCase()}_JAR`, objection };
}

function findPaperJars(): string[] {
  const named = process.env["USHER_PAPER_JAR"];
  if (named) return [named];
  try {
    return readdirSync(cacheDir())
      .filter((name) => /^paper-.*\.jar$/.test(name))
      .map((name) => join(cacheDir(), name));
  } catch {
    return [];
  }
}

/** A directory that is not there yet is made in the nearest one that is. */
function checkWritable(path: string): void {
  if (!existsSync(path)) return checkWritable(dirname(path));
  if (!statSync(path).isDirectory()) throw new Error(`${path} is a file, and not a directory`);
  accessSync(path, constants.W_OK | constants.X_OK);
}

function objectionTo(attempt: () => unknown): Objection {
  try {
    attempt();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
