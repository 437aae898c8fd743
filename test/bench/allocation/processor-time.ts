// Where the processor's time goes, as Linux counts it for this process and its children.
import { readFileSync } from "node:fs";
import { basename } from "node:path";

/** /proc counts in hundredths of a second. */
const TICK_MS = 10;

/** Returns a function that tells the milliseconds used since, by program. */
export function countProcessorTime(): () => Map<string, number> {
  const before = usedSoFar();
  return () => new Map([...usedSoFar()].map(([name, ms]) => [name, ms - (before.get(name) ?? 0)]));
}

function usedSoFar(): Map<string, number> {
  const used = new Map<string, number>();
  const children = read(process.pid, `task/${process.pid}/children`).match(/\d+/g) ?? [];
  for (const pid of [process.pid, ...children.map(Number)]) {
    const name = pid === process.pid ? "benchmark" : programOf(pid);
    const [user, system] = read(pid, "stat").split(") ")[1].split(" ").slice(11).map(Number);
    used.set(name, (used.get(name) ?? 0) + (user + system) * TICK_MS);
  }
  return used;
}

/** Of `node usher.js operator`, the verb. */
function programOf(pid: number): string {
  const [program, , verb] = read(pid, "cmdline").split("\0");
  return program === process.execPath ? verb : basename(program);
}

function read(pid: number, file: string): string {
  return readFileSync(`/proc/${pid}/${file}`, "utf8");
}
