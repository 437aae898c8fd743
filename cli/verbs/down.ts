import { accessSync, constants } from "node:fs";
import { isAlive, type ProcessIdentity } from "../../local/runner/process-identity.ts";
import { clearNetwork } from "../../local/state/leftovers.ts";
import { StateDir } from "../../local/state/state-dir.ts";
import { alertPlayers, hearsProxies, sayFarewell } from "../../local/supervisor/farewell.ts";
import { LocalNetwork } from "../../local/supervisor/network.ts";
import { settingsFor } from "../../local/supervisor/settings.ts";
import { messageOf, systemCodeOf, UsherError } from "../../model/errors.ts";
import { plural } from "../../model/text/words.ts";
import { sleep, systemClock } from "../../runtime/clock.ts";
import { namesCluster, type TargetOptions } from "../connection/connection.ts";
import { connectLocally } from "../connection/machine.ts";
import { print, warn } from "../terminal/output.ts";

const LOOK_MS = 100;
/** When the players are reminded, in seconds before the stop. */
const REMINDERS = [3_600, 1_800, 900, 600, 300, 120, 60, 30, 10, 5, 4, 3, 2, 1];

type Tell = (message: string) => Promise<unknown>;

export async function down({ after, ...target }: { after: number } & TargetOptions): Promise<void> {
  if (namesCluster(target)) throw new UsherError("BadRequest", "down is for one machine");
  const stateDir = new StateDir(target.stateDir);
  checkReadable(stateDir);
  if (!stateDir.owner() && !stateDir.hasProcesses())
    return print(`no network is running in ${stateDir.path}`);

  const isDue = stateDir.owner()
    ? await countDown(after, (message) => tellThroughSupervisor(stateDir, message))
    : await stopUnsupervised(stateDir, after);
  if (!isDue) return;
  // An heir, or a supervisor that systemd starts, may have the network by now.
  for (let owner = stateDir.owner(); owner; owner = stateDir.owner()) await askToStop(owner);
  if (stateDir.hasProcesses()) await stopUnsupervised(stateDir, 0);
  print("the network has stopped");
}

/** Or another user's network would seem not to run. */
function checkReadable({ path }: StateDir): void {
  try {
    accessSync(path, constants.R_OK | constants.X_OK);
  } catch (error) {
    if (systemCodeOf(error) === "EACCES")
      throw new UsherError("Forbidden", `${path} cannot be read; run this as its owner`);
  }
}

async function tellThroughSupervisor(stateDir: StateDir, message: string): Promise<unknown> {
  const endpoint = stateDir.endpoint();
  if (!endpoint) throw new Error("usher up does not answer");
  return connectLocally(stateDir, endpoint).execute({ verb: "alert", message });
}

async function askToStop(owner: ProcessIdentity): Promise<void> {
  print(`waiting for process ${owner.pid} to stop the network`, "dim");
  for (const signal of ["SIGTERM", "SIGCONT"]) if (isAlive(owner)) process.kill(owner.pid, signal);
  while (isAlive(owner)) await sleep(systemClock, LOOK_MS);
}

/** Only a supervisor can speak to the players, so this process is one for a moment. */
async function stopUnsupervised(stateDir: StateDir, seconds: number): Promise<boolean> {
  const network = await adopt(stateDir).catch((error: unknown) => {
    if (stateDir.owner()) throw error;
    warn(`the players cannot be told: ${messageOf(error)}`);
  });
  if (network) await hearsProxies(network);
  if (!(await countDown(seconds, async (message) => network && alertPlayers(network, message)))) {
    await network?.leave();
    if (network) stateDir.unlock();
    process.exit();
  }
  if (network) await sayFarewell(network).then(() => network.stop());
  // Without the lock, which a full disk may not allow.
  else if (!stateDir.owner()) await clearNetwork(stateDir);
  return true;
}

async function adopt(stateDir: StateDir): Promise<LocalNetwork> {
  if (!stateDir.isAdoptable()) throw new Error("what is running cannot be adopted");
  return LocalNetwork.start({
    ...settingsFor(stateDir, {}),
    stateDir,
    manifest: [],
    isForStopping: true,
  });
}

/** Resolves to false if Ctrl-C calls it off. */
async function countDown(seconds: number, tell: Tell): Promise<boolean> {
  if (seconds === 0) return true;
  const say = (message: string) => {
    print(message);
    return tell(message).catch((error: unknown) =>
      warn(`the players were not told: ${messageOf(error)}`),
    );
  };
  const endsAtMs = performance.now() + seconds * 1000;
  const cancels: (() => void)[] = [];
  const isDue = await new Promise<boolean>((resolve) => {
    const callOff = () => resolve(false);
    process.once("SIGINT", callOff);
    cancels.push(() => process.off("SIGINT", callOff));
    const at = (left: number, run: () => void) =>
      cancels.push(systemClock.after(endsAtMs - left * 1000 - performance.now(), run));
    for (const left of [seconds, ...REMINDERS.filter((each) => each < seconds)])
      at(left, () => void say(`The network stops in ${describe(left)}.`));
    at(0, () => resolve(true));
  });
  for (const cancel of cancels) cancel();
  if (isDue) return true;
  await say("The stop has been called off.");
  process.exitCode = 1;
  return false;
}

function describe(seconds: number): string {
  return seconds % 60 === 0 ? plural(seconds / 60, "minute") : plural(seconds, "second");
}
