// Unpacks Debian's packages into the cache. That needs no root, and starts no service.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, renameSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { cacheDir } from "../../local/jars/cache.ts";

export interface Program {
  path: string;
  env: Record<string, string>;
}

/** A program of a package, or of one that it depends on. `file` is such as `usr/bin/promtool`. */
export async function debianProgram(debianPackage: string, file: string): Promise<Program> {
  const prefix = join(cacheDir(), "tools", debianPackage);
  if (!existsSync(prefix)) await unpackInto(prefix, debianPackage);
  // Some libraries keep others in a folder of their own, such as x86_64-linux-gnu/pulseaudio.
  const libraries = new Set(
    readdirSync(prefix, { recursive: true, encoding: "utf8" })
      .filter((path) => /^(usr\/)?lib\/.*\.so(\.\d+)*$/.test(path))
      .map((path) => join(prefix, dirname(path))),
  );
  return { path: join(prefix, file), env: { LD_LIBRARY_PATH: [...libraries].join(delimiter) } };
}

async function unpackInto(prefix: string, debianPackage: string): Promise<void> {
  await mkdir(dirname(prefix), { recursive: true });
  const cwd = await mkdtemp(`${prefix}-`);
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
  try {
    const plan = run("apt-get", "install", "--simulate", "--no-install-recommends", debianPackage);
    run("apt-get", "download", ...(plan.match(/(?<=^Inst )\S+/gm) ?? []));
    for (const archive of readdirSync(cwd)) run("dpkg-deb", "--extract", archive, "root");
    // Another layer may have unpacked the same meanwhile.
    if (!existsSync(prefix)) renameSync(join(cwd, "root"), prefix);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
