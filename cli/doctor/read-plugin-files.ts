// Looks into the plugins folder of each proxy that runs on this machine.
import { createReadStream } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import {
  beginsAsDatabase,
  DATABASE_HEADER_BYTES,
  isDatabase,
  isDatabaseLock,
  isPlayerFile,
} from "../../local/content/data-files.ts";
import { mayHavePlaceholders } from "../../local/init/placeholders.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { Label } from "../../model/resources/pod.ts";
import type { PluginFiles } from "./network-facts.ts";

/** A plugin may keep a file for each player who ever came. */
const MAX_ENTRIES_OF_A_FOLDER = 200;
const MAX_DEPTH = 4;

export async function readPluginFiles(
  podsDir: string,
  objects: Stored[],
): Promise<Map<string, PluginFiles>> {
  const byGroup = new Map<string, PluginFiles>();
  for (const { kind, metadata } of objects) {
    const { [Label.group]: group, [Label.role]: role } = metadata.labels ?? {};
    if (kind !== "Pod" || role !== "proxy" || !group) continue;
    const files = byGroup.get(group) ?? { jars: [], databases: [], configs: [] };
    byGroup.set(group, files);
    await look(join(podsDir, metadata.name), "plugins", files);
  }
  return byGroup;
}

/** The proxy is running, so any file may go while it is looked at. */
async function look(directory: string, path: string, files: PluginFiles): Promise<void> {
  const whole = join(directory, path);
  const depth = path.split("/").length - 1;
  try {
    const stats = await stat(whole);
    if (stats.isDirectory() && depth < MAX_DEPTH) {
      const names = (await readdir(whole)).toSorted((a, b) => +mayTell(b) - +mayTell(a));
      for (const name of depth > 0 ? names.slice(0, MAX_ENTRIES_OF_A_FOLDER) : names)
        await look(directory, `${path}/${name}`, files);
    }
    if (!stats.isFile() || isDatabaseLock(path)) return;
    if (depth === 1) {
      if (path.endsWith(".jar")) files.jars.push(path);
    } else if (mayHavePlaceholders(path, stats.size)) {
      if (depth === 2) files.configs.push([path, await readFile(whole, "utf8")]);
    } else if (isDatabase(path) || beginsAsDatabase(await headOf(whole))) {
      files.databases.push(path);
    }
  } catch {
    // What cannot be read tells nothing.
  }
}

/** A database, or a config that may choose one. */
function mayTell(name: string): boolean {
  return (isDatabase(name) || mayHavePlaceholders(name, 0)) && !isPlayerFile(name);
}

function headOf(path: string): Promise<Buffer> {
  return buffer(createReadStream(path, { end: DATABASE_HEADER_BYTES - 1 }));
}
