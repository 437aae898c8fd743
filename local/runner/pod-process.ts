import { connect } from "node:net";
import type { Address } from "../../model/address.ts";
import { sleep, systemClock } from "../../runtime/clock.ts";
import type { Exit } from "../keeper/record.ts";

/** The first file that a pod is given. */
export const TOKEN_FILE = ".token";
const PROBE_MS = 25;

/** The process of one pod, as a runner sees it. */
export abstract class PodProcess {
  abstract readonly exited: Promise<Exit>;
  abstract readonly pid: number | undefined;
  abstract readonly isRunning: boolean;

  abstract signal(signal: NodeJS.Signals): void;

  /** Leaves it running for another supervisor. No signal reaches it from here any more. */
  release(): void {}

  /** Resolves to true once it accepts connections, or to false if it ends first. */
  async listens(address: Address): Promise<boolean> {
    while (this.isRunning) {
      if (await accepts(address)) return true;
      await sleep(systemClock, PROBE_MS);
    }
    return false;
  }

  async stop(graceMs: number): Promise<void> {
    this.signal("SIGTERM");
    // A process that was stopped acts on no signal until it runs again, and has files to save.
    this.signal("SIGCONT");
    const cancel = systemClock.after(graceMs, () => this.signal("SIGKILL"));
    await this.exited;
    cancel();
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
