// All that the next supervisor needs to adopt a running network: a line of JSON for each change.
// It is never synced, because what it describes does not outlast a power cut either.
import {
  closeSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeSync,
} from "node:fs";
import * as z from "zod";
import { messageOf, UsherError } from "../../model/errors.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { isShortage } from "../state/shortage.ts";
import { StoredObject, unversioned } from "./state-file.ts";
import type { Change } from "./store.ts";

/** Raise it for a change to anything that a supervisor takes over, which an earlier one would misread. */
const FORMAT = 1;
const SLACK_BYTES = 1024 * 1024;

/** How the network was started. */
export const RunNote = z.object({
  bind: z.string(),
  port: z.int().optional(),
  practice: z.boolean(),
  /** The running proxies call this port, and no other. */
  coordinatorPort: z.int(),
  /** Tells the agent that the proxies have been given from another. */
  agent: z.string(),
  firstGroup: z.string().optional(),
});
export type RunNote = z.infer<typeof RunNote>;

const Line = z.object({
  run: RunNote.optional(),
  /** An object, or the UID of one that is gone. */
  changes: z.array(z.union([StoredObject, z.string()])),
});

export interface Running {
  run: RunNote;
  objects: Stored[];
}

export function readJournal(path: string): Running {
  let run: RunNote | undefined;
  const objects = new Map<string, Stored>();
  const refuse = (problem: string) =>
    new UsherError(
      "CannotStart",
      `${path} ${problem}, so the network that is running cannot be adopted; \`usher down\` stops it`,
    );
  try {
    // A last line without its end was never confirmed.
    const lines = readFileSync(path, "utf8").split("\n").slice(0, -1);
    for (const line of lines.map((text): unknown => JSON.parse(text))) {
      const { format } = z.object({ format: z.int().default(FORMAT) }).parse(line);
      if (format > FORMAT) throw refuse(`has format ${format}, which needs a newer Usher`);
      const read = Line.parse(line);
      run = read.run ?? run;
      for (const change of read.changes) {
        if (typeof change === "string") objects.delete(change);
        else objects.set(change.metadata.uid, unversioned(change));
      }
    }
  } catch (error) {
    if (error instanceof UsherError || isShortage(error)) throw error;
    throw refuse(
      error instanceof z.ZodError ? "is damaged" : `cannot be read (${messageOf(error)})`,
    );
  }
  if (!run) throw refuse("is damaged");
  return { run, objects: [...objects.values()] };
}

export class Journal {
  private file: number | undefined;
  private bytes = 0;
  private rewriteAtBytes = 0;
  private writtenRun = "";

  /** Begins with all that there is now. */
  constructor(
    private readonly path: string,
    private readonly currentRun: () => RunNote,
    private readonly currentObjects: () => Stored[],
  ) {
    this.rewrite();
  }

  /** Writes all of it, or throws and leaves none. */
  append(changes: Change[]): void {
    if (this.file === undefined) throw new Error("the journal is closed");
    const run = this.currentRun();
    const line = {
      run: JSON.stringify(run) === this.writtenRun ? undefined : run,
      changes: changes.map(({ after, shown }) => after ?? shown.metadata.uid),
    };
    this.bytes = writeLine(this.file, this.bytes, line);
    this.writtenRun = JSON.stringify(run);
    const isDeleted = fstatSync(this.file).nlink === 0;
    if (this.bytes < this.rewriteAtBytes && !isDeleted) return;
    try {
      this.rewrite();
    } catch {
      // The long file is as good, so this waits for a better moment.
      this.rewriteAtBytes += SLACK_BYTES;
    }
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  private rewrite(): void {
    const [run, objects] = [this.currentRun(), this.currentObjects()];
    const next = `${this.path}.next`;
    const file = openSync(next, "w", 0o600);
    try {
      const bytes = writeLine(file, 0, { format: FORMAT, run, changes: objects });
      renameSync(next, this.path);
      this.close();
      [this.file, this.bytes, this.rewriteAtBytes] = [file, bytes, 2 * bytes + SLACK_BYTES];
      this.writtenRun = JSON.stringify(run);
    } catch (error) {
      closeSync(file);
      rmSync(next, { force: true });
      throw error;
    }
  }
}

/** Returns the file's new length. */
function writeLine(file: number, atBytes: number, line: object): number {
  const text = Buffer.from(`${JSON.stringify(line)}\n`);
  try {
    for (let done = 0; done < text.length;)
      done += writeSync(file, text, done, text.length - done, atBytes + done);
  } catch (error) {
    ftruncateSync(file, atBytes);
    throw error;
  }
  return atBytes + text.length;
}
