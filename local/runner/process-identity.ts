import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isShortage } from "../state/shortage.ts";

/** A process id alone can come to mean another process. With its start time it cannot. */
export interface ProcessIdentity {
  pid: number;
  started: string;
}

const LOOK_MS = 20;
let bootId: string | undefined;

export function identify(pid: number): ProcessIdentity {
  return { pid, started: startOf(pid) ?? "" };
}

/** Throws if it cannot tell, as when this process has no descriptor left. */
export function isAlive({ pid, started }: ProcessIdentity): boolean {
  return startOf(pid) === started;
}

/** By hand, so that the door and the keepers need not load a library of schemas. */
export function identityIn(value: unknown): ProcessIdentity | undefined {
  const { pid, started } = Object(value) as Record<string, unknown>;
  const isPid = typeof pid === "number" && Number.isInteger(pid) && pid > 0;
  return isPid && typeof started === "string" ? { pid, started } : undefined;
}

/** Undefined if the file is missing, or was cut short. */
export function readIdentity(path: string): ProcessIdentity | undefined {
  try {
    return identityIn(JSON.parse(readFileSync(path, "utf8")));
  } catch (error) {
    if (isShortage(error)) throw error;
    return undefined;
  }
}

/** The process that a file names, if it still runs. */
export function livingIn(path: string): ProcessIdentity | undefined {
  const identity = readIdentity(path);
  return identity && isAlive(identity) ? identity : undefined;
}

/** Signals a process that leads its own group, and whatever it has started. */
export function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(process.platform === "win32" ? pid : -pid, signal);
  } catch {
    // It has ended already.
  }
}

/** The same, unless it has ended, and its id may be a stranger's by now. */
export function signalIfAlive(identity: ProcessIdentity, signal: NodeJS.Signals): void {
  if (isAlive(identity)) signalGroup(identity.pid, signal);
}

/** Asks a process that leads its own group to end, and kills it if it takes too long. */
export async function end(identity: ProcessIdentity, graceMs: number): Promise<void> {
  const killAtMs = performance.now() + graceMs;
  signalIfAlive(identity, "SIGTERM");
  // A process that was stopped acts on no signal until it runs again, and may have files to save.
  signalIfAlive(identity, "SIGCONT");
  while (isAlive(identity)) {
    if (performance.now() > killAtMs) signalGroup(identity.pid, "SIGKILL");
    await sleep(LOOK_MS);
  }
}

function startOf(pid: number): string | undefined {
  try {
    if (process.platform === "win32") return String(process.kill(pid, 0));
    if (process.platform !== "linux") {
      return execFileSync("ps", ["-o", "lstart=", "-p", String(pid)], { encoding: "utf8" }).trim();
    }
    const [state, ...fields] = statOf(pid);
    bootId ??= readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim();
    return state === "Z" ? undefined : `${bootId} ${fields[18]}`;
  } catch (error) {
    if (isShortage(error)) throw error;
    return undefined;
  }
}

/** The fields after the program's name, which may hold spaces. */
function statOf(pid: number | string): string[] {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}
