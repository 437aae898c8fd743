// A released package runs the build that it ships. A checkout or a git install builds at its first
// start, and again when a source has changed.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const SHIPPED = join(ROOT, "built");
const NOT_SOURCES = /^(!|built$|deploy$|velocity-plugin$)/;
/** A process that is running may yet load a part of its own build. */
const KEPT_BUILDS = 8;
/** A younger draft may belong to a process that is still building. */
const ABANDONED_MS = 3_600_000;

let inUse = SHIPPED;

/** @param {string} program One of those in build.js. */
export async function launch(program) {
  await import(pathToFileURL(await builtFile(program)).href);
}

/** @param {string} program One of those in build.js. */
export async function builtFile(program) {
  if (!fs.existsSync(inUse)) inUse = await currentBuild();
  return join(inUse, `${program}.mjs`);
}

/** Resolves to the folder of the build of the sources as they are now. */
export async function currentBuild() {
  const builds = writableFolder();
  const folder = join(builds, stampOfSources());
  if (fs.existsSync(folder)) return folder;

  const { build } = await import("./build.js");
  const drafts = join(builds, "building-");
  const draft = fs.mkdtempSync(drafts);
  try {
    await build(draft, { asIfIn: SHIPPED });
    fs.renameSync(draft, folder);
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true });
    // Another process may have built the same meanwhile.
    if (!fs.existsSync(folder)) throw error;
  }
  const madeAtMs = (path) => fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const all = fs
    .readdirSync(builds)
    .map((name) => join(builds, name))
    .filter((path) => !path.startsWith(drafts) || Date.now() - madeAtMs(path) > ABANDONED_MS);
  for (const old of all.toSorted((a, b) => madeAtMs(b) - madeAtMs(a)).slice(KEPT_BUILDS))
    fs.rmSync(old, { recursive: true, force: true });
  return folder;
}

function stampOfSources() {
  const { files } = JSON.parse(fs.readFileSync(join(ROOT, "package.json"), "utf8"));
  const sources = files
    .filter((folder) => !NOT_SOURCES.test(folder))
    .flatMap((folder) =>
      fs.readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }),
    )
    .filter(({ name }) => /(?<!\.test)\.(js|tsx?|css|html|svg)$/.test(name))
    .map(({ parentPath, name }) => `${parentPath}/${name}`);
  const hash = createHash("sha256");
  for (const path of [`${ROOT}package.json`, `${ROOT}package-lock.json`, ...sources.toSorted()]) {
    // npm gives every file of a package the same mtime, so only ctime tells an upgrade.
    const { size, ctimeMs } = fs.statSync(path, { throwIfNoEntry: false }) ?? {};
    hash.update(`${path} ${size} ${ctimeMs}\n`);
  }
  return hash.digest("hex").slice(0, 16);
}

/** The package itself may be read-only, and so may the user's home. */
function writableFolder() {
  const { USHER_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  const places = [
    () => join(ROOT, "node_modules", ".cache", "usher"),
    () =>
      join(
        USHER_CACHE_DIR || join(XDG_CACHE_HOME || join(userInfo().homedir, ".cache"), "usher"),
        "bundles",
      ),
  ];
  for (const place of places) {
    try {
      fs.mkdirSync(place(), { recursive: true });
      fs.accessSync(place(), fs.constants.W_OK);
      return place();
    } catch {
      // The next place may do.
    }
  }
  const scratch = fs.mkdtempSync(join(tmpdir(), "usher-"));
  process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
  return scratch;
}
