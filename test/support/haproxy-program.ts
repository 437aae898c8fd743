// conda-forge has no HAProxy, so Debian's packages are unpacked into the cache. That needs no root.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { cacheDir } from "../../local/jars/cache.ts";
import { onPath } from "../../local/jars/tools.ts";

const HOW_TO_GET = "put haproxy on PATH, or run apt-get update on Debian or Ubuntu";

export interface Program {
  path: string;
  env: Record<string, string>;
}

/** Finds HAProxy, or installs it. Fails with one line that says how to get it. */
export async function ensureHaproxy(): Promise<Program> {
  const found = onPath("haproxy") ?? ["/usr/sbin/haproxy"].find(existsSync);
  if (found) return { path: found, env: {} };

  const prefix = join(cacheDir(), "tools", "haproxy");
  if (!existsSync(prefix)) {
    await unpackInto(prefix).catch((cause: unknown) => {
      throw new Error(`HAProxy is needed: ${HOW_TO_GET}`, { cause });
    });
  }
  const libraries = ["lib", "usr/lib"]
    .map((folder) => join(prefix, folder))
    .filter(existsSync)
    .flatMap((folder) => [folder, ...readdirSync(folder).map((name) => join(folder, name))]);
  const env = { LD_LIBRARY_PATH: libraries.join(delimiter) };
  return { path: join(prefix, "usr/sbin/haproxy"), env };
}

async function unpackInto(prefix: string): Promise<void> {
  await mkdir(dirname(prefix), { recursive: true });
  const cwd = await mkdtemp(`${prefix}-`);
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
  try {
    const plan = run("apt-get", "install", "--simulate", "--no-install-recommends", "haproxy");
    run("apt-get", "download", ...(plan.match(/(?<=^Inst )\S+/gm) ?? []));
    for (const archive of readdirSync(cwd)) run("dpkg-deb", "--extract", archive, "root");
    await rename(join(cwd, "root"), prefix);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
