// A program that a test runs as its own child, where `usher up` would give it a keeper.
import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { exitCodeOf } from "../../local/keeper/keep.ts";
import { lastWordsIn } from "../../local/keeper/output.ts";
import type { Exit } from "../../local/keeper/record.ts";
import { PodProcess } from "../../local/runner/pod-process.ts";
import { signalGroup } from "../../local/runner/process-identity.ts";

export class ChildProgram extends PodProcess {
  readonly exited: Promise<Exit>;
  readonly pid: number | undefined;
  isRunning = true;
  private readonly child: ChildProcess;

  constructor([program, ...args]: string[], cwd: string, env: object, logFile: string) {
    super();
    const log = openSync(logFile, "a");
    this.child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: ["pipe", log, log],
      detached: true,
    });
    closeSync(log);
    this.pid = this.child.pid;
    this.exited = new Promise<Exit>((resolve) => {
      this.child.on("error", ({ message }) => resolve({ exitCode: 127, message }));
      this.child.on("exit", (code, signal) => {
        const exitCode = exitCodeOf(code, signal);
        if (exitCode === 0 || !existsSync(logFile)) return resolve({ exitCode });
        const lastWords = lastWordsIn(readFileSync(logFile).subarray(-8_000).toString());
        resolve({ exitCode, message: `${lastWords} (see ${logFile})` });
      });
    }).finally(() => (this.isRunning = false));
  }

  signal(signal: NodeJS.Signals): void {
    if (this.isRunning && this.pid) signalGroup(this.pid, signal);
  }
}
