import { existsSync } from "node:fs";
import { onPath } from "../../local/jars/tools.ts";
import { debianProgram, type Program } from "./debian.ts";

const HOW_TO_GET = "put haproxy on PATH, or run apt-get update on Debian or Ubuntu";

/** Finds HAProxy, or installs it. Fails with one line that says how to get it. */
export async function ensureHaproxy(): Promise<Program> {
  const found = onPath("haproxy") ?? ["/usr/sbin/haproxy"].find(existsSync);
  if (found) return { path: found, env: {} };
  // conda-forge has none.
  return debianProgram("haproxy", "usr/sbin/haproxy").catch((cause: unknown) => {
    throw new Error(`HAProxy is needed: ${HOW_TO_GET}`, { cause });
  });
}
