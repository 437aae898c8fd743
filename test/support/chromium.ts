import { writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { onPath } from "../../local/jars/tools.ts";
import { debianProgram, type Program } from "./debian.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const HOW_TO_GET = "put chromium on PATH, or run apt-get update on Debian";

/** Finds Chromium, or installs it. Fails with one line that says how to get it. */
export async function ensureChromium(): Promise<Program> {
  const found = NAMES.map((name) => onPath(name)).find(Boolean);
  if (found) return { path: found, env: {} };
  const { path, env } = await debianProgram(
    "chromium-headless-shell",
    "usr/lib/chromium/chromium-headless-shell",
  ).catch((cause: unknown) => {
    throw new Error(`Chromium is needed: ${HOW_TO_GET}`, { cause });
  });
  // The only fonts on this machine may be those that were unpacked with it.
  const usr = resolve(dirname(path), "../..");
  const folders = [usr, "/usr"].map((root) => `<dir>${root}/share/fonts</dir>`).join("");
  const fonts = join(usr, "fonts.conf");
  writeFileSync(fonts, `<fontconfig>${folders}<cachedir>${usr}/fonts</cachedir></fontconfig>`);
  return { path, env: { ...env, FONTCONFIG_FILE: fonts } };
}
