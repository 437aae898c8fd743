// One command of `usher maintain`: its processes, and how it ended. All of it is on disk, because
// the command can outlive the `usher maintain` that started it.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  closeSync,
  constants,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import type { Duplex } from "node:stream";
import * as z from "zod";
import { systemCodeOf } from "../../model/errors.ts";

/** The arguments are left out: they may hold a password. */
const Intent = z.object({ program: z.string(), startAnyway: z.boolean() });

const RUN_FILE = /^([^.]+)\.([0-9A-F]+)\.run$/;

// The shell waits until the lock names it, lets the command decide what a signal means, and then
// notes its code. The command says its process id on descriptor 3, and inherits the pipe as 9.
const SHELL = `read -r _ <&3 || exit
usher_run=$1; shift
mkfifo -m 600 "$usher_run.pipe" 2>/dev/null && exec 9<>"$usher_run.pipe"
trap : HUP INT QUIT TERM
/bin/sh -c 'echo $$ >&3 && exec "$@" 3>&-' usher "$@"
usher_code=$?
[ -e "$usher_run.end" ] || echo "$usher_code" >"$usher_run.end"
exit "$usher_code"`;

export class MaintenanceRun {
  private readonly path: string;
  private commandPid: number | undefined;

  static allIn(folder: string): MaintenanceRun[] {
    return (existsSync(folder) ? readdirSync(folder) : []).flatMap((file) => {
      const [, world, id] = RUN_FILE.exec(file) ?? [];
      return world && id ? new MaintenanceRun(folder, world, id) : [];
    });
  }

  constructor(
    folder: string,
    readonly world: string,
    readonly id = randomBytes(8).toString("hex").toUpperCase(),
  ) {
    this.path = join(folder, `${world}.${id}`);
  }

  /** Resolves to the command's code. Processes that it started may still run then. */
  async start(
    [program = "", ...args]: string[],
    {
      cwd,
      startAnyway,
      onStart,
    }: { cwd: string; startAnyway: boolean; onStart: (pid: number) => void },
  ): Promise<number> {
    const shell = spawn("/bin/sh", ["-c", SHELL, "usher", this.path, program, ...args], {
      cwd,
      env: { ...process.env, [this.variable]: this.world },
      stdio: ["inherit", "inherit", "inherit", "pipe"],
    });
    await once(shell, "spawn");
    const gate = (shell.stdio[3] as Duplex).on("error", () => {});
    try {
      if (shell.pid) onStart(shell.pid);
      // Flushed, so that a repair which a power cut ends is not taken for one that never began.
      const intent = JSON.stringify({ program: basename(program), startAnyway });
      writeFileSync(`${this.path}.run`, intent, { flush: true });
    } catch (error) {
      gate.destroy();
      this.forget();
      throw error;
    }
    gate.on("data", (pid: Buffer) => (this.commandPid = Number(pid.toString()))).write("\n");
    await once(shell, "exit");
    gate.destroy();
    this.commandPid = undefined;
    return shell.exitCode ?? 1;
  }

  /** Sends SIGTERM to its processes. It has then failed, whatever code the first of them gives. */
  terminate(): void {
    for (const pid of new Set([this.commandPid ?? [], this.processes()].flat())) {
      try {
        process.kill(pid, "SIGTERM");
      } catch {
        // It has ended already.
      }
    }
    writeFileSync(`${this.path}.end`, "SIGTERM");
  }

  /**
   * A process is known by the pipe or by the variable that it inherited. Either alone misses some:
   * Python and Java close descriptors for a child, and `env -i` clears variables.
   */
  isRunning(): boolean {
    return hasReader(`${this.path}.pipe`) || this.processes().length > 0;
  }

  /** Those with its variable. Only Linux can tell. */
  processes(): number[] {
    if (process.platform !== "linux") return [];
    return readdirSync("/proc")
      .filter((name) => /^\d+$/.test(name) && environmentOf(name).includes(`${this.variable}=`))
      .map(Number);
  }

  /** Of one that no longer runs: why the world must stay down, if there is a reason. */
  failure(): string | undefined {
    const text = readIfThere(`${this.path}.run`);
    if (text === undefined) return undefined;
    const { program = "its command", startAnyway = false } = intentIn(text) ?? {};
    const end = readIfThere(`${this.path}.end`)?.trim();
    if (end === "0" || startAnyway) return undefined;
    if (!end) return `${program} was killed before it finished`;
    return end === "SIGTERM"
      ? `${program} was stopped by SIGTERM`
      : `${program} ended with code ${end}`;
  }

  forget(): void {
    for (const part of ["run", "end", "pipe"]) rmSync(`${this.path}.${part}`, { force: true });
  }

  /** The id is in its name, so that a command inside another's has both. */
  private get variable(): string {
    return `USHER_MAINTENANCE_${this.id}`;
  }
}

function intentIn(text: string): z.infer<typeof Intent> | undefined {
  try {
    return Intent.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function readIfThere(path: string): string | undefined {
  return unless(["ENOENT"], () => readFileSync(path, "utf8"));
}

function hasReader(pipe: string): boolean {
  const flags = constants.O_WRONLY | constants.O_NONBLOCK;
  const file = unless(["ENOENT", "ENXIO"], () => openSync(pipe, flags));
  if (file !== undefined) closeSync(file);
  return file !== undefined;
}

/** Empty for a process that has ended, or is another user's. */
function environmentOf(pid: string): string {
  const hidden = ["ENOENT", "ESRCH", "EACCES", "EPERM"];
  return unless(hidden, () => readFileSync(`/proc/${pid}/environ`, "latin1")) ?? "";
}

/** Any other error means that it cannot be told, which must not pass for a free world. */
function unless<T>(codes: string[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codes.includes(systemCodeOf(error) ?? "")) return undefined;
    throw error;
  }
}
