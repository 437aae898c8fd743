// Installs Usher away from the checkout, as a user does, and runs it. `npm test` tries one way on
// the running Node, and `npm run test:install` every way on every Node.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { ensureTool } from "../support/conda-program.ts";

const scratch = mkdtempSync(join(tmpdir(), "usher-install-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

// Without what npm tells its scripts of this project, and without any jar that the tests have.
const environment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(config_(local_|global_)?prefix|package|lifecycle)|USHER_|NODE_OPTIONS$)/.test(
          name,
        ),
    ),
  ),
  USHER_CACHE_DIR: join(scratch, "cache"),
};

async function run(cwd: string, [program, ...args]: string[], env: object = {}) {
  return (await promisify(execFile)(program, args, { cwd, env: { ...environment, ...env } }))
    .stdout;
}

const SOURCES = {
  async "a release's package"(folder: string) {
    return join(folder, (await run(".", ["node", "scripts/package.js", folder])).trim());
  },
  async "npm pack"(folder: string) {
    const file = await run(".", ["npm", "pack", "--silent", "--pack-destination", folder]);
    return join(folder, file.trim());
  },
  /** Of the files as they are now, committed or not. */
  async "a git URL"(folder: string) {
    const repository = join(folder, "usher.git");
    const files = await run(".", [
      "git",
      "ls-files",
      "-z",
      "--cached",
      "--others",
      "--exclude-standard",
    ]);
    for (const file of files.split("\0").filter(existsSync)) cpSync(file, join(repository, file));
    const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.net"];
    for (const line of ["init", "add .", "commit --no-gpg-sign --message=test"])
      await run(repository, [...git, ...line.split(" ")]);
    return `git+file://${repository}`;
  },
};

const EVERY_WAY = ["20", "24"].flatMap((node) =>
  Object.keys(SOURCES).flatMap((source) =>
    ["locally", "globally"].map((scope) => [source, scope, node]),
  ),
);
const RUNNING_NODE = process.versions.node.split(".")[0];
const ways = process.env["USHER_EVERY_INSTALL"]
  ? EVERY_WAY
  : [["a release's package", "globally", RUNNING_NODE]];

test.each(ways)(
  "installed from %s, %s, on Node %s, usher demo runs",
  async (source, scope, node) => {
    const folder = mkdtempSync(join(scratch, "way-"));
    const home = join(folder, "my network");
    mkdirSync(home);
    const program =
      node === RUNNING_NODE
        ? process.execPath
        : await ensureTool(`node${node}`, "node", [`nodejs=${node}`]);
    const bin = join(home, scope === "globally" ? "bin" : "node_modules/.bin");
    const PATH = [bin, dirname(program), process.env["PATH"]].join(delimiter);
    const inHome = (...line: string[]) => run(home, line, { PATH });
    expect(await inHome("node", "--version")).toMatch(`v${node}.`);

    if (scope === "locally") writeFileSync(join(home, "package.json"), "{}");
    const where = scope === "globally" ? ["--global", "--prefix", home] : [];
    const from = await SOURCES[source](folder);
    await inHome("npm", "install", ...where, "--prefer-offline", "--no-audit", "--no-fund", from);

    expect(await inHome(join(bin, "kubectl-usher"), "--help")).toContain("kubectl usher");
    const story = await inHome(join(bin, "usher"), "demo", "--players", "4");
    expect(story).toContain("4 of 4 back on their own server, 0 disconnected");
    const installed = join(home, scope === "globally" ? "lib" : "", "node_modules/usher");
    const hasBuilt = existsSync(join(installed, "node_modules/.cache/usher"));
    expect(hasBuilt).toBe(source !== "a release's package");
  },
);
