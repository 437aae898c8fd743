// Paper's jar is a launcher, which fetches Mojang's jar and unpacks the server into its working
// directory. Done once in the cache, that spares each new server the download and the disk.
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { cacheDir } from "./cache.ts";
import { fingerprintOf, type Jvm } from "./jar.ts";
import { run } from "./tools.ts";

export const REPO_PROPERTY = "-DbundlerRepoDir=";

/**
 * Resolves to the folder, or to nothing if each server must see to it itself. The launcher takes
 * no lock, so the folder gets its name only once it is whole.
 */
export async function unpackPaper(
  { java, jar }: Jvm,
  javaOptions: string[],
  onBegin: () => void,
): Promise<string | undefined> {
  const folder = join(cacheDir(), "unpacked", await fingerprintOf(jar));
  if (existsSync(folder)) return folder;
  onBegin();
  let scratch: string | undefined;
  try {
    await mkdir(dirname(folder), { recursive: true });
    scratch = await mkdtemp(`${folder}-`);
    const options = [...javaOptions, REPO_PROPERTY + scratch, "-Dpaperclip.patchonly=true"];
    const { ok } = await run(java.path, [...options, "-jar", jar], {});
    if (ok) await rename(scratch, folder);
  } catch {
    // The cache cannot be written, or another network was first.
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
  return existsSync(folder) ? folder : undefined;
}
