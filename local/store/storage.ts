// Puts each change of the store on disk before anything acts on it, or refuses the change.
import { messageOf, UsherError } from "../../model/errors.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { Alarm } from "../../runtime/alarm.ts";
import { systemClock } from "../../runtime/clock.ts";
import { shortageIn } from "../state/shortage.ts";
import { Journal, type RunNote } from "./journal.ts";
import { StateFile, urgencyOf } from "./state-file.ts";
import type { Change, EmbeddedStore } from "./store.ts";

const SOON_MS = 100;
const RETRY_MS = 5_000;

export interface StorageFiles {
  stateFile: string;
  journalFile: string;
}

export class Storage {
  private readonly stateFile: StateFile;
  private readonly journal: Journal;
  private isClosed = false;
  private isBehind = false;
  private readonly catchUp = new Alarm(systemClock, () => this.saveIfBehind());

  constructor(
    private readonly store: EmbeddedStore,
    files: StorageFiles,
    private readonly run: () => RunNote,
  ) {
    this.stateFile = new StateFile(files.stateFile);
    this.journal = new Journal(files.journalFile, run, () => store.everything().filter(isStored));
    store.persist = (changes) => this.persist(changes.filter(({ shown }) => isStored(shown)));
  }

  /** For what may differ from the file although nothing has changed, as after a kill. */
  saveAll(): void {
    this.write([], true);
  }

  /** Another supervisor may write from now on, so the store refuses every change. */
  close(): void {
    this.catchUp.stop();
    this.saveIfBehind();
    this.isClosed = true;
    this.journal.close();
  }

  private persist(changes: Change[]): void {
    if (changes.length === 0) return;
    const urgencies = changes.map(urgencyOf);
    this.write(changes, urgencies.includes("now"));
    if (!urgencies.includes("soon")) return;
    this.isBehind = true;
    this.catchUp.set(SOON_MS);
  }

  private saveIfBehind(): void {
    try {
      if (this.isBehind) this.saveAll();
    } catch {
      // The journal has it meanwhile.
      this.catchUp.set(RETRY_MS);
    }
  }

  private write(changes: Change[], isForStateFile: boolean): void {
    if (this.isClosed)
      throw new UsherError("OperatorAway", "usher up is ending, so nothing was changed");
    try {
      const saved = () => ({ firstGroup: this.run().firstGroup, objects: this.store.everything() });
      // Whatever needs room comes before the rename, which needs none.
      const replace = isForStateFile ? this.stateFile.prepare(saved()) : undefined;
      this.journal.append(changes);
      replace?.();
      if (replace) this.isBehind = false;
    } catch (error) {
      const cause = shortageIn(error) ?? `the state cannot be written (${messageOf(error)})`;
      throw new UsherError("NotStored", `${cause}, so nothing was changed`, { cause: error });
    }
  }
}

/** An event must be told even on a full disk, and a Job stands for a lock file. */
function isStored({ kind }: Stored): boolean {
  return kind !== "Event" && kind !== "Job";
}
