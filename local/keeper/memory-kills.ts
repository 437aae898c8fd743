// Linux tells a parent only that its child was killed. It also counts the kills that were for memory.
import { readFileSync, writeFileSync } from "node:fs";
import { type Clock, every } from "../../runtime/clock.ts";

/** A large heap takes seconds to free, and the child is reported only then. */
const LOOK_MS = 15_000;

/** Returns what tells whether the kernel has lately killed for memory. */
export function watchMemoryKills(clock: Clock, count = countMemoryKills): () => boolean {
  let earlier = count();
  let last = earlier;
  every(clock, LOOK_MS, () => ([earlier, last] = [last, count()]));
  return () => count() > earlier;
}

/** A server's players have somewhere to go, and those of a proxy or the door have not. */
export function killFirstForMemory(pid: number): void {
  try {
    writeFileSync(`/proc/${pid}/oom_score_adj`, "500");
  } catch {
    // Only Linux has it.
  }
}

function countMemoryKills(): number {
  try {
    return Number(/^oom_kill (\d+)$/m.exec(readFileSync("/proc/vmstat", "latin1"))?.[1]);
  } catch {
    return Number.NaN;
  }
}
