// Packs Usher with its build into the folder named, and prints the file's name. This is no `prepack`
// script, since npm cannot install a package that has one globally from a git URL.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "../bin/build.js";

const pack = (cwd, ...args) => execFileSync("npm", ["pack", ...args], { cwd, encoding: "utf8" });

// A build that stayed in the checkout would be run in place of its sources.
const stage = mkdtempSync(join(tmpdir(), "usher-package-"));
try {
  const [{ files }] = JSON.parse(pack(".", "--dry-run", "--json"));
  for (const { path } of files) cpSync(path, join(stage, path));
  await build(join(stage, "built"));
  const destination = resolve(process.argv[2] ?? ".");
  process.stdout.write(pack(stage, "--silent", "--pack-destination", destination));
} finally {
  rmSync(stage, { recursive: true });
}
