import { linkSync, rmSync, writeFileSync } from "node:fs";
import { systemCodeOf } from "../../model/errors.ts";
import { identify, livingIn, type ProcessIdentity } from "../runner/process-identity.ts";

/** Takes a lock for this process, or returns who has it. One whose owner has ended is free. */
export function takeLockFile(path: string): ProcessIdentity | undefined {
  // A link appears whole or not at all, so nobody reads a lock that does not yet name its owner.
  const draft = `${path}.${process.pid}`;
  try {
    writeFileSync(draft, JSON.stringify(identify(process.pid)));
    for (;;) {
      try {
        linkSync(draft, path);
        return undefined;
      } catch (error) {
        if (systemCodeOf(error) !== "EEXIST") throw error;
      }
      const owner = livingIn(path);
      if (owner) return owner;
      rmSync(path, { force: true });
    }
  } finally {
    rmSync(draft, { force: true });
  }
}
