import { basename } from "node:path";
import type { Command } from "commander";

/** Whether this runs as `kubectl usher`, which speaks only to clusters. */
export function isKubectlPlugin(): boolean {
  return basename(process.argv[1] ?? "", ".js") === "kubectl-usher";
}

export function presentAsPlugin(program: Command): void {
  program.name("kubectl usher");
  program.options.find(({ long }) => long === "--state-dir")?.hideHelp();
}
