// Makes an archive whose bytes depend on nothing but the names and contents of a folder's files.
import { createHash, randomUUID } from "node:crypto";
import { Stats } from "node:fs";
import { mkdir, realpath, rename, rm, writeFile } from "node:fs/promises";
import { basename, join, relative, resolve } from "node:path";
import { Pack } from "tar";
import { PART_SUFFIX, unlessMissing } from "../state/files.ts";
import { checkSize } from "./archive.ts";
import { checkUnchanged, isExecutable, listFolder, mapAll } from "./folder.ts";
import { checkedPath, isWithin } from "./tree.ts";

/** An archive that was made here, whole or cut short. */
const OUTPUT = /-[0-9a-f]{8}\.tar\.gz(\.usher-part)?$/;

export interface Packed {
  path: string;
  sha256: string;
  files: number;
}

/** The name holds the checksum, so that a new archive never replaces one that pods still fetch. */
export async function packFolder(folder: string, outDir: string): Promise<Packed> {
  const name = basename(resolve(folder));
  const { folders, files } = await listWithoutOutput(folder, name, outDir);
  if (files.length === 0) throw new Error("it holds no file");
  checkSize(files.reduce((sum, { stats }) => sum + stats.size, 0));
  const pack = new Pack({
    cwd: folder,
    gzip: true,
    portable: true,
    noMtime: true,
    noDirRecurse: true,
    follow: true,
    strict: true,
    // Neither the umask nor a hard link may show in it.
    filter(_, stat) {
      if (!(stat instanceof Stats)) return true;
      const isOpen = stat.isDirectory() || isExecutable(stat.mode);
      stat.mode = (stat.mode & ~0o7777) | (isOpen ? 0o755 : 0o644);
      stat.nlink = 1;
      return true;
    },
  });
  for (const path of [...folders, ...files.map((file) => file.path)].toSorted())
    pack.add(checkedPath(path));
  const hash = createHash("sha256");
  const hashing = async function* () {
    for await (const chunk of pack.end()) {
      hash.update(chunk);
      yield chunk;
    }
  };
  await mkdir(outDir, { recursive: true });
  const partial = join(outDir, `${name}-${randomUUID().slice(0, 8)}.tar.gz${PART_SUFFIX}`);
  try {
    await writeFile(partial, hashing());
    await mapAll(files, (file) => checkUnchanged(folder, file));
    const sha256 = hash.digest("hex");
    const path = join(outDir, `${name}-${sha256.slice(0, 8)}.tar.gz`);
    await rename(partial, path);
    return { path, sha256, files: files.length };
  } finally {
    await rm(partial, { force: true });
  }
}

/** Leaves out this folder's earlier archives, and a folder that is there only to hold them. */
async function listWithoutOutput(folder: string, name: string, outDir: string) {
  const all = await listFolder(folder);
  const files = all.files.filter(({ path }) => {
    const stem = basename(path).replace(OUTPUT, "");
    return stem !== name || stem === basename(path);
  });
  const out = relative(
    await realpath(folder),
    (await realpath(outDir).catch(unlessMissing)) ?? "/",
  );
  const others = [
    ...files.map(({ path }) => path),
    ...all.folders.filter((f) => !isWithin(out, f)),
  ];
  const isNeeded = (path: string) =>
    !isWithin(out, path) || others.some((other) => isWithin(other, path));
  return { folders: all.folders.filter(isNeeded), files };
}
