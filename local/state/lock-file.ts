import { linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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
      const owner = livingIn(path) ?? breakLock(path);
      if (owner) return owner;
    }
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Under a lock of its own, or the slower of two would remove the one that the quicker has just taken. */
function breakLock(path: string): ProcessIdentity | undefined {
  const rival = takeLockFile(`${path}.breaking`);
  if (rival) return rival;
  try {
    const before = readFileSync(path, "utf8");
    if (!livingIn(path) && readFileSync(path, "utf8") === before) rmSync(path);
  } catch (error) {
    if (systemCodeOf(error) !== "ENOENT") throw error;
  } finally {
    rmSync(`${path}.breaking`);
  }
  return undefined;
}
