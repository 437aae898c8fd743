// Downloads a group's plugins, for the init container and for `usher up` alike.
import { createHash } from "node:crypto";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Plugin } from "../../model/resources/pod-fields.ts";
import { PLUGIN_SUFFIX } from "../../model/resources/supplies.ts";

const TIMEOUT_MS = 240_000;

/** Replaces those of an earlier start, and writes no jar whose checksum is wrong. */
export async function installPlugins(plugins: Plugin[], directory: string): Promise<void> {
  await mkdir(directory, { recursive: true });
  for (const name of await readdir(directory))
    if (name.endsWith(PLUGIN_SUFFIX)) await rm(join(directory, name));
  for (const plugin of plugins) {
    const url = new URL(plugin.url);
    const jar = await download(url);
    const sha256 = createHash("sha256").update(jar).digest("hex");
    if (sha256 !== plugin.sha256.toLowerCase())
      throw failure(url, `its sha256 is ${sha256}, not ${plugin.sha256}`);
    // Many download links end in the same word, and few in `.jar`.
    const stem = basename(url.pathname, ".jar")
      .replace(/[^\w.-]/g, "_")
      .slice(0, 100);
    await writeFile(
      join(directory, `${stem || "plugin"}-${sha256.slice(0, 8)}${PLUGIN_SUFFIX}`),
      jar,
    );
  }
}

async function download(url: URL): Promise<Buffer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw failure(url, "it cannot be reached");
  });
  if (!response.ok) throw failure(url, `the server answered ${response.status}`);
  const jar = await response.arrayBuffer().catch(() => {
    throw failure(url, "the download was cut short");
  });
  return Buffer.from(jar);
}

/** The message ends up in a status, so it leaves out the query, which may hold a token. */
function failure({ origin, pathname }: URL, problem: string): Error {
  return new Error(`plugin ${origin}${pathname}: ${problem}`);
}
