// Reads a folder as a tree.
import { createReadStream, existsSync, type Stats } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import pLimit from "p-limit";
import * as z from "zod";
import {
  checkCount,
  isLitter,
  leavesFolder,
  linkLeaves,
  type Intake,
  type Tree,
  treeOf,
} from "./tree.ts";

const AT_ONCE = 8;

/** The coarsest clock that a file system keeps. A second write within it would not show. */
export const TIMESTAMP_GRAIN_MS = 2_000;

/** The checksum of each file when it was last read, by its stamp. */
export const Stamps = z.record(z.string(), z.string());
export type Stamps = z.infer<typeof Stamps>;

interface Listed {
  path: string;
  stats: Stats;
}

interface Listing {
  folders: string[];
  files: Listed[];
}

export function stampOf({ dev, ino, size, mtimeMs, ctimeMs }: Stats): string {
  return [dev, ino, size, mtimeMs, ctimeMs].join(" ");
}

export function isExecutable(mode: number): boolean {
  return (mode & 0o100) !== 0;
}

/** A file whose stamp is known is not read again, which is what makes an unchanged `apply` quick. */
export async function readFolder(
  root: string,
  intake: Intake,
  known: Stamps = {},
): Promise<{ tree: Tree; stamps: Stamps }> {
  const settledBeforeMs = Date.now() - TIMESTAMP_GRAIN_MS;
  const { folders, files } = await listFolder(root);
  const stamps: Stamps = {};
  const read = await mapAll(files, async ({ path, stats }) => {
    const stamp = stampOf(stats);
    let sha256 = known[stamp];
    if (!sha256 || !(await intake.has(sha256))) {
      const source = createReadStream(join(root, path));
      ({ sha256 } = await intake.add(source, stats.size));
      await checkUnchanged(root, { path, stats });
    }
    if (stats.ctimeMs < settledBeforeMs) stamps[stamp] = sha256;
    return { path, sha256, bytes: stats.size, executable: isExecutable(stats.mode) };
  });
  return { tree: treeOf(read, folders), stamps };
}

export async function checkUnchanged(root: string, { path, stats }: Listed): Promise<void> {
  if (stampOf(await stat(join(root, path))) !== stampOf(stats))
    throw new Error(`${path} changed while it was read; stop what writes to it`);
}

/** Follows the links that stay inside, and refuses the others. */
export async function listFolder(root: string): Promise<Listing> {
  const top = await realpath(root);
  const listing: Listing = { folders: [], files: [] };
  const walk = async (folder: string, above: string[]): Promise<void> => {
    const real = await realpath(join(top, folder));
    if (above.includes(real)) throw new Error(`the link ${folder} leads in a circle`);
    const entries = (await readdir(real, { withFileTypes: true })).filter(
      ({ name }) => !isLitter(name),
    );
    checkCount(listing.folders.length + listing.files.length + entries.length);
    const found = await Promise.all(
      entries.map(async (entry) => {
        const path = folder ? `${folder}/${entry.name}` : entry.name;
        if (entry.isSymbolicLink()) await checkLink(top, path);
        if (entry.name.includes("\uFFFD") && !existsSync(join(top, path)))
          throw new Error(`the name of ${path} is not UTF-8; rename it`);
        return { path, stats: await stat(join(top, path)) };
      }),
    );
    for (const { path, stats } of found) {
      if (stats.isFile()) listing.files.push({ path, stats });
      if (!stats.isDirectory()) continue;
      listing.folders.push(path);
      await walk(path, [...above, real]);
    }
  };
  await walk("", []);
  return listing;
}

async function checkLink(top: string, path: string): Promise<void> {
  const target = await realpath(join(top, path)).catch(() => {
    throw new Error(`the link ${path} leads nowhere`);
  });
  if (leavesFolder(relative(top, target)))
    throw linkLeaves(path, relative(dirname(join(top, path)), target));
}

/** Works on a few files at a time. After a failure it begins no more, and waits for those under way. */
export async function mapAll<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit({ concurrency: AT_ONCE, rejectOnClear: true });
  const results = items.map((item) => limit(work, item));
  try {
    return await Promise.all(results);
  } catch (error) {
    limit.clearQueue();
    await Promise.allSettled(results);
    throw error;
  }
}
