// Puts an unpacked backup in the world's place, by renames alone. Once the plan is on disk, whoever
// comes to the world next finishes it, so nobody ever opens half of each.
import { constants, existsSync } from "node:fs";
import { access, lstat, mkdir, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as z from "zod";
import { Backup } from "../../model/backups/task.ts";
import { OWN_DIR } from "../init/record.ts";
import { readJson, unlessMissing, writeWhole } from "../state/files.ts";
import { syncFolder } from "../store/sync-folder.ts";

const STAGING = `${OWN_DIR}/restore`;

const SwapPlan = z.object({
  /** When its restore was asked for. */
  restore: z.string(),
  restored: Backup,
  /** Of what it replaces. */
  made: Backup.optional(),
  /** What the backup left out. It passes from the old world to the new. */
  kept: z.array(z.string()),
  swapped: z.array(z.string()),
});
export type SwapPlan = z.infer<typeof SwapPlan>;

/** The plan's file is renamed from each step to the next, which takes no room on a full disk. */
export function stagingOf(worldDir: string) {
  const at = (name: string) => join(worldDir, STAGING, name);
  return {
    root: at(""),
    new: at("new"),
    old: at("old"),
    seal: at("seal"),
    unpacked: at("unpacked.json"),
    steps: { out: at("moving-out.json"), in: at("moving-in.json"), done: at("done.json") },
  };
}

/** If it throws before the plan is written, the world is as it was. */
export async function swap(worldDir: string, plan: SwapPlan): Promise<void> {
  const staging = stagingOf(worldDir);
  const { dev } = await stat(worldDir);
  for (const path of [...plan.kept, ...plan.swapped]) {
    const stats = await lstat(join(worldDir, path)).catch(unlessMissing);
    if (stats?.isDirectory() && stats.dev !== dev) throw new Error(`${path} is on another disk`);
    if (stats) await access(dirname(join(worldDir, path)), constants.W_OK);
    if (stats?.isDirectory()) await access(join(worldDir, path), constants.W_OK);
  }
  for (const path of plan.kept) await mkdir(dirname(join(staging.new, path)), { recursive: true });
  for (const path of plan.swapped)
    for (const top of [staging.old, worldDir])
      await mkdir(dirname(join(top, path)), { recursive: true });
  await writeWhole(staging.steps.out, JSON.stringify(plan));
  await finishSwap(worldDir);
}

/** Resolves to the plan of the last swap, if it has not been cleared away. */
export async function finishSwap(worldDir: string): Promise<SwapPlan | undefined> {
  const staging = stagingOf(worldDir);
  const { steps } = staging;
  const step = async (file: string, next: string, work: (plan: SwapPlan) => Promise<void>) => {
    const plan = await readJson(file, SwapPlan);
    if (!plan) return;
    syncFolder(staging.root);
    await work(plan);
    syncFolder(worldDir);
    await rename(file, next);
  };
  await step(steps.out, steps.in, async ({ kept, swapped }) => {
    for (const path of kept) await move(path, worldDir, staging.new);
    for (const path of swapped) await move(path, worldDir, staging.old);
  });
  await step(steps.in, steps.done, async ({ swapped }) => {
    for (const path of swapped) await move(path, staging.new, worldDir);
  });
  return readJson(steps.done, SwapPlan);
}

export async function clearStaging(worldDir: string): Promise<void> {
  const { root, unpacked } = stagingOf(worldDir);
  if (!existsSync(root)) return;
  await finishSwap(worldDir);
  // First, or what is left of the rest could pass for a whole backup.
  await rm(unpacked, { force: true });
  await rm(root, { recursive: true, force: true });
}

async function move(path: string, from: string, to: string): Promise<void> {
  if (!(await lstat(join(from, path)).catch(unlessMissing))) return;
  await rm(join(to, path), { recursive: true, force: true });
  await rename(join(from, path), join(to, path));
}
