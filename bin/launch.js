// Runs the TypeScript sources with no build step at install time. The first start bundles them with
// their libraries, which makes every later start several times quicker than loading them file by file.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const FOLDERS = [
  "agent-protocol",
  "cli",
  "cluster",
  "coordinator",
  "local",
  "minecraft",
  "model",
  "operator",
  "runtime",
];
const ENTRIES = ["cli/main", "local/practice/proxy-main", "local/practice/server-main"];
/** A process that is running may yet load a part of its own bundle. */
const KEPT_BUNDLES = 8;

/** @param {string} entry One of ENTRIES. */
export async function launch(entry) {
  const stamp = stampOfSources();
  const bundles = findBundleFolder();
  const bundle = join(bundles, stamp);
  if (!fs.existsSync(bundle)) await build(bundles, bundle);
  await import(pathToFileURL(join(bundle, `${entry}.mjs`)).href);
}

function stampOfSources() {
  const sources = FOLDERS.flatMap((folder) =>
    fs
      .readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((path) => /(?<!\.test)\.[jt]s$/.test(path))
      .map((path) => join(folder, path)),
  );
  const hash = createHash("sha256").update(ROOT);
  for (const path of [
    "package.json",
    "package-lock.json",
    "bin/launch.js",
    ...sources.toSorted(),
  ]) {
    // npm gives every file of a package the same mtime, so only ctime tells an upgrade.
    const { size, ctimeMs } = fs.statSync(join(ROOT, path), { throwIfNoEntry: false }) ?? {};
    hash.update(`${path} ${size} ${ctimeMs}\n`);
  }
  return hash.digest("hex").slice(0, 16);
}

/** The package itself may be read-only, and so may the user's home. */
function findBundleFolder() {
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

async function build(bundles, bundle) {
  const esbuild = await import("esbuild");
  const outdir = fs.mkdtempSync(join(bundles, "building-"));
  try {
    await esbuild.build({
      absWorkingDir: ROOT,
      entryPoints: ENTRIES.map((entry) => `${entry}.ts`),
      outbase: ROOT,
      outdir,
      outExtension: { ".js": ".mjs" },
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20",
      logLevel: "error",
      // CommonJS libraries require Node's own modules.
      banner: {
        js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
      },
      plugins: [keepOwnUrls],
    });
    fs.renameSync(outdir, bundle);
  } catch (error) {
    fs.rmSync(outdir, { recursive: true, force: true });
    // Another process may have built the same meanwhile.
    if (!fs.existsSync(bundle)) throw error;
  } finally {
    await esbuild.stop();
  }
  prune(bundles);
}

/** The sources find the files that ship beside them through their own URL. */
const keepOwnUrls = {
  name: "keep-own-urls",
  setup(builder) {
    builder.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: fs
        .readFileSync(path, "utf8")
        .replaceAll("import.meta.url", JSON.stringify(pathToFileURL(path).href)),
      loader: "ts",
    }));
  },
};

function prune(bundles) {
  const madeAtMs = (name) =>
    fs.statSync(join(bundles, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const newestFirst = fs.readdirSync(bundles).toSorted((a, b) => madeAtMs(b) - madeAtMs(a));
  for (const name of newestFirst.slice(KEPT_BUNDLES))
    fs.rmSync(join(bundles, name), { recursive: true, force: true });
}
