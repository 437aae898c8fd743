// A pod's process under its keeper, whether this supervisor or an earlier one started it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { sleep, systemClock } from "../../runtime/clock.ts";
import { builtFile } from "../../runtime/package.ts";
import type { Order } from "../keeper/keep.ts";
import { beginRecord, type Exit, livingOf, readRecord } from "../keeper/record.ts";
import { isShortage } from "../state/shortage.ts";
import { PodProcess } from "./pod-process.ts";
import { identify, isAlive, type ProcessIdentity, signalIfAlive } from "./process-identity.ts";

const LOOK_MS = { starting: 10, running: 250 };
/** A keeper only passes lines on, and there may be hundreds. */
const SMALL = ["--max-semi-space-size=1", "--v8-pool-size=1", "--no-opt"];
const UNKNOWN_END = {
  exitCode: 128,
  message: "how it ended is unknown, because its keeper was killed or its folder deleted",
};

export class KeptProcess extends PodProcess {
  readonly exited: Promise<Exit>;
  isRunning = true;
  /** Those that came before the program was there, or while it could not be looked up. */
  private readonly unsent: NodeJS.Signals[] = [];

  static async start(podUid: string, order: Order): Promise<KeptProcess> {
    const keeper = spawn(process.execPath, [...SMALL, await builtFile("usher-keeper")], {
      cwd: "/",
      env: {},
      stdio: ["pipe", "ignore", "ignore", "ipc"],
      detached: true,
    });
    await once(keeper, "spawn");
    try {
      // First, or a kill of this process could leave a program that the next one starts again.
      beginRecord(order.podDir, { podUid, keeper: identify(keeper.pid ?? 0) });
    } catch (error) {
      keeper.kill("SIGKILL");
      throw error;
    }
    keeper.send(order, () => {});
    return new KeptProcess(order.podDir, keeper);
  }

  /** Undefined if no program of that pod was ever started. It may have ended since. */
  static async adopt(
    podUid: string,
    podDir: string,
    known?: ProcessIdentity,
  ): Promise<KeptProcess | undefined> {
    for (;;) {
      const record = readRecord(podDir);
      if (record.podUid !== podUid) return known && new KeptProcess(podDir, undefined, known);
      if (record.program ?? record.exit) return new KeptProcess(podDir);
      // A keeper without an order ends at once. One that has ended can add nothing more.
      if (!livingOf(record) && !readRecord(podDir).program) return undefined;
      await sleep(systemClock, LOOK_MS.starting);
    }
  }

  private constructor(
    private readonly podDir: string,
    private readonly keeper?: ChildProcess,
    public program?: ProcessIdentity | undefined,
  ) {
    super();
    keeper?.stdin?.on("error", () => {});
    this.exited = this.awaitExit().finally(() => (this.isRunning = false));
  }

  get pid(): number | undefined {
    return this.program?.pid;
  }

  /** Types a line in its console. Only the supervisor that started it can. */
  type(line: string): void {
    this.keeper?.stdin?.write(`${line}\n`);
  }

  signal(signal: NodeJS.Signals): void {
    if (!this.isRunning) return;
    this.unsent.push(signal);
    this.look();
  }

  override release(): void {
    this.isRunning = false;
  }

  /** Never resolves once it is released. */
  private async awaitExit(): Promise<Exit> {
    let wake = () => {};
    this.keeper?.once("exit", () => wake());
    while (this.isRunning) {
      const exit = this.look();
      if (exit) return exit;
      await new Promise<void>((resolve) => {
        const cancel = systemClock.after(
          this.program ? LOOK_MS.running : LOOK_MS.starting,
          resolve,
        );
        wake = () => (cancel(), resolve());
      });
    }
    return new Promise(() => {});
  }

  /** Returns how it ended, if it has. */
  private look(): Exit | undefined {
    const { keeper, podDir, unsent } = this;
    const isChildRunning = keeper?.exitCode === null && keeper.signalCode === null;
    try {
      const program = (this.program ??= readRecord(podDir).program);
      if (program) for (; unsent[0]; unsent.shift()) signalIfAlive(program, unsent[0]);
      if (isChildRunning || (program && isAlive(program)) || livingOf(readRecord(podDir)))
        return undefined;
      const exitCode = keeper?.exitCode ?? undefined;
      return readRecord(podDir).exit ?? (exitCode === undefined ? UNKNOWN_END : { exitCode });
    } catch (error) {
      if (isShortage(error)) return undefined;
      throw error;
    }
  }
}
