import { onPath } from "../../local/jars/tools.ts";
import { debianProgram, type Program } from "./debian.ts";

const HOW_TO_GET = "put prometheus and promtool on PATH, or run apt-get update on Debian or Ubuntu";

/** Finds Prometheus and promtool, or installs them. Fails with one line that says how to get them. */
export async function ensurePrometheus(): Promise<Record<"prometheus" | "promtool", Program>> {
  return { prometheus: await ensure("prometheus"), promtool: await ensure("promtool") };
}

async function ensure(name: string): Promise<Program> {
  const found = onPath(name);
  if (found) return { path: found, env: {} };
  // conda-forge's package has no promtool.
  return debianProgram("prometheus", `usr/bin/${name}`).catch((cause: unknown) => {
    throw new Error(`Prometheus is needed: ${HOW_TO_GET}`, { cause });
  });
}
