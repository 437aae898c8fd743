// Sorts a folder's files into a template, data that is seeded once, and what stays behind.
import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import {
  beginsAsDatabase,
  DATABASE_HEADER_BYTES,
  databaseOfJournal,
  isData,
  isDatabase,
  isDatabaseLock,
  isPlayerFile,
  isPlayerList,
} from "../../local/content/data-files.ts";
import { mapAll } from "../../local/content/folder.ts";
import { isLitter, parentsOf } from "../../local/content/tree.ts";
import { MAX_CONTENT_ENTRIES } from "../../model/limits.ts";
import { AGENT_JAR } from "../../model/resources/supplies.ts";
import { badInput, type Folder, type SourceFile } from "./folder.ts";
import { listOf, type Notes } from "./notes.ts";
import { SCRIPT } from "./programs.ts";

export const SECRET_NAME = /pass(word|wd)?\b|secret|token|api[-_]?key|private[-_]?key|license/i;

export const PLUGIN_JAR = /^plugins\/[^/]+\.jar$/i;

/** Usher or the program makes these again. */
const REMADE =
  /^((cache|libraries|versions|\.usher|plugins\/\.paper-remapped)\/|velocity\.toml|eula\.txt|forwarding\.secret)$/;
const NOT_NEEDED =
  /^((logs|crash-reports|debug|timings|backups?)\/|\.console_history|[^/]+\.(jar|log|hprof|zip|tar|t?gz)|(velocity\.toml|server\.properties)[^/]+)$/i;
/** It turns away every player whose proxy uses modern forwarding. */
const BUNGEEGUARD = /^plugins\/bungeeguard[^/]*\.jar$/i;

/**
 * A template puts back a file that is missing, so it takes only what is known to be a program or
 * its settings. Any other file may be a warp or a home that a player can delete.
 */
const SETTINGS = [
  /^plugins\/[^/]+\/(config|configuration|settings|messages)\.(ya?ml|toml|conf|json|properties|txt)$/i,
  /^(bukkit|spigot|paper|purpur|pufferfish|commands|help|permissions)\.yml$/,
  /^config\/paper-[\w-]+\.yml$/,
  /^(server-icon\.png|lang\/.*)$/,
];

export interface Sorted {
  template: SourceFile[];
  data: SourceFile[];
  /** Those that a running program holds a lock on. */
  lockable: SourceFile[];
  /** Where its links lead. */
  linked: string[];
}

export interface SortOptions {
  isEphemeral?: boolean;
  /** Real paths that are not this folder's to carry, such as a server inside the proxy's folder. */
  elsewhere: string[];
}

export async function sortFiles(
  folder: Folder,
  { isEphemeral, elsewhere }: SortOptions,
  notes: Notes,
): Promise<Sorted> {
  const unneeded: string[] = [];
  const { files, links, unusable } = folder.list((path) => {
    if (elsewhere.includes(resolve(folder.realPath, path))) return false;
    const isFolder = path.endsWith("/");
    // A world may have any name.
    if (isFolder && folder.has(`${path}level.dat`)) return true;
    if (REMADE.test(path) || path === `plugins/${AGENT_JAR}`) return false;
    if (isFolder && !path.startsWith("plugins/") && folder.has(`${path}server.properties`))
      notes.left(`${path}, which is another server's folder`);
    else if (BUNGEEGUARD.test(path)) notes.left(`${path}, which modern forwarding replaces`);
    else if (NOT_NEEDED.test(path) || (SCRIPT.test(path) && !path.includes("/")))
      unneeded.push(path);
    else return !(isFolder && isLitter(path));
    return false;
  });
  if (unneeded.length > 0) notes.left(`${listOf(unneeded)}, which Usher has no use for`);
  if (unusable.length > 0)
    notes.left(`${listOf(unusable)}: neither a file nor a folder that can be copied`);
  for (const [path, target] of links)
    notes.changed(`${path} was a link to ${target}, and is now a copy of its own`);

  const carried = files.filter(({ path }) => !isLitter(path) && !isDatabaseLock(path));
  const sorted = isEphemeral ? await asTemplate(carried, notes) : asWorld(carried);
  for (const part of [sorted.template, sorted.data]) checkCount(folder, part);
  const lockable = files.filter(({ path }) => isDatabase(path) || path.endsWith("/session.lock"));
  return { ...sorted, lockable, linked: [...links.values()] };
}

function asWorld(files: SourceFile[]): Pick<Sorted, "template" | "data"> {
  const isShipped = ({ path }: SourceFile) =>
    PLUGIN_JAR.test(path) || (SETTINGS.some((pattern) => pattern.test(path)) && !isData(path));
  return { template: files.filter(isShipped), data: files.filter((file) => !isShipped(file)) };
}

/** Every start begins from these files, so one that is kept up to date would go back in time. */
async function asTemplate(
  files: SourceFile[],
  notes: Notes,
): Promise<Pick<Sorted, "template" | "data">> {
  const verdicts = await mapAll(files, async ({ path, source }) => {
    if (PLUGIN_JAR.test(path)) return false;
    if (isPlayerFile(path) || isDatabase(path) || path === "usercache.json") return true;
    const head = () => buffer(createReadStream(source, { end: DATABASE_HEADER_BYTES - 1 }));
    return path.startsWith("plugins/") && beginsAsDatabase(await head());
  });
  const stored = new Set(files.filter((_, index) => verdicts[index]).map(({ path }) => path));
  const template = files.filter(
    ({ path }) => !stored.has(path) && !stored.has(databaseOfJournal(path) ?? ""),
  );
  stored.delete("usercache.json");
  const names = [...stored].map((path) =>
    isPlayerFile(path)
      ? `${parentsOf(path).findLast((each) => !isPlayerFile(each)) ?? "."}/`
      : path,
  );
  if (names.length > 0) {
    notes.left(
      `the databases and players' files in ${listOf(names)}, because it starts clean; give those plugins a database server, or import it without --ephemeral`,
    );
  }
  // Without them nobody could pass the whitelist, and the banned could join.
  const lists = template.filter(
    ({ path, stats }) => isPlayerList(path) && stats.size > "[]\r\n".length,
  );
  if (lists.length > 0) {
    const paths = listOf(lists.map(({ path }) => path));
    notes.check(
      `every start takes ${paths} from the template, so change them there and not in the game`,
    );
  }
  return { template, data: [] };
}

/** `usher up` would refuse it, after hours of copying. */
function checkCount(folder: Folder, files: SourceFile[]): void {
  const counts = new Map<string, number>();
  for (const { path } of files)
    for (const parent of parentsOf(path)) counts.set(parent, (counts.get(parent) ?? 0) + 1);
  if (files.length + counts.size <= MAX_CONTENT_ENTRIES) return;
  const [most] = [...counts].findLast(([, count]) => count > files.length / 2) ?? [];
  throw badInput(
    `${folder.given} holds more than ${MAX_CONTENT_ENTRIES.toLocaleString("en")} files and folders${most ? `, most of them in ${most}` : ""}; ` +
      "move some aside, and copy them in later with usher maintain",
  );
}
