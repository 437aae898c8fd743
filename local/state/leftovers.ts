// Ends and clears what runs in a state directory and has no supervisor.
import { existsSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_PATHS } from "../../model/resources/supplies.ts";
import { IDENTITY_FILE } from "../keeper/record.ts";
import { TOKEN_FILE } from "../runner/pod-process.ts";
import { end } from "../runner/process-identity.ts";
import type { StateDir } from "./state-dir.ts";

/** As long as a server has by default, because it may be saving a world. */
const GRACE_MS = 90_000;

/** For the holder of the lock. */
export async function clearNetwork(stateDir: StateDir): Promise<void> {
  await clearPods(stateDir, stateDir.pods());
  await stateDir.door().stop();
  rmSync(stateDir.journalFile, { force: true });
}

/** Proxies first, so that their players are told once and not sent from server to server. */
export async function clearPods(stateDir: StateDir, pods: string[]): Promise<void> {
  const isProxy = (pod: string) =>
    existsSync(join(stateDir.podsDir, pod, CONFIG_PATHS["velocity.toml"]));
  for (const some of [pods.filter(isProxy), pods.filter((pod) => !isProxy(pod))])
    await Promise.all(some.map((pod) => clearPod(stateDir, pod)));
}

async function clearPod(stateDir: StateDir, pod: string): Promise<void> {
  const podDir = join(stateDir.podsDir, pod);
  if (!isPodDir(podDir)) return removeIfEmpty(podDir);
  // The program, and then its keeper.
  for (let left = stateDir.processOf(pod); left; left = stateDir.processOf(pod))
    await end(left, GRACE_MS);
  await stateDir.kept.keep(podDir);
}

/** A folder without the runner's marks is not Usher's, and stays. */
function isPodDir(path: string): boolean {
  return [TOKEN_FILE, IDENTITY_FILE].some((mark) => existsSync(join(path, mark)));
}

/** The kill came before the first mark. */
function removeIfEmpty(path: string): void {
  try {
    rmdirSync(path);
  } catch {
    // It holds something, or is no folder.
  }
}
