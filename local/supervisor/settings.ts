// The flags of `usher up`. A network that is running keeps those that are not given again.
import { UsherError } from "../../model/errors.ts";
import { LOOPBACK } from "../runner/ports.ts";
import type { StateDir } from "../state/state-dir.ts";
import { readJournal } from "../store/journal.ts";
import type { LocalOptions } from "./network.ts";

export interface Flags {
  port?: number | undefined;
  bind?: string | undefined;
  practice?: boolean | undefined;
}

export function flagsFor(stateDir: StateDir, given: Flags): Flags & { bind: string } {
  stateDir.checkFormat();
  const run = stateDir.isAdoptable() ? readJournal(stateDir.journalFile).run : undefined;
  const { bind = run?.bind ?? LOOPBACK, port = run?.port, practice = run?.practice } = given;
  if (run && bind !== run.bind) {
    throw new UsherError(
      "CannotStart",
      `the running network listens on ${run.bind}, and --bind cannot change under its players; leave it out, or run \`usher down\` first`,
    );
  }
  return { bind, port, practice };
}

export function settingsFor(
  stateDir: StateDir,
  given: Flags,
): Pick<LocalOptions, "bind" | "port" | "programs"> {
  const { bind, port, practice } = flagsFor(stateDir, given);
  const preference = practice ? "either" : "real";
  return { bind, port, programs: { proxy: preference, server: preference } };
}
