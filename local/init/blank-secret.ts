// Takes Usher's secrets out of a copy of a working directory, which may go anywhere.
import { readFile, realpath, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { isOwnPassword } from "../../model/resources/rcon.ts";
import { CONFIG_PATHS } from "../../model/resources/supplies.ts";
import { leavesFolder } from "../content/tree.ts";
import { unlessMissing } from "../state/files.ts";
import { readLaid } from "./record.ts";
import { isSettingsFile, parseSettings, SECRET_KEY, type Settings } from "./settings.ts";

const PAPER = CONFIG_PATHS["paper-global.yml"];

/** Only in what Usher wrote: a secret may be an ordinary word, which a plugin's data must keep. */
export async function blankSecret(original: string, copy: string, known: string[]): Promise<void> {
  // A pod that has ended may hold a secret that the network no longer knows.
  const paper = await readFile(join(original, PAPER)).catch(unlessMissing);
  const own = settingsIn(PAPER, paper)?.get(SECRET_KEY);
  const secrets = [...known, ...(typeof own === "string" ? [own] : [])]
    .map((secret) => secret.trim())
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length);
  const top = await realpath(copy);
  for (const path of new Set([PAPER, ...(await readLaid(original)).placed])) {
    // Through its links as they were, since the copy may hold the file under that other name alone.
    const source = await realpath(join(original, path)).catch(unlessMissing);
    const real = source ? relative(await realpath(original), source) : path;
    const file = await realpath(join(top, leavesFolder(real) ? path : real)).catch(unlessMissing);
    if (!file || leavesFolder(relative(top, file))) continue;
    const content = await readFile(file).catch(() => undefined);
    const blanked = content && without(secrets, path, content);
    if (blanked && !blanked.equals(content)) await writeFile(file, blanked);
  }
}

/** In a world that is down, and may be archived. Its next start writes the secret again. */
export async function blankPapersSecret(directory: string): Promise<void> {
  const file = join(directory, PAPER);
  const settings = parseSettings(PAPER, await readFile(file).catch(unlessMissing));
  if (!settings.get(SECRET_KEY)) return;
  settings.set(SECRET_KEY, "");
  await writeFile(file, settings.toBytes());
}

function without(secrets: string[], path: string, content: Buffer): Buffer {
  const blank = (text: string, encoding: BufferEncoding) =>
    secrets.reduce((rest, one) => rest.replaceAll(Buffer.from(one).toString(encoding), ""), text);
  const settings = isSettingsFile(path) && settingsIn(path, content);
  if (!settings) return Buffer.from(blank(content.toString("latin1"), "latin1"), "latin1");
  for (const [key, value] of settings.entries()) {
    const blanked =
      typeof value === "string" ? blank(value, path === PAPER ? "utf8" : "latin1") : value;
    if (blanked !== value) settings.set(key, blanked);
  }
  if (settings.get(SECRET_KEY)) settings.set(SECRET_KEY, "");
  const password = settings.get(["rcon.password"]);
  if (password && !isOwnPassword(password)) settings.set(["rcon.password"], "");
  return settings.toBytes();
}

function settingsIn(path: string, content: Buffer | undefined): Settings | undefined {
  try {
    return parseSettings(path, content);
  } catch {
    return undefined;
  }
}
