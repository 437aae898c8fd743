// Lays templates over a working directory, which may hold a world or what another proxy handed on.
import { constants, createReadStream, existsSync, statSync } from "node:fs";
import { chmod, copyFile, mkdir, readdir, readFile, rename, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import {
  beginsAsDatabase,
  DATABASE_HEADER_BYTES,
  databaseOfJournal,
  isData,
  journalsOf,
} from "../content/data-files.ts";
import { mapAll } from "../content/folder.ts";
import { CHECKSUMS_ONLY } from "../content/store.ts";
import { isWithin, parentsOf, type TreeFile, treeOf } from "../content/tree.ts";
import { PART_SUFFIX, writeWhole } from "../state/files.ts";
import { hasPlaceholders, mayHavePlaceholders } from "./placeholders.ts";
import { isSettingsFile, parseSettings } from "./settings.ts";

/** What an admin ships although it lies in a level's folder. */
const LEVEL_SETTINGS = /\/(datapacks\/|serverconfig\/|paper-world\.yml$)/;

/** In place of the checksum of a file with placeholders, which each start writes anew. */
const REWRITTEN = "rewritten";

/** Content that is ready to be copied, with its paths as they are in the working directory. */
export interface Layer {
  folders: string[];
  files: LayerFile[];
}
export type LayerFile = TreeFile & { source: string };

export interface Destination {
  directory: string;
  /** Writes a file whose placeholders are to be replaced. */
  place(path: string, content: Buffer): Promise<void>;
  /** Paths that are not the templates' to write. */
  reserved: string[];
}

/**
 * A file is written if it is new, missing, or has changed in the template since `before`. So a
 * restart undoes nothing that a plugin or an admin did. Returns what is now from a template.
 */
export async function layTemplates(
  layers: Layer[],
  before: Record<string, string>,
  destination: Destination,
): Promise<Record<string, string>> {
  const { directory, reserved } = destination;
  const laid = new Map(Object.entries(before));
  const present = new Present(directory, new Map(laid));
  const isOpen = (path: string) =>
    !reserved.some((own) => isWithin(path, own)) && !present.isInLevel(path);
  const wanted = new Map(layers.flatMap(({ files }) => files).map((file) => [file.path, file]));

  // Every choice is made before the first write, which could make a level of what was none.
  const tree = treeOf(
    [...wanted.values()],
    layers.flatMap((layer) => layer.folders),
  );
  const folders = tree.folders.filter(isOpen);
  const dropped = [...laid.keys()].filter((path) => !wanted.has(path));
  const removed = await filterAll(dropped.filter(isOpen), (path) => present.isUntouched(path));
  const open = [...wanted.values()].filter(({ path }) => isOpen(path));
  const due = await filterAll(open, (file) => present.isDue(file));
  const duePaths = new Set(due.map(({ path }) => path));
  const written = due.filter(({ path }) => {
    const database = databaseOfJournal(path);
    return !database || duePaths.has(database) || !present.has(database);
  });

  await mapAll(removed, (path) => rm(join(directory, path)));
  for (const path of dropped) laid.delete(path);
  for (const folder of new Set([...folders, ...written.flatMap(({ path }) => parentsOf(path))])) {
    if (present.isFile(folder)) await putAside(join(directory, folder));
    await mkdir(join(directory, folder), { recursive: true });
  }
  // A level that was cut short has no level.dat, so the next start completes it.
  const isLast = ({ path }: LayerFile) => basename(path).startsWith("level.dat");
  for (const files of [written.filter((file) => !isLast(file)), written.filter(isLast)])
    await mapAll(files, async (file) => {
      if (present.has(file.path) && !present.isFile(file.path))
        await putAside(join(directory, file.path));
      laid.set(file.path, await write(file, destination));
    });
  return Object.fromEntries(laid);
}

/** Puts it there whole or not at all. */
export async function copyInto(directory: string, file: LayerFile): Promise<void> {
  const target = join(directory, file.path);
  await copyFile(file.source, target + PART_SUFFIX, constants.COPYFILE_FICLONE);
  await chmod(target + PART_SUFFIX, file.executable ? 0o755 : 0o644);
  await rename(target + PART_SUFFIX, target);
}

/** For a file where a template now has a folder, or the reverse. */
async function putAside(path: string): Promise<void> {
  const isEmpty = await readdir(path, { recursive: true, withFileTypes: true }).then(
    (entries) => entries.every((entry) => entry.isDirectory()),
    () => false,
  );
  await (isEmpty
    ? rm(path, { recursive: true })
    : rename(path, `${path}.before-template-${Date.now()}`));
}

/** Returns what to remember it by. */
async function write(file: LayerFile, { directory, ...destination }: Destination): Promise<string> {
  const target = join(directory, file.path);
  if (isSettingsFile(file.path) && existsSync(target)) {
    const settings = parseSettings(file.path, await readFile(target));
    for (const [key, value] of parseSettings(file.path, await readFile(file.source)).entries())
      settings.set(key, value);
    await writeWhole(target, settings.toBytes());
    return file.sha256;
  }
  const content = !isSettingsFile(file.path) && (await contentWithPlaceholders(file));
  await (content ? destination.place(file.path, content) : copyInto(directory, file));
  return content ? REWRITTEN : file.sha256;
}

async function contentWithPlaceholders(file: LayerFile): Promise<Buffer | undefined> {
  if (!mayHavePlaceholders(file.path, file.bytes)) return undefined;
  const content = await readFile(file.source);
  return hasPlaceholders(file.path, content) ? content : undefined;
}

async function filterAll<Item>(
  items: Item[],
  passes: (item: Item) => Promise<boolean>,
): Promise<Item[]> {
  const verdicts = await mapAll(items, passes);
  return items.filter((_, index) => verdicts[index]);
}

/** The working directory as it was found. */
class Present {
  private readonly levels = new Map<string, boolean>();

  constructor(
    private readonly directory: string,
    private readonly laid: Map<string, string>,
  ) {}

  has(path: string): boolean {
    return existsSync(join(this.directory, path));
  }

  isFile(path: string): boolean {
    return this.has(path) && statSync(join(this.directory, path)).isFile();
  }

  isInLevel(path: string): boolean {
    return !LEVEL_SETTINGS.test(path) && parentsOf(path).some((folder) => this.isLevel(folder));
  }

  async isDue(file: LayerFile): Promise<boolean> {
    const { path, sha256 } = file;
    if (!this.has(path)) return true;
    // The values of a settings file's placeholders may have changed.
    const isMergedAnew = isSettingsFile(path) && (await contentWithPlaceholders(file));
    if (this.laid.get(path) === sha256 && !isMergedAnew) return false;
    if (!this.isFile(path)) return true;
    return !(await this.isData(path)) || this.isUntouched(path);
  }

  /** Whether it is still what a template made it. A database and its journals count as one. */
  async isUntouched(path: string): Promise<boolean> {
    const database = databaseOfJournal(path) ?? path;
    for (const part of [database, ...journalsOf(database)])
      if (part !== path && this.has(part) && !(await this.isAsLaid(part))) return false;
    return this.isAsLaid(path);
  }

  private async isAsLaid(path: string): Promise<boolean> {
    if (!this.isFile(path)) return false;
    if (this.laid.get(path) === REWRITTEN) return !(await this.isData(path));
    const { sha256 } = await CHECKSUMS_ONLY.add(createReadStream(join(this.directory, path)), 0);
    return sha256 === this.laid.get(path);
  }

  private async isData(path: string): Promise<boolean> {
    const end = DATABASE_HEADER_BYTES - 1;
    const head = () => buffer(createReadStream(join(this.directory, path), { end }));
    return isData(path) || beginsAsDatabase(await head());
  }

  private isLevel(folder: string): boolean {
    const isLevel =
      this.levels.get(folder) ??
      ["level.dat", "level.dat_old"].some((name) => this.has(`${folder}/${name}`));
    this.levels.set(folder, isLevel);
    return isLevel;
  }
}
