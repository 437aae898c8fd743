import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Workspace } from "../../cli/workspace.ts";

export interface Measured {
  code: number | null;
  stderr: string;
  processorMs: number;
  peakBytes: number;
}

/** Runs the real `usher` command, which notes at its exit what the system has charged it. */
export async function measureCommand(workspace: Workspace, line: string): Promise<Measured> {
  const report = join(workspace.path, "usage.json");
  const hook = workspace.write(
    "usage.mjs",
    `import { writeFileSync } from "node:fs";
process.on("exit", () => writeFileSync(${JSON.stringify(report)}, JSON.stringify(process.resourceUsage())));`,
  );
  rmSync(report, { force: true });
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(hook).href}` };
  const { code, stderr } = await workspace.start(line, "", env).ended;
  if (code === null) throw new Error(`usher ${line} was killed: ${stderr}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(readFileSync(report, "utf8"));
  const processorMs = (usage.userCPUTime + usage.systemCPUTime) / 1000;
  return { code, stderr, processorMs, peakBytes: usage.maxRSS * 1024 };
}
