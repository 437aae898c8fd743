// What a supervisor starts from: a network that is running, or else what the last one saved.
import { join } from "node:path";
import { UsherError } from "../../model/errors.ts";
import type { Entry } from "../../model/manifest/parse.ts";
import type { Pod } from "../../model/resources/core.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { readRecord } from "../keeper/record.ts";
import { clearNetwork, clearPods } from "../state/leftovers.ts";
import type { StateDir } from "../state/state-dir.ts";
import { readJournal, type RunNote } from "../store/journal.ts";
import { StateFile } from "../store/state-file.ts";

export interface StartingPoint {
  namespace: string;
  objects: Stored[];
  firstGroup: string | undefined;
  /** Set for a network that is running. */
  run: RunNote | undefined;
}

/** It changes nothing, so another supervisor may still be running. */
export function readStartingPoint(stateDir: StateDir, manifest: Entry[]): StartingPoint {
  const running = stateDir.isAdoptable() ? readJournal(stateDir.journalFile) : undefined;
  const saved = running
    ? { ...running.run, ...running }
    : new StateFile(stateDir.stateFile).loadAll();
  // A world that is new has its claim before it has its directory.
  const objects = saved.objects.filter((object) => running ?? stateDir.holds(object));
  if (objects.length + manifest.length === 0 && !running)
    throw new UsherError(
      "BadRequest",
      `${stateDir.path} holds no network yet, so give one with -f`,
    );
  const named = [...objects, ...manifest.map(({ document }) => document)].find(
    ({ metadata }) => metadata.namespace,
  );
  const namespace = named?.metadata.namespace ?? "default";
  return { namespace, objects, firstGroup: saved.firstGroup, run: running?.run };
}

/** Ends what runs and is not part of it. For the holder of the lock. */
export async function clearTheRest(
  stateDir: StateDir,
  { run, objects }: StartingPoint,
): Promise<void> {
  if (!run) return clearNetwork(stateDir);
  const pods = objects.filter((object): object is Pod => object.kind === "Pod");
  const uids = new Map(pods.map(({ metadata }) => [metadata.name, metadata.uid]));
  const isStray = (name: string) => {
    const { podUid = uids.get(name) } = readRecord(join(stateDir.podsDir, name));
    return !uids.has(name) || podUid !== uids.get(name);
  };
  await clearPods(stateDir, stateDir.pods().filter(isStray));
}
