import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import * as z from "zod";

/** A process id alone can come to mean another process. With its start time it cannot. */
export const ProcessIdentity = z.object({ pid: z.int().min(1), started: z.string() });
export type ProcessIdentity = z.infer<typeof ProcessIdentity>;

export function identify(pid: number): ProcessIdentity {
  return { pid, started: startOf(pid) ?? "" };
}

export function isAlive({ pid, started }: ProcessIdentity): boolean {
  return startOf(pid) === started;
}

/** Undefined if the file is missing, or was cut short. */
export function readIdentity(path: string): ProcessIdentity | undefined {
  try {
    return ProcessIdentity.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    return undefined;
  }
}

/** The process that a file names, if it still runs. */
export function livingIn(path: string): ProcessIdentity | undefined {
  const identity = readIdentity(path);
  return identity && isAlive(identity) ? identity : undefined;
}

/** A process that leads its own session, with this file as its output. Only Linux can tell. */
export function leaderWritingTo(file: string): ProcessIdentity | undefined {
  if (process.platform !== "linux" || !existsSync(file)) return undefined;
  const target = realpathSync(file);
  const found = readdirSync("/proc").find((pid) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/1`) === target && statOf(pid)[3] === pid;
    } catch {
      // It has ended, is another user's, or is no process.
      return false;
    }
  });
  return found ? identify(Number(found)) : undefined;
}

/** Signals a process that leads its own group, and whatever it has started. */
export function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(process.platform === "win32" ? pid : -pid, signal);
  } catch {
    // It has ended already.
  }
}

function startOf(pid: number): string | undefined {
  try {
    if (process.platform === "win32") return String(process.kill(pid, 0));
    if (process.platform !== "linux") {
      return execFileSync("ps", ["-o", "lstart=", "-p", String(pid)], { encoding: "utf8" }).trim();
    }
    const [state, ...fields] = statOf(pid);
    const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim();
    return state === "Z" ? undefined : `${boot} ${fields[18]}`;
  } catch {
    return undefined;
  }
}

/** The fields after the program's name, which may hold spaces. */
function statOf(pid: number | string): string[] {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}
