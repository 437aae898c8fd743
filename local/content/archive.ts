// Reads a zip or a tar.gz as a tree. Nothing is written under a name that the archive chose.
import { isUtf8 } from "node:buffer";
import { constants, createReadStream } from "node:fs";
import { posix } from "node:path";
import { PassThrough } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { Parser, type ReadEntry } from "tar";
import yauzl from "yauzl";
import { messageOf } from "../../model/errors.ts";
import { formatBytes, MAX_ARCHIVE_BYTES, MAX_INDIRECT_LINKS } from "../../model/limits.ts";
import { isExecutable } from "./folder.ts";
import {
  checkCount,
  checkedPath,
  isLitter,
  isWithin,
  leavesFolder,
  linkLeaves,
  type Intake,
  type Tree,
  type TreeFile,
  treeOf,
} from "./tree.ts";

const LONGEST_LINK_BYTES = 4_096;
const UTF8_NAMES = 0x800;

export async function readArchive(file: string, intake: Intake): Promise<Tree> {
  const unpacked = new Unpacked(intake);
  const head = await buffer(createReadStream(file, { end: 1 }));
  await (head.toString("latin1") === "PK" ? readZip : readTar)(file, unpacked);
  return unpacked.toTree();
}

export function checkSize(bytes: number): void {
  if (bytes > MAX_ARCHIVE_BYTES)
    throw new Error(`it holds more than ${formatBytes(MAX_ARCHIVE_BYTES)}`);
}

async function readZip(file: string, unpacked: Unpacked): Promise<void> {
  const zip = await yauzl
    .openPromise(file, { autoClose: false, decodeStrings: false })
    .catch((error: unknown) => Promise.reject(damaged(error)));
  try {
    checkCount(zip.entryCount);
    const entries = [];
    for await (const entry of orDamaged(zip.eachEntry())) entries.push(entry);
    checkSize(entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0));
    for (const entry of entries) {
      const { fileNameRaw, extraFields, uncompressedSize } = entry;
      // macOS, and zip in a shell with no locale, write UTF-8 and do not say so.
      const flags = isUtf8(fileNameRaw) ? UTF8_NAMES : 0;
      const name = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
      const mode = entry.externalFileAttributes >>> 16;
      if (entry.isEncrypted()) throw new Error(`${name} is encrypted`);
      const content = async function* () {
        let checksum = 0;
        for await (const chunk of (await zip.openReadStreamPromise(
          entry,
        )) as AsyncIterable<Buffer>) {
          checksum = crc32(chunk, checksum);
          yield chunk;
        }
        if (checksum !== entry.crc32) throw new Error(`${name} is damaged`);
      };
      if (name.endsWith("/")) unpacked.addFolder(name);
      else if ((mode & constants.S_IFMT) !== constants.S_IFLNK)
        await unpacked.addFile(name, uncompressedSize, mode, orDamaged(content()));
      else if (uncompressedSize > LONGEST_LINK_BYTES) throw new Error(`${name} is damaged`);
      else unpacked.addLink(name, await text(orDamaged(content())), posix.dirname(name));
    }
  } finally {
    zip.close();
  }
}

async function readTar(file: string, unpacked: Unpacked): Promise<void> {
  const failed = new AbortController();
  const add = async (entry: ReadEntry) => {
    failed.signal.throwIfAborted();
    const { type, path, size, mode = 0, linkpath = "" } = entry;
    if (["File", "OldFile", "ContiguousFile"].includes(type))
      await unpacked.addFile(path, size, mode, contentOf(entry, failed.signal));
    else if (type === "Directory") unpacked.addFolder(path);
    else if (type === "SymbolicLink") unpacked.addLink(path, linkpath, posix.dirname(path));
    else if (type === "Link") unpacked.addLink(path, linkpath, "");
    else throw new Error(`${path} is neither a file, a folder nor a link`);
    entry.resume();
  };
  const source = createReadStream(file);
  // The limit is on what it unpacks to: an empty region file shrinks a thousandfold.
  const parser = new Parser({ strict: true, maxDecompressionRatio: Infinity });
  let added = Promise.resolve();
  try {
    await new Promise((resolve, reject) => {
      parser.on("entry", (entry: ReadEntry) => {
        added = added.then(() => add(entry));
        added.catch(reject);
      });
      parser.on("ignoredEntry", ({ path }: ReadEntry) =>
        reject(new Error(`${path} is neither a file, a folder nor a link`)),
      );
      parser.on("error", (error: unknown) => reject(damaged(error))).on("end", resolve);
      source.on("error", reject).pipe(parser as unknown as NodeJS.WritableStream);
    });
  } catch (error) {
    source.destroy();
    failed.abort();
    // Nothing may still be on its way into the store once that is given up.
    await added.catch(() => {});
    throw error;
  }
  await added;
}

