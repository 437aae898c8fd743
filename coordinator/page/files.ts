// The files of the live page. The image has them built; elsewhere the first visit builds them.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import type * as Esbuild from "esbuild";

export const MEDIA_TYPES = {
  "index.html": "text/html; charset=utf-8",
  "page.js": "text/javascript; charset=utf-8",
  "page.css": "text/css; charset=utf-8",
  "icon.svg": "image/svg+xml",
};

/** Text, by file name. */
export type PageFiles = Map<string, string>;

const SOURCES = new URL("browser/", import.meta.url);
const BUILT = new URL("built/", import.meta.url);

export async function loadPage(): Promise<PageFiles> {
  if (!existsSync(BUILT)) return buildPage();
  const read = async (name: string) =>
    [name, await readFile(new URL(name, BUILT), "utf8")] as const;
  return new Map(await Promise.all(Object.keys(MEDIA_TYPES).map(read)));
}

export async function buildPage(): Promise<PageFiles> {
  // Not an import: esbuild finds its program beside itself, so it must stay out of Usher's bundle.
  const esbuild = createRequire(import.meta.url)("esbuild") as typeof Esbuild;
  try {
    const { outputFiles } = await esbuild.build({
      absWorkingDir: fileURLToPath(SOURCES),
      entryPoints: ["index.html", "page.tsx", "page.css", "icon.svg"],
      loader: { ".html": "copy", ".svg": "copy" },
      outdir: fileURLToPath(BUILT),
      write: false,
      bundle: true,
      minify: true,
      format: "esm",
      target: ["chrome123", "firefox124", "safari17.5"],
      // esbuild reads no tsconfig.json below node_modules, where an installed Usher is.
      jsx: "automatic",
      jsxImportSource: "preact",
      logLevel: "silent",
    });
    return new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  } finally {
    await esbuild.stop();
  }
}
