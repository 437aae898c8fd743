// What a killed `usher up` leaves of a pod.
import { existsSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { sleep, systemClock } from "../../runtime/clock.ts";
import type { KeptPods } from "../runner/kept-pods.ts";
import { IDENTITY_FILE, TOKEN_FILE } from "../runner/pod-process.ts";
import {
  isAlive,
  leaderWritingTo,
  type ProcessIdentity,
  readIdentity,
  signalGroup,
} from "../runner/process-identity.ts";

/** As long as a server has by default, because it may be saving a world. */
const GRACE_MS = 90_000;

/** The pod's process, if it still runs. A kill can fall between its start and the note of it. */
export function leftoverOf(podDir: string, logFile: string): ProcessIdentity | undefined {
  const noted = readIdentity(join(podDir, IDENTITY_FILE));
  if (noted) return isAlive(noted) ? noted : undefined;
  return isPodDir(podDir) ? leaderWritingTo(logFile) : undefined;
}

export async function clearLeftover(
  podDir: string,
  logFile: string,
  kept: KeptPods,
): Promise<void> {
  if (!isPodDir(podDir)) return removeIfEmpty(podDir);
  const leftover = leftoverOf(podDir, logFile);
  if (leftover) await end(leftover);
  await kept.keep(podDir);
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

async function end(leftover: ProcessIdentity): Promise<void> {
  const killAtMs = systemClock.monotonicMs() + GRACE_MS;
  signalGroup(leftover.pid, "SIGTERM");
  while (isAlive(leftover)) {
    if (systemClock.monotonicMs() > killAtMs) signalGroup(leftover.pid, "SIGKILL");
    await sleep(systemClock, 50);
  }
}
