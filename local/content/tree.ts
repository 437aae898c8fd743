// The list of what a folder or an archive holds. It has no links: each stands as a copy of its target.
import { posix } from "node:path";
import * as z from "zod";
import { MAX_CONTENT_ENTRIES, MAX_NAME_BYTES, MAX_PATH_BYTES } from "../../model/limits.ts";
import type { FileChanges } from "../../model/api/preview.ts";
import type { Content } from "../../model/resources/content.ts";

const TreeFile = z.object({
  path: z.string(),
  sha256: z.string(),
  bytes: z.number(),
  executable: z.boolean(),
});
export type TreeFile = z.infer<typeof TreeFile>;

/** Both lists are sorted, so that the same content makes the same tree. */
export const Tree = z.object({ folders: z.array(z.string()), files: z.array(TreeFile) });
export type Tree = z.infer<typeof Tree>;

/** Takes in the files of a folder or an archive. */
export interface Intake {
  add(content: AsyncIterable<Buffer>, expectedBytes: number): Promise<{ sha256: string }>;
  has(sha256: string): Promise<boolean>;
}

/** What tools leave in a folder, and the lock of a server that has the map open. */
const LITTER = /(^|\/)(\.git|\.DS_Store|__MACOSX|Thumbs\.db|session\.lock)(\/|$)/;

export function isLitter(path: string): boolean {
  return LITTER.test(path);
}

export function leavesFolder(path: string): boolean {
  return /^(\/|[a-z]:[\\/]|\.\.(\/|$))/i.test(posix.normalize(path));
}

/** A path as an archive has it, made plain. The top folder is "". */
export function checkedPath(written: string): string {
  if (leavesFolder(written) || written.split("/").includes(".."))
    throw new Error(`the path ${written} leaves its folder`);
  if (
    Buffer.byteLength(written) > MAX_PATH_BYTES ||
    written.split("/").some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES)
  )
    throw new Error(`the path ${written.slice(0, 80)}... is too long`);
  if (written.includes("\0")) throw new Error(`the path ${JSON.stringify(written)} is damaged`);
  return posix.join("/", written).replace(/^\/|\/$/g, "");
}

export function linkLeaves(path: string, target: string): Error {
  return new Error(`the link ${path} leaves its folder, to ${target}; put a copy in its place`);
}

export function checkCount(entries: number): void {
  if (entries > MAX_CONTENT_ENTRIES)
    throw new Error(
      `it holds more than ${MAX_CONTENT_ENTRIES.toLocaleString("en")} files and folders`,
    );
}

export function parentsOf(path: string): string[] {
  const names = path.split("/");
  return names.slice(1).map((_, depth) => names.slice(0, depth + 1).join("/"));
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

export function treeOf(files: TreeFile[], emptyFolders: string[]): Tree {
  const folders = new Set<string>();
  for (const path of [...files.map((file) => posix.dirname(file.path)), ...emptyFolders]) {
    for (let up = path; up !== "." && !folders.has(up); up = posix.dirname(up)) folders.add(up);
    checkCount(files.length + folders.size);
  }
  const both = files.find(({ path }) => folders.has(path));
  if (both) throw new Error(`${both.path} is both a file and a folder`);
  return {
    folders: [...folders].toSorted(),
    files: files.toSorted((a, b) => (a.path < b.path ? -1 : 1)),
  };
}

/** Where a file or a folder of a tree lies in a pod's directory. */
export function laidAt(path: string, { into = "" }: Content): string {
  return posix.join(into, path);
}

/** Each map has a checksum for each path. */
export function changesBetween(
  before: Map<string, string>,
  after: Map<string, string>,
): FileChanges {
  const paths = [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .toSorted();
  return {
    added: paths.filter((path) => !before.has(path)),
    changed: paths.filter((path) => before.has(path) && after.has(path)),
    removed: paths.filter((path) => !after.has(path)),
  };
}
