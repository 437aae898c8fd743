// `mounts[].claim` on one machine: a folder of the state directory, linked into each pod that names it.
import { lstat, mkdir, readdir, rename, rm, rmdir, symlink } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import pLimit from "p-limit";
import * as z from "zod";
import type { Pod } from "../../model/resources/core.ts";
import type { Role } from "../../model/resources/pod.ts";
import { WORKING_DIR } from "../../operator/render/images.ts";
import { isWithin } from "../content/tree.ts";
import { readJson, unlessMissing, writeWhole } from "../state/files.ts";
import { OWN_DIR } from "../init/record.ts";

const RECORD_FILE = `${OWN_DIR}/links.json`;
/** Of two pods that start together, only one may find a claim empty. */
const inTurn = pLimit(1);

/** Where a mount appears, from the working directory, which is all that a pod has to itself here. */
function placeOfMount(mountPath: string, role: Role): string {
  const path = posix.resolve(mountPath);
  return posix.relative(isWithin(path, WORKING_DIR[role]) ? WORKING_DIR[role] : "/", path);
}

/** Returns the paths that it has linked. */
export async function linkVolumeClaims(
  { spec }: Pod,
  role: Role,
  directory: string,
  folderOf: (volumeClaim: string) => string,
): Promise<string[]> {
  const links = (spec.containers[0]?.volumeMounts ?? []).flatMap(({ name, mountPath, subPath }) => {
    const volumeClaim = spec.volumes?.find((volume) => volume.name === name)?.persistentVolumeClaim;
    const path = placeOfMount(mountPath, role);
    if (!volumeClaim || !path) return [];
    return [
      { path, target: join(folderOf(volumeClaim.claimName), posix.join("/", subPath ?? "")) },
    ];
  });
  const paths = links.map(({ path }) => path);
  const record = join(directory, RECORD_FILE);
  const before = await readJson(record, z.array(z.string()));
  for (const path of before?.toSorted().toReversed() ?? []) await unlink(join(directory, path));
  if (before ?? paths.length > 0) await writeWhole(record, JSON.stringify(paths));
  // The outer of two comes first.
  for (const { path, target } of links.toSorted((a, b) => a.path.length - b.path.length))
    await inTurn(link, join(directory, path), target);
  return paths;
}

async function unlink(path: string): Promise<void> {
  if ((await lstat(path).catch(unlessMissing))?.isSymbolicLink()) await rm(path);
}

/** What the pod had there becomes the claim's first content, or else is put aside. */
async function link(path: string, target: string): Promise<void> {
  await unlink(path);
  for (const folder of [path, target].map(dirname)) await mkdir(folder, { recursive: true });
  const [own, shared] = await Promise.all([path, target].map(holdsAnything));
  if (own && !shared) {
    await rmdir(target).catch(unlessMissing);
    await rename(path, target);
  } else if (own) await rename(path, `${path}.before-mount-${Date.now()}`);
  else await rmdir(path).catch(unlessMissing);
  if (!own && !shared) await mkdir(target, { recursive: true });
  await symlink(target, path, "junction");
}

async function holdsAnything(path: string): Promise<boolean> {
  const stats = await lstat(path).catch(unlessMissing);
  return stats !== undefined && (!stats.isDirectory() || (await readdir(path)).length > 0);
}
