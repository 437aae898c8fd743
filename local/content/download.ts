// Fetches what a manifest names by URL into a store, unless its checksum is there already.
import { messageOf } from "../../model/errors.ts";
import type { Plugin } from "../../model/resources/content.ts";
import { checkSize, readArchive } from "./archive.ts";
import type { ContentStore } from "./store.ts";
import type { Tree } from "./tree.ts";

/** A large map may take an hour, so only silence ends a download. */
const SILENCE_MS = 30_000;

export async function fetchJar(plugin: Plugin, store: ContentStore): Promise<string> {
  const sha256 = checksumIn(plugin);
  if (!(await store.has(sha256))) {
    await download(plugin, store);
    await store.sync();
  }
  return store.fileOf(sha256);
}

export async function fetchTree(archive: Plugin, store: ContentStore): Promise<Tree> {
  const sha256 = checksumIn(archive);
  const held = await store.treeOf(sha256);
  if (held) return held;
  const isAlsoAFile = await store.has(sha256);
  if (!isAlsoAFile) await download(archive, store);
  const tree = await readArchive(store.fileOf(sha256), store);
  if (!isAlsoAFile) await store.remove(sha256);
  await store.addTree(sha256, tree);
  return tree;
}

export function checksumIn({ sha256 = "" }: Plugin): string {
  return sha256.toLowerCase();
}

function checkChecksum(found: string, item: Plugin): void {
  if (item.sha256 && found !== checksumIn(item))
    throw new Error(`its sha256 is ${found}, not ${item.sha256}`);
}

async function download(item: Plugin, store: ContentStore): Promise<void> {
  if (!item.url) throw new Error("the state directory has no copy of it; apply the manifest again");
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), SILENCE_MS);
  try {
    const { ok, status, headers, body } = await fetch(item.url, { signal: silence.signal }).catch(
      () => Promise.reject(new Error("it cannot be reached")),
    );
    if (!ok || !body) throw new Error(`the server answered ${status}`);
    const announcedBytes = Number(headers.get("content-length"));
    checkSize(announcedBytes);
    const chunks = async function* () {
      let bytes = 0;
      for await (const chunk of body as AsyncIterable<Buffer>) {
        timer.refresh();
        checkSize((bytes += chunk.length));
        yield chunk;
      }
    };
    const { sha256 } = await store.add(chunks(), announcedBytes).catch((error: unknown) => {
      const isCut = silence.signal.aborted || error instanceof TypeError;
      throw new Error(isCut ? "the download was cut short" : messageOf(error));
    });
    checkChecksum(sha256, item);
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}
