import { existsSync, lstatSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isDatabaseLock, journalsOf } from "../../local/content/data-files.ts";
import { type Copied, copyLive } from "../../local/content/live-copy.ts";
import { isWithin, leavesFolder } from "../../local/content/tree.ts";
import { blankSecret } from "../../local/init/blank-secret.ts";
import { MARKS } from "../../local/init/lay-out.ts";
import { StateDir } from "../../local/state/state-dir.ts";
import { StateFile } from "../../local/store/state-file.ts";
import { messageOf, UsherError } from "../../model/errors.ts";
import { type Secret, secretValue } from "../../model/resources/core.ts";
import { Label } from "../../model/resources/pod.ts";
import { duration, noSuch, plural } from "../../model/text/words.ts";
import { namesCluster, type TargetOptions } from "../connection/connection.ts";
import { print, warn } from "../terminal/output.ts";

const NAMES_SHOWN = 40;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

interface Source {
  name: string;
  folder: string;
  what: string;
}

export async function save(
  pod: string,
  paths: string[],
  to: string,
  options: TargetOptions,
): Promise<void> {
  if (namesCluster(options))
    throw new UsherError("BadRequest", "save is for one machine; on Kubernetes use kubectl cp");
  const stateDir = new StateDir(options.stateDir);
  stateDir.checkFormat();
  const source = find(pod, stateDir);
  let copied: Copied;
  try {
    copied = await copyOut(source, paths, to, stateDir);
  } catch (error) {
    // It has ended meanwhile, and its folder is now among the kept.
    if (!existsSync(source.folder)) return save(pod, paths, to, options);
    if (error instanceof UsherError) throw error;
    throw new UsherError("Internal", `${pod} was not saved: ${messageOf(error)}`);
  }
  for (const link of copied.linksLeftOut) warn(`${link} is left out: it is a link out of ${pod}`);
  const size = `${Math.ceil(copied.bytes / 2 ** 20)} MiB`;
  print(`Saved ${plural(copied.files, "file")} (${size}) of ${pod} in ${to}`);
}

function find(pod: string, { worldsDir, podsDir, kept, path }: StateDir): Source {
  const under = (parent: string, what: string) =>
    (existsSync(parent) ? readdirSync(parent) : []).map((name) => ({
      name,
      folder: join(parent, name),
      what,
    }));
  // Worlds first, since the folder of a world's pod holds only Usher's marks.
  const all = [...under(worldsDir, "a world"), ...under(podsDir, "a pod")];
  const ended = kept.notes().toSorted((a, b) => (b.endedAtMs ?? 0) - (a.endedAtMs ?? 0));
  for (const { name, endedAtMs = Date.now() } of ended) {
    const what = `ended ${duration(Date.now() - endedAtMs)} ago`;
    all.push({ name, folder: kept.folderOf(name), what });
  }
  const found = all.find(({ name, folder }) => name === pod && existsSync(folder));
  if (found) return found;

  const sources = all.filter((one) => one === all.find(({ name }) => name === one.name));
  const ofGroup = sources.filter(({ name }) => name.startsWith(`${pod}-`));
  const listed = ofGroup.length > 0 ? ofGroup : sources;
  const lines = listed.slice(0, NAMES_SHOWN).map(({ name, what }) => `  ${name} (${what})`);
  if (listed.length > NAMES_SHOWN) lines.push(`  and ${listed.length - NAMES_SHOWN} more`);
  const names = sources.map(({ name }) => name);
  const heading = lines.length > 0 ? `${path} holds:` : `${path} holds none`;
  throw new UsherError("NotFound", [noSuch("pod", pod, names), heading, ...lines].join("\n"));
}

/** Through a private folder, so that `to` never shows half a copy, or the secret. */
async function copyOut(
  source: Source,
  paths: string[],
  to: string,
  stateDir: StateDir,
): Promise<Copied> {
  const from = realpathSync(source.folder);
  if (!leavesFolder(relative(from, realPathOf(to))))
    throw new UsherError("BadRequest", `--to ${to} is inside ${source.name}`);
  // What a database has committed may lie in its journal alone.
  const chosen = paths
    .map((path) => innerPath(path, from, source.name))
    .flatMap((path) => (path ? [path, ...journalsOf(path)] : [""]));
  const isAll = paths.length === 0 || chosen.includes("");
  const takes = (path: string) =>
    !isLeftOut(path) && (isAll || chosen.some((one) => isWithin(path, one) || isWithin(one, path)));
  const topsIn = (folder: string) =>
    isAll
      ? readdirSync(folder).filter(takes)
      : [...new Set(chosen)].filter((a) => !chosen.some((b) => a !== b && isWithin(a, b)));
  checkFree(to, topsIn(from));

  // Plugins' config holds passwords, which the state directory kept from other users.
  await mkdir(to, { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(join(to, ".usher-save-"));
  const interrupt = () => {
    rmSync(staging, { recursive: true, force: true, maxRetries: 5 });
    process.exit(1);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    // Read before and after, in case the secret is rotated meanwhile.
    const secrets = secretsOf(stateDir);
    const writerPid = () => stateDir.processOf(source.name)?.pid;
    const copied = await copyLive({ from, to: staging, takes, writerPid });
    await blankSecret(from, staging, [...secrets, ...secretsOf(stateDir)]);
    if (!existsSync(from)) throw new Error("its folder has gone");
    const tops = topsIn(staging);
    checkFree(to, tops);
    for (const path of tops.filter((top) => isThere(join(staging, top)))) {
      await mkdir(dirname(join(to, path)), { recursive: true });
      await rename(join(staging, path), join(to, path));
    }
    return copied;
  } finally {
    await rm(staging, { recursive: true, force: true });
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

function isLeftOut(path: string): boolean {
  return MARKS.some((mark) => isWithin(path, mark)) || isDatabaseLock(path);
}

/** With its links followed. The folder itself is "". */
function innerPath(path: string, folder: string, pod: string): string {
  const inner = relative(folder, realPathOf(resolve(folder, path)));
  if (leavesFolder(inner))
    throw new UsherError("BadRequest", `${path} leaves the folder of ${pod}`);
  if (!existsSync(join(folder, inner))) throw new UsherError("NotFound", `${pod} has no ${path}`);
  if (isLeftOut(inner))
    throw new UsherError("BadRequest", `${path} is of use only to ${pod}, and is never saved`);
  return inner;
}

/** A folder is not merged either: the files of two days make no world, and no database. */
function checkFree(to: string, paths: string[]): void {
  const taken = paths
    .flatMap((path) => [path, ...journalsOf(path)])
    .map((path) => join(to, path))
    .find(isThere);
  if (taken) throw new UsherError("BadRequest", `${taken} is there already; give another --to`);
}

function isThere(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Its end need not exist. */
function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));
}

function secretsOf({ stateFile }: StateDir): string[] {
  return new StateFile(stateFile)
    .load()
    .filter(({ kind, metadata }) => kind === "Secret" && metadata.labels?.[Label.secretGeneration])
    .flatMap((secret) => secretValue(secret as Secret, "secret") ?? []);
}
