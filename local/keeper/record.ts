// What is known of a pod's process. Each fact is a line of JSON that is added to one small file,
// which takes no new room on a disk that has filled since the first.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { identityIn, isAlive, type ProcessIdentity } from "../runner/process-identity.ts";
import { isShortage } from "../state/shortage.ts";

export const IDENTITY_FILE = ".process.json";

export interface Exit {
  exitCode: number;
  reason?: "OOMKilled";
  message?: string;
}

export interface ProcessRecord {
  podUid?: string | undefined;
  keeper?: ProcessIdentity | undefined;
  program?: ProcessIdentity | undefined;
  exit?: Exit | undefined;
}

export function beginRecord(
  podDir: string,
  first: { podUid: string; keeper: ProcessIdentity },
): void {
  writeFileSync(join(podDir, IDENTITY_FILE), `${JSON.stringify(first)}\n`);
}

export function addToRecord(podDir: string, fact: ProcessIdentity | { exit: Exit }): void {
  appendFileSync(join(podDir, IDENTITY_FILE), `${JSON.stringify(fact)}\n`);
}

/** Empty if no process was started there. */
export function readRecord(podDir: string): ProcessRecord {
  const facts: ProcessRecord = {};
  try {
    for (const line of readFileSync(join(podDir, IDENTITY_FILE), "utf8").trim().split("\n"))
      Object.assign(facts, JSON.parse(line));
  } catch (error) {
    // The file is missing, or its last line is still being written.
    if (isShortage(error)) throw error;
  }
  const { podUid, exit } = facts;
  return { podUid, exit, keeper: identityIn(facts.keeper), program: identityIn(facts) };
}

/** The program if it runs, and else a keeper that is about to start it or to tell how it ended. */
export function livingOf({ program, keeper }: ProcessRecord): ProcessIdentity | undefined {
  return [program, keeper].find((identity) => identity && isAlive(identity));
}
