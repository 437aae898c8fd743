// Makes a working directory ready for its program, for the init container and for `usher up` alike.
import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Plugin } from "../../model/resources/content.ts";
import type { FileSource } from "../../model/resources/pod-fields.ts";
import {
  AGENT_JAR,
  CONFIG_PATHS,
  parseSupplies,
  PLUGIN_SUFFIX,
  SUPPLIES_KEY,
} from "../../model/resources/supplies.ts";
import { mapAll } from "../content/folder.ts";
import type { ContentStore } from "../content/store.ts";
import { isWithin } from "../content/tree.ts";
import { unlessMissing, writeWhole } from "../state/files.ts";
import { IDENTITY_FILE } from "../keeper/record.ts";
import { TOKEN_FILE } from "../runner/pod-process.ts";
import { jarNameOf, jarOf, layerOf } from "./layers.ts";
import { type Laid, OWN_DIR, readLaid, writeLaid } from "./record.ts";
import { parseSettings, type Settings, SETTINGS_FILES } from "./settings.ts";
import { copyInto, type Destination, type Layer, layTemplates } from "./templates.ts";

/** What a directory can hold and still be new. */
export const MARKS = [OWN_DIR, TOKEN_FILE, IDENTITY_FILE, "lost+found"];
const FILLING = `${OWN_DIR}/filling`;

export interface Layout extends Destination {
  /** The pod's ConfigMap. */
  config: Record<string, string>;
  read(file: FileSource): Promise<Buffer>;
  store: ContentStore;
  /** Where the folders of images have been copied to. */
  scratchDir?: string;
  /** Undefined for a program that loads no plugins, so that none is downloaded. */
  pluginsDir: string | undefined;
  agentJar: string | undefined;
}

/** Whether nothing has run there, or its filling was cut short. */
export async function isNew(directory: string): Promise<boolean> {
  const names = (await readdir(directory).catch(unlessMissing)) ?? [];
  return names.every((name) => MARKS.includes(name)) || existsSync(join(directory, FILLING));
}

/** Copies a world's first content as it is, and only into a directory that is new. */
export async function fillOnce(directory: string, open: () => Promise<Layer>): Promise<void> {
  if (!(await isNew(directory))) return;
  const { folders, files } = await open();
  const isFree = (path: string) => !MARKS.some((mark) => isWithin(path, mark));
  await writeWhole(join(directory, FILLING), "");
  for (const folder of folders.filter(isFree))
    await mkdir(join(directory, folder), { recursive: true });
  await mapAll(
    files.filter(({ path }) => isFree(path)),
    (file) => copyInto(directory, file),
  );
  await rm(join(directory, FILLING));
}

/** Templates, then Usher's settings, then `files`, then plugins. */
export async function layOut(given: Layout): Promise<void> {
  const { directory, config, store, scratchDir, pluginsDir } = given;
  const { templates = [], files, plugins } = parseSupplies(config[SUPPLIES_KEY] ?? "");
  const layers: Layer[] = [];
  for (const [index, template] of templates.entries())
    layers.push(await layerOf(template, index, store, scratchDir));

  await mkdir(directory, { recursive: true });
  // Whatever fills it later would overwrite what has been played there.
  await rm(join(directory, FILLING), { force: true });
  const before = await readLaid(directory);
  const placed = new Set([...before.placed, ...files.map(({ path }) => path)]);
  const layout: Layout = {
    ...given,
    place(path, content) {
      placed.add(path);
      return given.place(path, content);
    },
  };
  // A template's file comes back once no entry of `files` stands in its place.
  for (const path of before.files) delete before.templates[path];
  const own = [...MARKS, CONFIG_PATHS["velocity.toml"], `plugins/${AGENT_JAR}`];
  const laid = { ...before, files: files.map(({ path }) => path) };
  try {
    const reserved = [...own, ...layout.reserved];
    laid.templates = await layTemplates(layers, before.templates, { ...layout, reserved });
    laid.settings = await laySettings(layout, before.settings);
  } finally {
    await writeLaid(directory, { ...laid, placed: [...placed] });
  }
  for (const file of files) await layout.place(file.path, await layout.read(file));
  if (pluginsDir) await installPlugins(plugins, pluginsDir, layout);
}

/** A key that the overlay no longer names gets back the value that it had before. */
async function laySettings(layout: Layout, before: Laid["settings"]): Promise<Laid["settings"]> {
  const { directory, config } = layout;
  const proxyConfig = config["velocity.toml"];
  if (proxyConfig) await layout.place(CONFIG_PATHS["velocity.toml"], Buffer.from(proxyConfig));
  const after: Laid["settings"] = {};
  for (const name of SETTINGS_FILES.filter((file) => config[file] !== undefined)) {
    const path = CONFIG_PATHS[name];
    const settings = parseSettings(
      path,
      await readFile(join(directory, path)).catch(unlessMissing),
    );
    const wanted = parseSettings(path, Buffer.from(inAscii(name, config[name] ?? ""))).entries();
    const earlier = new Map(before[name]?.map((set) => [String(set.key), set]));
    after[name] = wanted.map(
      ([key]) => earlier.get(String(key)) ?? { key, was: settings.get(key) },
    );
    for (const [key] of wanted) earlier.delete(String(key));
    for (const { key, was } of earlier.values()) settings.set(key, was);
    if (name === "server.properties") setServerDefaults(settings);
    for (const [key, value] of wanted) settings.set(key, value);
    await layout.place(path, settings.toBytes());
  }
  return after;
}

function setServerDefaults(settings: Settings): void {
  // From Minecraft 26.3 it is on unless the file says otherwise, which would turn everyone away.
  if (settings.get(["white-list"]) === undefined) settings.set(["white-list"], "false");
  // A world that was brought from elsewhere may name an address that this pod does not have.
  if (settings.get(["server-ip"])) settings.set(["server-ip"], "");
}

/** Escapes read the same in a file of UTF-8 and in one of Latin-1. */
export function inAscii(name: string, text: string): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return name.endsWith(".properties") ? text.replace(/[\x80-\uffff]/g, escaped) : text;
}

/** Replaces those of an earlier start, once it has all the new ones. */
async function installPlugins(
  plugins: Plugin[],
  directory: string,
  { store, agentJar }: Layout,
): Promise<void> {
  await mkdir(directory, { recursive: true });
  const jars = new Map(agentJar ? [[AGENT_JAR, agentJar]] : []);
  for (const plugin of plugins) jars.set(jarNameOf(plugin), await jarOf(plugin, store));
  for (const name of await readdir(directory))
    if (name.endsWith(PLUGIN_SUFFIX)) await rm(join(directory, name));
  for (const [name, source] of jars) await copyFile(source, join(directory, name));
}
