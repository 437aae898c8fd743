import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, fstatSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { constants } from "node:os";
import { join } from "node:path";
import type { Address } from "../../model/address.ts";
import { sleep, systemClock } from "../../runtime/clock.ts";
import type { Environment } from "./pod-env.ts";
import { identify, signalGroup } from "./process-identity.ts";

export const IDENTITY_FILE = ".process.json";
/** The first file that a pod is given. */
export const TOKEN_FILE = ".token";
const PROBE_MS = 25;

export interface Exit {
  exitCode: number;
  message?: string;
}

/** The process of one pod. */
export class PodProcess {
  readonly exited: Promise<Exit>;
  private readonly child: ChildProcess;
  private running = true;

  constructor(
    [program = "", ...args]: string[],
    directory: string,
    env: Environment,
    logFile: string,
    /** Where its identity is noted, for whoever must end it if we are killed. */
    podDir = directory,
  ) {
    const log = openSync(logFile, "a");
    // Every start of a world writes to the same log.
    const earlierBytes = fstatSync(log).size;
    // In a group of its own, so that Ctrl-C reaches `usher up` alone, which then stops it in order.
    this.child = spawn(program, args, {
      cwd: directory,
      env: { ...process.env, ...env },
      stdio: ["pipe", log, log],
      detached: true,
    });
    closeSync(log);
    if (this.pid) writeFileSync(join(podDir, IDENTITY_FILE), JSON.stringify(identify(this.pid)));
    this.exited = new Promise<Exit>((resolve) => {
      this.child.on("error", (error) => resolve({ exitCode: 127, message: error.message }));
      this.child.on("exit", (code, signal) => {
        const exitCode = code ?? 128 + (signal ? constants.signals[signal] : 0);
        resolve({
          exitCode,
          message:
            exitCode === 0 ? undefined : `${lastWords(logFile, earlierBytes)}(see ${logFile})`,
        });
      });
    }).finally(() => (this.running = false));
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  get isRunning(): boolean {
    return this.running;
  }

  /** Resolves to true once it accepts connections, or to false if it ends first. */
  async listens(address: Address): Promise<boolean> {
    while (this.running) {
      if (await accepts(address)) return true;
      await sleep(systemClock, PROBE_MS);
    }
    return false;
  }

  /** Types a line in its console. */
  type(line: string): void {
    this.child.stdin?.write(`${line}\n`);
  }

  async stop(graceMs: number): Promise<void> {
    this.signal("SIGTERM");
    // A process that was stopped acts on no signal until it runs again, and has files to save.
    this.signal("SIGCONT");
    const cancel = systemClock.after(graceMs, () => this.signal("SIGKILL"));
    await this.exited;
    cancel();
  }

  signal(signal: NodeJS.Signals): void {
    if (this.running && this.pid) signalGroup(this.pid, signal);
  }
}

export function accepts({ host, port }: Address): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, host, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", () => resolve(false));
  });
}

/** The line of a log that most likely says why the process ended. */
function lastWords(logFile: string, earlierBytes: number): string {
  let lines: string[];
  try {
    lines = readFileSync(logFile).subarray(earlierBytes).subarray(-8_000).toString().split("\n");
  } catch {
    // Someone has cleared the logs.
    return "";
  }
  const line =
    lines.findLast((candidate) => /^\S.*(error|exception)/i.test(candidate)) ??
    lines.findLast((candidate) => /^\S/.test(candidate));
  return line ? `${line.trim().slice(0, 200)} ` : "";
}
