import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { messageOf, systemCodeOf } from "../model/errors.ts";
import { invalidManifest, type Source } from "../model/manifest/parse.ts";

/** Each path is a file, a folder of them, or - for standard input. */
export async function readSources(paths: string[]): Promise<Source[]> {
  return (await Promise.all(paths.map(readPath))).flat();
}

async function readPath(path: string): Promise<Source[]> {
  try {
    if (path === "-") return [{ file: "<stdin>", text: decode(await buffer(process.stdin)) }];
    const files = (await stat(path)).isDirectory()
      ? (await readdir(path))
          .filter((name) => /\.(ya?ml|json)$/.test(name))
          .map((name) => join(path, name))
      : [path];
    if (files.length === 0) throw new Error("the folder holds no .yaml, .yml or .json file");
    return await Promise.all(
      files.toSorted().map(async (file) => ({ file, text: decode(await readFile(file)) })),
    );
  } catch (error) {
    throw invalidManifest([
      `${path}: ${systemCodeOf(error) === "ENOENT" ? "no such file" : messageOf(error)}`,
    ]);
  }
}

/** Windows PowerShell saves text as UTF-16. */
function decode(bytes: Buffer): string {
  const marks: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
  try {
    return new TextDecoder(marks[bytes.toString("hex", 0, 2)] ?? "utf-8", { fatal: true }).decode(
      bytes,
    );
  } catch {
    throw new Error("is not UTF-8 or UTF-16 text");
  }
}
