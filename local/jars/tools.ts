// Finds programs on PATH, and installs them from conda-forge into the cache, a folder for each set.
import { spawn } from "node:child_process";
import { join } from "node:path";
import which from "which";
import { cacheDir } from "./cache.ts";

const OUTPUT_KEPT_CHARS = 20_000;

export function installedTool(set: string, program: string): string | undefined {
  return onPath(join(prefixOf(set), "bin", program));
}

/** Resolves to the folder that holds the programs. Fails with one line. */
export async function installTools(
  micromamba: string,
  set: string,
  packages: string[],
): Promise<string> {
  const args = ["create", "--yes", "--prefix", prefixOf(set), "--override-channels"];
  const { ok, output } = await run(micromamba, [...args, "-c", "conda-forge", ...packages], {});
  if (ok) return join(prefixOf(set), "bin");
  throw new Error(`micromamba could not install ${set}: ${output.trim().split("\n").at(-1)}`);
}

function prefixOf(set: string): string {
  return join(cacheDir(), "tools", set);
}

export function onPath(program: string): string | undefined {
  return which.sync(program, { nothrow: true }) ?? undefined;
}

export function run(
  program: string,
  args: string[],
  env: Record<string, string>,
): Promise<{ ok: boolean; output: string }> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (chunk: string) => {
        output = (output + chunk).slice(-OUTPUT_KEPT_CHARS);
      });
    }
    child.on("error", reject);
    child.on("close", (code) => resolve({ ok: code === 0, output }));
  });
}
