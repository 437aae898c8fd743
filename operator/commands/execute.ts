import { isOutdated } from "../../cluster/cluster.ts";
import { RETRY } from "../../cluster/work-queue.ts";
import type { StoredCommand } from "../../model/command.ts";
import { UsherError } from "../../model/errors.ts";
import { backoffMs } from "../../runtime/backoff.ts";
import { type Clock, sleep } from "../../runtime/clock.ts";
import type { Action } from "../decide/plan.ts";
import type { Snapshot } from "../decide/snapshot.ts";
import { decideCommand } from "./commands.ts";

const TRIES = 10;

export interface CommandHost {
  clock: Clock;
  read(): Snapshot | Promise<Snapshot>;
  perform(action: Action): Promise<void>;
}

/** Resolves to a confirmation once the change is stored. It decides again if it was overtaken. */
export async function executeCommand(command: StoredCommand, host: CommandHost): Promise<string> {
  for (let tries = 1; ; tries++) {
    const { action, confirmation, notYet } = decideCommand(
      command,
      await host.read(),
      host.clock.nowMs(),
    );
    if (notYet && tries === TRIES) throw new UsherError("WrongPhase", notYet);
    try {
      if (!notYet) {
        if (action) await host.perform(action);
        return confirmation;
      }
    } catch (error) {
      if (!isOutdated(error) || tries === TRIES) throw error;
    }
    await sleep(host.clock, backoffMs(RETRY, tries));
  }
}
