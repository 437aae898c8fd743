// Reads this machine and its network. Nothing is downloaded, built or created.
import { accessSync, constants, existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { findAgentJar } from "../../local/jars/agent-jar.ts";
import { cacheDir } from "../../local/jars/cache.ts";
import { type JarKind, readJar } from "../../local/jars/jar.ts";
import { findJava } from "../../local/jars/java.ts";
import { findVelocityJar, Programs } from "../../local/jars/programs.ts";
import { describeFilling, roomAt } from "../../local/state/disk.ts";
import type { StateDir } from "../../local/state/state-dir.ts";
import { StateFile } from "../../local/store/state-file.ts";
import { messageOf } from "../../model/errors.ts";
import type { Document } from "../../model/manifest/documents.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { roleOfGroup, variablesOf } from "../../model/resources/variables.ts";
import {
  groupsOf,
  networkOf,
  type Snapshot,
  snapshotFrom,
} from "../../operator/decide/snapshot.ts";
import { packageJson } from "../../runtime/package.ts";
import { connect } from "../connection/connect.ts";
import { check, found, type Section, Unread, unread } from "./finding.ts";
import { judgeMachine, type MachineFacts, type Objection } from "./machine.ts";
import { byNamespace, withManifest } from "./network-facts.ts";
import { judgeNetwork } from "./network.ts";
import { readPluginFiles } from "./read-plugin-files.ts";

export async function examineMachine(stateDir: StateDir, manifest: Document[]): Promise<Section[]> {
  let stored: Stored[] = [];
  const stateObjection = objectionTo(() => {
    checkWritable(stateDir.path);
    stored = new StateFile(stateDir.stateFile).load().filter((object) => stateDir.holds(object));
  });
  const home = stored[0]?.metadata.namespace;
  const documentsOf = byNamespace(manifest, home ?? "default");
  const snapshotWith = (namespace: string, documents: Document[], more: Stored[] = []) => {
    const present = namespace === home ? [...stored, ...more] : [];
    return snapshotFrom(namespace, withManifest(present, documents, namespace, Date.now()));
  };
  const programs = await readPrograms(documentsOf.map((each) => snapshotWith(...each)));
  const disk = describeFilling(roomAt(stateDir.path));
  const checks = judgeMachine({ ...programs, stateDir: stateObjection, disk });
  if (!stateDir.owner() && stateDir.isAdoptable()) {
    const problem = "the network runs without one, so nothing rolls, scales or is replaced";
    checks.push(
      check("supervisor", [
        found("NoSupervisor", "supervisor", problem, "run usher up, which adopts it"),
      ]),
    );
  }
  const running = stateDir.endpoint() ? await readRunning(stateDir).catch(unread) : undefined;
  if (running) {
    const fix =
      "read what usher up prints; if it hangs, kill -9 it and start it again, which disconnects nobody";
    const silent =
      running instanceof Unread && found("CoordinatorUnreachable", "usher up", running.why, fix);
    checks.push(check("usher up answers", [silent]));
  }
  const machine = { title: "This machine", checks };
  if (home === undefined && manifest.length === 0) {
    const nothing = new Unread(`none was read from ${stateDir.path}; check a manifest with -f`);
    return [machine, { title: "Network", checks: [check("network", [nothing])] }];
  }

  const live = Array.isArray(running) ? running : undefined;
  const idle = running instanceof Unread ? running : new Unread("nothing is running");
  const pluginFiles = await readPluginFiles(stateDir.podsDir, live ?? []);
  const networks = documentsOf.map(([namespace, documents]) => {
    return {
      title: `Network in ${namespace}`,
      checks: judgeNetwork({
        snapshot: snapshotWith(namespace, documents, live),
        pluginFiles: namespace === home ? pluginFiles : undefined,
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
  const kinds = ["Network", "ProxyGroup", "ServerGroup", "Pod"] as const;
  const objects = (await Promise.all(kinds.map((kind) => connection.list(kind)))).flat();
  if (objects.some(({ kind }) => kind === "Network")) await connection.view();
  return objects;
}

async function readPrograms(
  networks: Snapshot[],
): Promise<Omit<MachineFacts, "stateDir" | "disk">> {
  const { engines } = packageJson();
  return {
    node: { version: process.versions.node, oldest: engines.node.replace(">=", "") },
    java: objectionTo(findJava) ?? (await objectionToJavaFor(networks)),
    jars: [
      await readJars("Velocity", [findVelocityJar()], "downloads"),
      await readJars("agent", [findAgentJar()], "builds"),
      await readJars("Paper", findPaperJars(), "downloads"),
    ],
  };
}

/** A jar that cannot be read is named by a check of its own. */
async function objectionToJavaFor(networks: Snapshot[]): Promise<Objection> {
  const programs = new Programs({ proxy: "real", server: "real" }, {});
  for (const snapshot of networks) {
    for (const group of groupsOf(snapshot)) {
      const variables = variablesOf(group, networkOf(snapshot), snapshot);
      const problem = await programs
        .inspect(roleOfGroup(group), variables)
        .then(() => "", messageOf);
      if (problem.startsWith("Java ")) return problem;
    }
  }
  return undefined;
}

async function readJars(kind: JarKind, candidates: (string | undefined)[], gets: string) {
  const paths = candidates.filter((path) => path !== undefined);
  const objection =
    paths.length === 0
      ? new Unread(`there is none yet; usher up ${gets} it`)
      : await Promise.all(paths.map((path) => readJar(path, kind))).then(
          () => undefined,
          messageOf,
        );
  return { name: `${kind} jar`, variable: `USHER_${kind.toUpperCase()}_JAR`, objection };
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
