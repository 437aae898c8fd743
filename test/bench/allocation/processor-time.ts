// Where the processor's time goes, as Linux counts it for this process and its children.
import { execFileSync } from "node:child_process";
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
  for (const { pid, name } of programs()) {
    const [user, system] = read(pid, "stat").split(") ")[1].split(" ").slice(11).map(Number);
    used.set(name, (used.get(name) ?? 0) + (user + system) * TICK_MS);
  }
  return used;
}

/** Gives the control plane the first half of the cores, and all else the rest. Returns the undoing. */
export function partCores(): () => void {
  const all = /Cpus_allowed_list:\s*(.*)/
    .exec(read(process.pid, "status"))![1]
    .split(",")
    .flatMap((range) => {
      const [first, last = first] = range.split("-").map(Number);
      return Array.from({ length: last - first + 1 }, (_, index) => first + index);
    });
  if (all.length < 2) throw new Error("this benchmark needs two cores");
  const half = Math.floor(all.length / 2);
  pin((name) => (/^(etcd|kube-)/.test(name) ? all.slice(0, half) : all.slice(half)));
  return () => pin(() => all);
}

function pin(coresOf: (name: string) => number[]): void {
  for (const { pid, name } of programs())
    execFileSync("taskset", [
      "--all-tasks",
      "--pid",
      "--cpu-list",
      coresOf(name).join(),
      String(pid),
    ]);
}

function programs(): { pid: number; name: string }[] {
  const children = read(process.pid, `task/${process.pid}/children`).match(/\d+/g) ?? [];
  return [
    { pid: process.pid, name: "benchmark" },
    ...children.map(Number).map((pid) => ({ pid, name: programOf(pid) })),
  ];
}

/** Of `node usher.js operator`, the verb. */
function programOf(pid: number): string {
  const [program, , verb] = read(pid, "cmdline").split("\0");
  return program === process.execPath ? verb : basename(program);
}

function read(pid: number, file: string): string {
  return readFileSync(`/proc/${pid}/${file}`, "utf8");
}
