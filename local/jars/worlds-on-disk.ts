// The Minecraft of each world on this machine, by its level.dat and by its claim.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Content } from "../../model/resources/content.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { worldIn, worldsOf, type WorldVersion } from "../../model/resources/world.ts";
import { isOlder } from "../../model/versions.ts";
import type { Snapshot } from "../../operator/decide/snapshot.ts";
import { volumeClaimsOf, recordedWorlds } from "../../operator/decide/worlds/versions.ts";
import { checksumIn } from "../content/download.ts";
import { mapAll } from "../content/folder.ts";
import type { ContentStore } from "../content/store.ts";
import { laidAt } from "../content/tree.ts";
import { isNew } from "../init/lay-out.ts";
import { filesIn, type ReadFile, savedVersion } from "../init/saved-version.ts";
import type { StateDir } from "../state/state-dir.ts";

/** Those whose version can be told. A world that is not made yet will be what fills it. */
export async function worldsOnDisk(
  group: ServerGroup,
  snapshot: Snapshot,
  { worldsDir, content }: StateDir,
): Promise<WorldVersion[]> {
  const { metadata, spec } = group;
  const names =
    spec.type === "Persistent"
      ? worldsOf(group)
      : volumeClaimsOf(group, snapshot).flatMap((claim) => worldIn(claim) ?? []);
  const overlay = snapshot.configMaps.get(spec.configOverlay?.name ?? "")?.data;
  const records = new Map(recordedWorlds(group, snapshot).map((one) => [one.name, one.version]));
  const from = spec.storage?.from;
  const seeded = from && (await savedVersion(filesOf(from, content), overlay));
  const worlds = await mapAll(names, async (name) => {
    const directory = join(worldsDir, name);
    const record = records.get(name);
    const saved = (await isNew(directory))
      ? seeded
      : await savedVersion(filesIn(directory), overlay);
    return { name, version: saved && !isOlder(saved, record ?? "") ? saved : record };
  });
  if (spec.type === "OnDemand") worlds.push({ name: `${metadata.name}-*`, version: seeded });
  return worlds.flatMap(({ name, version }) => (version ? [{ name, version }] : []));
}

function filesOf(from: Content, store: ContentStore): ReadFile {
  return async (wanted) => {
    const tree = await store.treeOf(checksumIn(from));
    const file = tree?.files.find(({ path }) => laidAt(path, from) === wanted);
    if (!file) throw new Error(`it holds no ${wanted}`);
    return readFile(store.fileOf(file.sha256));
  };
}
