// Holds each file of every template and plugin once, by its checksum.
import { createHash, randomUUID } from "node:crypto";
import { createWriteStream, openSync } from "node:fs";
import { mkdir, open, readdir, readFile, rename, rm, stat, statfs } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { readJson, unlessMissing, writeWhole } from "../state/files.ts";
import { takeLockFile } from "../state/lock-file.ts";
import { mapAll, Stamps } from "./folder.ts";
import { type Intake, Tree } from "./tree.ts";

/** A full disk would stop the worlds from saving, so a template may not take the last of it. */
const SPARE_BYTES = 64 * 2 ** 20;
const LOOK_MS = 100;

/** Works out checksums, and keeps nothing. */
export const CHECKSUMS_ONLY: Intake = {
  async add(content) {
    const hash = createHash("sha256");
    for await (const chunk of content) hash.update(chunk);
    return { sha256: hash.digest("hex") };
  },
  has: () => Promise.resolve(true),
};

export class ContentStore implements Intake {
  private readonly inTurn = pLimit(1);
  private unsynced: string[] = [];

  constructor(private readonly path: string) {}

  /**
   * Whoever adds or clears does it in here. `usher apply` adds from a process of its own, and what
   * it has added looks unused until its manifest is stored.
   */
  exclusively<Result>(
    work: () => Promise<Result>,
    onWait: (pid: number) => void = () => {},
  ): Promise<Result> {
    return this.inTurn(async () => {
      for (const folder of ["files", "trees", "stamps", "incoming"])
        await mkdir(join(this.path, folder), { recursive: true, mode: 0o700 });
      const lock = join(this.path, "lock");
      for (let owner = takeLockFile(lock); owner; owner = takeLockFile(lock)) {
        onWait(owner.pid);
        await sleep(LOOK_MS);
      }
      try {
        return await work();
      } catch (error) {
        await mapAll(this.unsynced.splice(0), (sha256) => rm(this.fileOf(sha256), { force: true }));
        throw error;
      } finally {
        await rm(lock, { force: true });
      }
    });
  }

  fileOf(sha256: string): string {
    return join(this.path, "files", sha256);
  }

  async has(sha256: string): Promise<boolean> {
    return (await stat(this.fileOf(sha256)).catch(() => undefined))?.isFile() ?? false;
  }

  async add(content: AsyncIterable<Buffer>, expectedBytes: number): Promise<{ sha256: string }> {
    const { path } = this;
    const incoming = join(path, "incoming", randomUUID());
    const hash = createHash("sha256");
    const hashing = async function* (chunks: AsyncIterable<Buffer>) {
      // In here, because a stream that fails before the pipeline has it would end the process.
      const { bavail, bsize } = await statfs(path);
      if (bavail * bsize < expectedBytes + SPARE_BYTES)
        throw new Error("the disk has no room for it");
      for await (const chunk of chunks) {
        hash.update(chunk);
        yield chunk;
      }
    };
    try {
      // Opened now, or an early failure could remove it before it is made.
      const fd = openSync(incoming, "w", 0o644);
      await pipeline(content, hashing, createWriteStream(incoming, { fd }));
      const sha256 = hash.digest("hex");
      const held = await stat(this.fileOf(sha256)).catch(() => undefined);
      // A power cut can leave a file short that no tree had come to name.
      if (held?.size !== (await stat(incoming)).size) {
        await rename(incoming, this.fileOf(sha256));
        this.unsynced.push(sha256);
      }
      return { sha256 };
    } finally {
      await rm(incoming, { force: true });
    }
  }

  async remove(sha256: string): Promise<void> {
    this.unsynced = this.unsynced.filter((other) => other !== sha256);
    await rm(this.fileOf(sha256), { force: true });
  }

  /** Makes what was added last outlive a power cut, before anything refers to it. */
  async sync(): Promise<void> {
    await mapAll(this.unsynced, async (sha256) => {
      const file = await open(this.fileOf(sha256));
      await file.sync().finally(() => file.close());
    });
    this.unsynced = [];
  }

  /** A folder's checksum is that of its tree, and an archive's that of its bytes. */
  async treeOf(sha256: string): Promise<Tree | undefined> {
    return sha256 ? readJson(join(this.path, "trees", sha256), Tree) : undefined;
  }

  async listTrees(): Promise<string[]> {
    return (await readdir(join(this.path, "trees")).catch(unlessMissing)) ?? [];
  }

  async addTree(sha256: string, tree: Tree): Promise<void> {
    await this.sync();
    await writeWhole(join(this.path, "trees", sha256), JSON.stringify(tree));
  }

  async stampsOf(source: string): Promise<Stamps> {
    return (await readJson(this.stampsFile(source), Stamps)) ?? {};
  }

  async addStamps(source: string, stamps: Stamps): Promise<void> {
    await writeWhole(this.stampsFile(source), JSON.stringify(stamps));
  }

  /** Removes all but these trees and jars. */
  async clearAllBut(used: Set<string>): Promise<void> {
    const trees = await mapAll([...used], (sha256) => this.treeOf(sha256));
    const files = new Set([
      ...used,
      ...trees.flatMap((tree) => tree?.files.map(({ sha256 }) => sha256) ?? []),
    ]);
    const tellsOfUsed = async (name: string) => {
      const text = await readFile(join(this.path, "stamps", name), "utf8");
      return (text.match(/[0-9a-f]{64}/g) ?? []).some((sum) => files.has(sum));
    };
    // Trees first, so that one which is still there is whole.
    await this.clear("trees", (name) => used.has(name));
    await this.clear("files", (name) => files.has(name));
    await this.clear("stamps", tellsOfUsed);
    await this.clear("incoming", () => false);
  }

  private async clear(
    folder: string,
    stays: (name: string) => boolean | Promise<boolean>,
  ): Promise<void> {
    await mapAll(await readdir(join(this.path, folder)), async (name) => {
      if (!(await stays(name))) await rm(join(this.path, folder, name), { force: true });
    });
  }

  private stampsFile(source: string): string {
    return join(this.path, "stamps", checksumOf(source));
  }
}

export function checksumOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
