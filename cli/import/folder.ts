// A folder of the old network, which is only ever read.
import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { leavesFolder } from "../../local/content/tree.ts";
import { messageOf, systemCodeOf, UsherError } from "../../model/errors.ts";
import { decodeText } from "../../model/manifest/saved-text.ts";

export interface SourceFile {
  /** From the top of its folder, with `/`. */
  path: string;
  source: string;
  stats: Stats;
}

export interface Listing {
  files: SourceFile[];
  /** Where each link that leaves the folder really leads, by its path. */
  links: Map<string, string>;
  /** Links that lead nowhere or round in a circle, sockets and the like. */
  unusable: string[];
}

export class Folder {
  readonly realPath: string;
  readonly name: string;

  /** `given` is the path as the admin typed it, which messages repeat. */
  constructor(readonly given: string) {
    const stats = statOf(given);
    if (!stats) throw badInput(`${given}: no such folder`);
    if (!stats.isDirectory()) throw badInput(`${given} is a file; give the folder that holds it`);
    this.realPath = realpathSync(given);
    this.name = basename(resolve(given));
  }

  pathTo(path: string): string {
    return join(this.given, path);
  }

  has(path: string): boolean {
    return statOf(this.pathTo(path)) !== undefined;
  }

  /** Of the files at its top or in one of its folders, the one that was last changed first. */
  fileNames(pattern: RegExp, path = "."): string[] {
    if (!statOf(this.pathTo(path))?.isDirectory()) return [];
    return readdirSync(this.pathTo(path))
      .filter((name) => pattern.test(name))
      .map((name) => ({ name, stats: statOf(this.pathTo(join(path, name))) }))
      .filter(({ stats }) => stats?.isFile())
      .toSorted((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0))
      .map(({ name }) => name);
  }

  /** For looking up a setting, whatever else the file holds. A file that is not there is empty. */
  skim(path: string): string {
    const isFile = statOf(this.pathTo(path))?.isFile();
    return isFile ? new TextDecoder().decode(readFileSync(this.pathTo(path))) : "";
  }

  /** For a file that is written out again, of which no character may be lost. */
  parse<T>(path: string, read: (text: string) => T): T {
    try {
      return read(decodeText(readFileSync(this.pathTo(path))));
    } catch (error) {
      // The lines after the first quote the file, which may hold a password.
      throw badInput(`${this.pathTo(path)}: ${messageOf(error).split("\n")[0]}`);
    }
  }

  /** Follows links, because Usher takes none that leaves its folder. `isWanted` gets a folder with a final `/`. */
  list(isWanted: (path: string) => boolean): Listing {
    const listing: Listing = { files: [], links: new Map(), unusable: [] };
    const visit = (prefix: string, realAncestors: string[]) => {
      for (const entry of readdirSync(this.pathTo(prefix), { withFileTypes: true })) {
        const path = prefix + entry.name;
        const source = this.pathTo(path);
        const stats = statOf(source);
        if (!isWanted(stats?.isDirectory() ? `${path}/` : path)) continue;
        if (!stats?.isFile() && !stats?.isDirectory()) {
          listing.unusable.push(path);
          continue;
        }
        const real = stats.isDirectory() || entry.isSymbolicLink() ? realpathSync(source) : "";
        if (real && realAncestors.some((ancestor) => isInside(ancestor, real))) {
          listing.unusable.push(path);
          continue;
        }
        if (entry.isSymbolicLink() && !isInside(real, this.realPath)) listing.links.set(path, real);
        if (stats.isFile()) listing.files.push({ path, source, stats });
        else visit(`${path}/`, [...realAncestors, real]);
      }
    };
    visit("", [this.realPath]);
    return listing;
  }
}

/** A folder is inside itself. */
export function isInside(path: string, folder: string): boolean {
  return !leavesFolder(relative(folder, path));
}

export function badInput(message: string): UsherError {
  return new UsherError("BadRequest", message);
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes(systemCodeOf(error) ?? "")) return undefined;
    throw error;
  }
}
