// How one supervisor takes over from another, which may be of an earlier version.
//
// The heir asks by writing its identity to `up.next`. The old one lets go of the network, and renames
// that file over the lock, so nobody else can come between. It ends once the heir has published its
// endpoint, and otherwise adopts the network again.
import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { UsherError } from "../../model/errors.ts";
import { sleep, systemClock } from "../../runtime/clock.ts";
import { isAlive, livingIn, type ProcessIdentity } from "../runner/process-identity.ts";
import { takeLockFile } from "../state/lock-file.ts";
import { isShortage } from "../state/shortage.ts";
import { RELOAD, type StateDir } from "../state/state-dir.ts";

const LOOK_MS = 50;
const LOOK_FOR_HEIR_MS = 200;
/** The old one first finishes laying out the pods that it has begun. */
const LET_GO_MS = 120_000;
/** The heir has downloaded and built all that it needs beforehand. */
const TAKE_OVER_MS = 120_000;

/** Throws if the supervisor that runs here, if any, cannot hand its players over. */
export function checkReplaceable(stateDir: StateDir): void {
  const endpoint = stateDir.endpoint();
  if (!endpoint) return;
  if (endpoint.pid === undefined) {
    throw refusal(
      "the usher up that is running is 0.2.0, whose players cannot outlive it, so it was left as it is. " +
        "This one upgrade disconnects everyone: at a quiet time, run `usher down`, and then `usher up`",
    );
  }
  if (!existsSync(stateDir.journalFile))
    throw refusal(
      `${stateDir.journalFile} is gone; try again after any change, which writes it anew`,
    );
}

/** A supervisor from a shell would take the network out of its service. */
export function checkNotOfService(stateDir: StateDir): void {
  const reload = stateDir.endpoint()?.reload;
  if (reload && !process.env[RELOAD])
    throw refusal(`the network runs as a service, so replace its supervisor with \`${reload}\``);
}

/** Resolves once the lock is this process's, or free. */
export async function askForNetwork(
  stateDir: StateDir,
  onSlow: (pid: number) => void,
): Promise<void> {
  if (!stateDir.owner()) return;
  const other = takeLockFile(requestIn(stateDir));
  if (other) throw refusal(`process ${other.pid} is taking over already`);
  const hasLetGo = () => [undefined, process.pid].includes(stateDir.owner()?.pid);
  const { pid } = stateDir.owner() ?? process;
  const cancel = systemClock.after(3_000, () => onSlow(pid));
  await waitUntil(hasLetGo, LET_GO_MS).finally(cancel);
  // After that the old one can no longer rename it, so the next look is final.
  if (livingIn(requestIn(stateDir))?.pid === process.pid)
    rmSync(requestIn(stateDir), { force: true });
  if (hasLetGo()) return;
  const cure = `; \`kill -9 ${pid}\` disconnects nobody, and \`usher up\` then adopts it`;
  throw refusal(
    `process ${pid} did not hand the network over${stateDir.isAdoptable() ? cure : ""}`,
  );
}

/** Resolves to whoever asks for the network, or to undefined when the signal aborts. */
export async function awaitHeir(
  stateDir: StateDir,
  signal: AbortSignal,
): Promise<ProcessIdentity | undefined> {
  const request = requestIn(stateDir);
  while (!signal.aborted) {
    const heir = unlessShort(() => existsSync(request) && livingIn(request));
    if (heir) return heir;
    await sleep(systemClock, LOOK_FOR_HEIR_MS);
  }
  return undefined;
}

/** For a supervisor that has left its network. Resolves to whether the heir has it now. */
export async function passTo(heir: ProcessIdentity, stateDir: StateDir): Promise<boolean> {
  try {
    renameSync(requestIn(stateDir), stateDir.lockFile);
  } catch {
    // It has given up waiting.
    stateDir.unlock();
    return false;
  }
  const hasTakenOver = () => stateDir.endpoint() !== undefined;
  if (!(await waitUntil(() => hasTakenOver() || !isAlive(heir), TAKE_OVER_MS))) {
    process.kill(heir.pid, "SIGKILL");
    await waitUntil(() => !isAlive(heir), TAKE_OVER_MS);
  }
  return hasTakenOver();
}

function refusal(problem: string): UsherError {
  return new UsherError("CannotStart", problem);
}

function requestIn(stateDir: StateDir): string {
  return join(stateDir.path, "up.next");
}

async function waitUntil(holds: () => boolean, longestMs: number): Promise<boolean> {
  // By looks and not by the clock, since it may be this process that stands still.
  for (let looks = longestMs / LOOK_MS; looks > 0; looks--) {
    if (unlessShort(holds)) return true;
    await sleep(systemClock, LOOK_MS);
  }
  return false;
}

function unlessShort<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch (error) {
    if (isShortage(error)) return undefined;
    throw error;
  }
}
