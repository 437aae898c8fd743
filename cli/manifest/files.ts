import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { messageOf, systemCodeOf } from "../../model/errors.ts";
import { MAX_MANIFEST_BYTES } from "../../model/limits.ts";
import { invalidManifest, type Source, TOO_LARGE } from "../../model/manifest/parse.ts";
import { decodeText } from "../../model/manifest/saved-text.ts";

/** macOS leaves `._x.yaml` beside a file that it copies, and Emacs `.#x.yaml` beside one that is open. */
const MANIFEST_NAME = /^(?!\.[_#]).*\.(ya?ml|json)$/;

/** Each path is a file, a folder of them, or - for standard input. */
export async function readSources(paths: string[]): Promise<Source[]> {
  const sources: Source[] = [];
  // UTF-16 takes up to twice the room of the text that counts.
  let roomBytes = 2 * MAX_MANIFEST_BYTES;
  for (const path of paths) {
    for (const name of await naming(path, () => filesAt(path))) {
      const file = name === "-" ? "<stdin>" : name;
      await naming(file, async () => {
        const bytes = await read(name === "-" ? process.stdin : createReadStream(name), roomBytes);
        roomBytes -= bytes.length;
        sources.push({ file, text: decodeText(bytes) });
      });
    }
  }
  return sources;
}

async function filesAt(path: string): Promise<string[]> {
  if (path === "-" || !(await stat(path)).isDirectory()) return [path];
  const files = (await readdir(path, { withFileTypes: true }))
    .filter((entry) => MANIFEST_NAME.test(entry.name) && !entry.isDirectory())
    .map(({ name }) => join(path, name));
  if (files.length === 0) throw new Error("the folder holds no .yaml, .yml or .json file");
  return files.toSorted();
}

/** Stops at the limit, since a pipe may never end. */
async function read(stream: Readable, roomBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    length += chunk.length;
    if (length > roomBytes) throw new Error(TOO_LARGE);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function naming<T>(file: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const cause = systemCodeOf(error) === "ENOENT" ? "no such file" : messageOf(error);
    throw invalidManifest([`${file}: ${cause}`]);
  }
}