/** The entry at which an archive is damaged never ends by itself. */
async function* contentOf(entry: ReadEntry, signal: AbortSignal): AsyncIterable<Buffer> {
  yield* entry.pipe(new PassThrough({ signal })) as AsyncIterable<Buffer>;
}

async function* orDamaged<Item>(items: AsyncIterable<Item>): AsyncIterable<Item> {
  try {
    yield* items;
  } catch (error) {
    throw damaged(error);
  }
}

function damaged(error: unknown): Error {
  return new Error(`it is not a whole zip or tar.gz (${messageOf(error)})`);
}

/** What an archive has given so far. Of two entries with one path, the later counts. */
class Unpacked {
  private readonly files = new Map<string, TreeFile>();
  private readonly folders = new Set<string>();
  private readonly links = new Map<string, string>();
  private entries = 0;
  private bytes = 0;

  constructor(private readonly intake: Intake) {}

  async addFile(
    written: string,
    bytes: number,
    mode: number,
    content: AsyncIterable<Buffer>,
  ): Promise<void> {
    const path = this.admit(written, bytes);
    if (!path) return;
    const { sha256 } = await this.intake.add(content, bytes);
    this.files.set(path, { path, sha256, bytes, executable: isExecutable(mode) });
  }

  addFolder(written: string): void {
    const path = this.admit(written, 0);
    if (path) this.folders.add(path);
  }

  /** The target is written as seen from `base`. */
  addLink(written: string, target: string, base: string): void {
    const path = this.admit(written, 0);
    if (!path) return;
    if (posix.isAbsolute(target) || leavesFolder(posix.join(base, target)))
      throw linkLeaves(path, target);
    this.links.set(path, checkedPath(posix.join(base, target)));
  }

  toTree(): Tree {
    for (const [path, target] of this.links) if (this.files.has(target)) this.copy(path, target);
    if (this.links.size > MAX_INDIRECT_LINKS)
      throw new Error(
        `more than ${MAX_INDIRECT_LINKS} of its links do not lead straight to a file`,
      );
    while (this.links.size > 0) this.copy(...this.nextLink());
    return treeOf([...this.files.values()], [...this.folders]);
  }

  /** One whose target neither holds another link nor lies behind one. */
  private nextLink(): [path: string, target: string] {
    const paths = [...this.links.keys()];
    const next = [...this.links].find(
      ([, to]) => to && !paths.some((link) => isWithin(link, to) || isWithin(to, link)),
    );
    if (!next) throw new Error(`the link ${paths[0]} leads in a circle`);
    return next;
  }

  private copy(path: string, target: string): void {
    this.links.delete(path);
    const moved = (from: string) => path + from.slice(target.length);
    const file = this.files.get(target);
    const files = file ? [file] : [...this.files.values()].filter((f) => isWithin(f.path, target));
    const folders = file ? [] : [...this.folders].filter((folder) => isWithin(folder, target));
    if (files.length + folders.length === 0) throw new Error(`the link ${path} leads nowhere`);
    for (const folder of folders) this.addFolder(moved(folder));
    for (const original of files) {
      const copy = this.admit(moved(original.path), original.bytes);
      if (copy) this.files.set(copy, { ...original, path: copy });
    }
  }

  /** Returns its plain path, or "" if it is to be left out. */
  private admit(written: string, bytes: number): string {
    checkCount(++this.entries);
    checkSize((this.bytes += bytes));
    const path = checkedPath(written);
    return isLitter(path) ? "" : path;
  }
}
