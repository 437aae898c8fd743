// Reads the settings of a game server's folder.
import * as properties from "dot-properties";
import { posix } from "node:path";
import { leavesFolder } from "../../local/content/tree.ts";
import type { Address } from "../../model/address.ts";
import { GAME_PORT } from "../../model/resources/pod.ts";
import { badInput, type Folder } from "./folder.ts";
import { type Launch, readLaunch } from "./programs.ts";

const FILE = "server.properties";
const DEFAULT_MAX_PLAYERS = 20;

export interface ServerFolder {
  folder: Folder;
  launch: Launch;
  /** Where it listened. The host is empty for every address. */
  address: Address;
  maxPlayers: number;
  /** The folder of its main level. */
  level: string;
  hasAcceptedEula: boolean;
}

export function readServerFolder(folder: Folder): ServerFolder {
  if (!folder.has(FILE))
    throw badInput(`${folder.given} holds no ${FILE}, so it is not a server's folder`);
  const setting = readProperties(folder, FILE);
  const number = (key: string, most: number, unset: number) => {
    const text = setting(key) || String(unset);
    if (/^\+?\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw badInput(
      `${folder.pathTo(FILE)}: ${key} must be a whole number up to ${most}, not "${text}"`,
    );
  };
  const launch = readLaunch(folder);
  const [, scriptPort] =
    /\s-jar\s.*\s(?:-p|--port|--server-port)[ =](\d+)/.exec(launch.script) ?? [];
  const port = scriptPort ? Number(scriptPort) : number("server-port", 65_535, GAME_PORT);
  return {
    folder,
    launch,
    address: { host: setting("server-ip"), port },
    maxPlayers: Math.max(1, number("max-players", 2 ** 31 - 1, DEFAULT_MAX_PLAYERS)),
    level: levelOf(folder, launch, setting("level-name") || "world"),
    hasAcceptedEula:
      readProperties(folder, "eula.txt")("eula").toLowerCase() === "true" ||
      launch.script.includes("-Dcom.mojang.eula.agree=true"),
  };
}

/** A key that is not there is empty. */
function readProperties(folder: Folder, path: string): (key: string) => string {
  const text = folder.skim(path);
  if (text.includes("\0"))
    throw badInput(`${folder.pathTo(path)} is not text that Minecraft reads; save it as UTF-8`);
  const settings = properties.parse(text);
  return (key) => {
    const value = settings[key];
    return typeof value === "string" ? value.trim() : "";
  };
}

/** With a level elsewhere, the new server would play on the old network's files, or on none. */
function levelOf(folder: Folder, { script }: Launch, name: string): string {
  if (/\s-jar\s.*\s(-[wW]|--(universe|world|level-name))\b/.test(script)) {
    throw badInput(
      `${folder.given}: its start script says where its worlds are; say it with level-name in ${FILE} or world-container in bukkit.yml instead`,
    );
  }
  const [, container = "."] =
    /^\s+world-container: *["']?(.+?)["']?\s*(?: #.*)?$/m.exec(folder.skim("bukkit.yml")) ?? [];
  const outside = [container, name].find(leavesFolder);
  if (outside === undefined) return posix.join(container, name);
  throw badInput(
    `${folder.given} keeps its worlds outside its folder, in ${outside}; link to them from inside it, and name the link in level-name or world-container`,
  );
}
