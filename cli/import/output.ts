// Writes the new folder whole, or not at all.
import { constants, readdirSync, readFileSync, realpathSync } from "node:fs";
import * as fs from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { mapAll } from "../../local/content/folder.ts";
import { UsherError } from "../../model/errors.ts";
import { badInput, isInside, type SourceFile, statOf } from "./folder.ts";

const STAGING = ".importing";

export interface OutputFile {
  path: string;
  /** Text, or a file to copy. */
  content: string | Buffer | SourceFile;
}

/** `sources` are real paths. */
export function checkOutput(out: string, sources: string[]): void {
  const real = realPathOf(resolve(out));
  const source = sources.find((each) => isInside(real, each));
  if (source) {
    throw badInput(
      `--out ${out} is inside ${source}, and nothing is written to the old network; choose a folder outside it`,
    );
  }
  const stats = statOf(out);
  if (!stats) return;
  if (!stats.isDirectory()) throw badInput(`--out ${out} is a file; give a new or empty folder`);
  const names = readdirSync(out).filter((name) => name !== "lost+found");
  if (names.includes(STAGING))
    throw badInput(`${out} holds an import that is under way or was killed; if killed, delete it`);
  if (names.length > 0) throw badInput(`--out ${out} is not empty; give a new or empty folder`);
}

/** Of a path that need not exist yet. */
function realPathOf(path: string): string {
  return statOf(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));
}

/** The first of these files on which a process holds a lock. Only Linux tells. */
export function findLocked(files: SourceFile[]): SourceFile | undefined {
  if (!statOf("/proc/locks")) return undefined;
  const locks = readFileSync("/proc/locks", "utf8").matchAll(/ [0-9a-f]+:[0-9a-f]+:(\d+) /g);
  // Btrfs and overlays list a lock under another device than stat gives, so the inode has to do.
  const inodes = new Set(Array.from(locks, ([, inode]) => Number(inode)));
  return files.find(({ stats }) => inodes.has(stats.ino));
}

export function stillRunning({ source }: SourceFile, sign: string): UsherError {
  return new UsherError(
    "WrongPhase",
    `${source} ${sign}, so the network seems to be running, and a copy could be damaged; ` +
      "stop it first, or add --while-running for a trial",
  );
}

export interface WriteOptions {
  whileRunning: boolean;
  signal: AbortSignal;
}

/** The last file appears last, so that its presence vouches for the rest. */
export async function writeOutput(
  out: string,
  files: OutputFile[],
  options: WriteOptions,
): Promise<void> {
  const created = await fs.mkdir(out, { recursive: true });
  const staging = join(out, STAGING);
  await fs.mkdir(staging, { mode: 0o700 });
  const moved: string[] = [];
  try {
    await fill(staging, files, options);
    for (const name of new Set(files.map(({ path }) => path.split("/")[0] ?? path))) {
      await fs.rename(join(staging, name), join(out, name));
      moved.push(join(out, name));
    }
    await fs.rmdir(staging);
  } catch (error) {
    for (const path of [staging, ...moved]) await fs.rm(path, { recursive: true, force: true });
    if (created) await removeEmpty(resolve(out), resolve(created));
    throw error;
  }
}

async function removeEmpty(deepest: string, top: string): Promise<void> {
  for (let path = deepest; isInside(path, top); path = dirname(path))
    await fs.rmdir(path).catch(() => {});
}

async function fill(staging: string, files: OutputFile[], options: WriteOptions): Promise<void> {
  // Any of them may hold a password, a key or players' addresses.
  for (const folder of new Set(files.map(({ path }) => dirname(path))))
    await fs.mkdir(join(staging, folder), { recursive: true, mode: 0o700 });

  await mapAll(files, async ({ path, content }) => {
    options.signal.throwIfAborted();
    const target = join(staging, path);
    await (isCopy(content)
      ? copy(content, target, options.whileRunning)
      : fs.writeFile(target, content, { mode: 0o600 }));
  });
}

function isCopy(content: OutputFile["content"]): content is SourceFile {
  return typeof content !== "string" && !Buffer.isBuffer(content);
}

async function copy(file: SourceFile, target: string, whileRunning: boolean): Promise<void> {
  const { source, stats } = file;
  try {
    // Where the file system can, this shares blocks with the source until one of the two is written.
    await fs.copyFile(source, target, constants.COPYFILE_FICLONE);
  } catch (error) {
    if (statOf(source)) throw error;
    if (whileRunning) return;
    throw stillRunning(file, "was deleted while it was copied");
  }
  const after = statOf(source);
  if (!whileRunning && (after?.mtimeMs !== stats.mtimeMs || after.size !== stats.size))
    throw stillRunning(file, "changed while it was copied");
  await fs.chmod(target, 0o600 | (stats.mode & 0o100));
}
