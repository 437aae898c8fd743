// Names each setting of an overlay that does not do what it says, with the field that replaces it.
import * as properties from "dot-properties";
import * as toml from "smol-toml";
import { isMapping, type Mapping } from "../../model/merge.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { GAME_PORT } from "../../model/resources/pod.ts";
import {
  DEFAULT_PLAYER_LIMIT,
  isOnlineMode,
  portVariable,
  type ProxyGroup,
} from "../../model/resources/proxy-group.ts";
import { isOwnPassword } from "../../model/resources/rcon.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import type { ConfigFile } from "../../model/resources/supplies.ts";
import { groupsByName } from "../../view/dead-ends.ts";
import type { Installation } from "./installation.ts";
import { type Overlays, parseYamlOverlay, readOverlay } from "./overlay.ts";
import { Refusal } from "./refusal.ts";

const OWN_SECRET = "Usher makes the secret, or takes it from the Network's forwardingSecretRef";
const LOOPBACK_ADDRESS = /^"(127\.|localhost\b|0\.0\.0\.0|\[::1\])/i;

export interface OverlaidGroups {
  proxyGroups: ProxyGroup[];
  serverGroups: ServerGroup[];
  configMaps: Overlays;
  /** Undefined on one machine. */
  installation?: Installation | undefined;
}

type Remark = string | false;

/** A line for each. An overlay that cannot be read has none, because it is refused. */
export function overlayWarnings(all: OverlaidGroups): string[] {
  const remarksOn = (
    group: Group,
    file: ConfigFile,
    parse: (text: string) => unknown,
    judge: (settings: Mapping) => Remark[],
  ) => {
    try {
      return judge(readOverlay(group, all.configMaps, file, parse))
        .filter((remark) => remark !== false)
        .map((remark) => `${group.metadata.name}: ${file}: ${remark}`);
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  };
  const onlineMode = isOnlineMode(all.proxyGroups);
  return [
    ...all.proxyGroups.flatMap((group) =>
      remarksOn(group, "velocity.toml", toml.parse, (settings) => [
        ...judgeVelocity(settings, group),
        ...judgeRouting(settings, all.serverGroups),
        judgeQuery(tableOf(settings["query"]), group, !all.installation),
      ]),
    ),
    ...all.serverGroups.flatMap((group) => [
      ...remarksOn(group, "server.properties", properties.parse, (settings) => [
        ...judgeProperties(settings, group),
        ...(all.installation ? [] : judgeFixedPorts(settings, group)),
      ]),
      ...remarksOn(group, "paper-global.yml", parseYamlOverlay, (settings) =>
        judgePaper(settings, onlineMode),
      ),
    ]),
  ];
}

function judgeVelocity(settings: Mapping, { spec }: ProxyGroup): Remark[] {
  const { config, expose, update } = spec;
  const owned = ownedIn(settings);
  const advanced = ownedIn(tableOf(settings["advanced"]), "advanced.");
  const hides = (key: string, field: string, value: unknown) =>
    differs(settings[key], value) && `${key} hides ${field}; remove one of them`;
  return [
    owned("bind", `0.0.0.0:${expose.port ?? GAME_PORT}`, "set expose.port"),
    owned("online-mode", config.onlineMode, "set config.onlineMode"),
    owned("player-info-forwarding-mode", "modern", "forwarding is always modern"),
    owned("forwarding-secret", "", OWN_SECRET),
    owned("forwarding-secret-file", "", OWN_SECRET),
    advanced("haproxy-protocol", expose.proxyProtocol, "set expose.proxyProtocol"),
    advanced("proxy-protocol", expose.proxyProtocol, "set expose.proxyProtocol"),
    advanced("accepts-transfers", update.transfer !== undefined, "update.transfer decides that"),
    config.motd !== undefined && hides("motd", "config.motd", config.motd),
    config.playerLimit !== DEFAULT_PLAYER_LIMIT &&
      hides("show-max-players", "config.playerLimit", config.playerLimit),
  ];
}

function judgeRouting(settings: Mapping, serverGroups: ServerGroup[]): Remark[] {
  const { try: order, ...servers } = tableOf(settings["servers"]);
  const leads = groupsByName(serverGroups);
  const names = Object.keys(servers);
  const replaced = names.filter((name) => leads.has(name.toLowerCase()));
  const leftBehind = names.filter(
    (name) => !replaced.includes(name) && LOOPBACK_ADDRESS.test(JSON.stringify(servers[name])),
  );
  const passthrough = settings["ping-passthrough"];
  return [
    replaced.length > 0 &&
      `the address in [servers] has no effect for ${replaced.join(", ")}; a group's name leads to the group`,
    leftBehind.length > 0 &&
      `Usher runs nothing at the address in [servers] for ${leftBehind.join(", ")}; to lead a name to a group, add it to that group's routing.aliases`,
    [order, settings["try"]].some((list) => Array.isArray(list) && list.length > 0) &&
      noEffect("try", "set routing.fallbackGroups"),
    Object.keys(tableOf(settings["forced-hosts"])).length > 0 &&
      noEffect("[forced-hosts]", "set routing.hostnames on each server group"),
    (isMapping(passthrough)
      ? Object.values(passthrough).includes(true)
      : differs(passthrough, "disabled")) &&
      noEffect("ping-passthrough", "the server list shows config.motd and config.playerLimit"),
  ];
}

function judgeQuery(query: Mapping, { spec }: ProxyGroup, isOneMachine: boolean): Remark {
  const { enabled, port = GAME_PORT } = query;
  const isExposed = (spec.expose.extraPorts ?? []).some(
    (extra) =>
      extra.protocol === "UDP" &&
      (port === `\${${portVariable(extra.name)}}` || (port === extra.port && !isOneMachine)),
  );
  return (
    enabled === true &&
    !isExposed &&
    `nobody reaches [query]; add a UDP port named query to expose.extraPorts, and write port = "\${${portVariable("query")}}"`
  );
}

function judgeProperties(settings: Mapping, { spec }: ServerGroup): Remark[] {
  const owned = ownedIn(settings);
  const address = "Usher chooses each server's address, and players come by a proxy's expose.port";
  return [
    owned("server-port", GAME_PORT, address),
    owned("server-ip", "", address),
    owned("max-players", spec.maxPlayers, "set maxPlayers"),
    owned("online-mode", false, "the proxies authenticate, by their config.onlineMode"),
    owned("enforce-secure-profile", false, "set force-key-authentication in velocity.toml"),
    owned("enable-status", true, "Usher counts a server's players by its status"),
  ];
}

/** A world stops before its next server starts, so a group of one may keep a port of its own. */
function judgeFixedPorts(settings: Mapping, { spec }: ServerGroup): Remark[] {
  if (spec.type === "Persistent" && spec.replicas === 1) return [];
  // With no password of the admin's, each server is given an RCON port of its own.
  const keys = [
    ...(isOwnPassword(settings["rcon.password"]) ? ["enable-rcon"] : []),
    "enable-query",
  ];
  return keys.map(
    (key) =>
      differs(settings[key], false) &&
      `${key} opens one port, which only one server on a machine can have, and not the one that replaces it; it needs type: Persistent and replicas: 1`,
  );
}

function judgePaper(settings: Mapping, onlineMode: boolean): Remark[] {
  const proxies = tableOf(settings["proxies"]);
  const velocity = ownedIn(tableOf(proxies["velocity"]), "proxies.velocity.");
  return [
    ownedIn(proxies, "proxies.")("proxy-protocol", false, "set the proxies' expose.proxyProtocol"),
    velocity("enabled", true, "forwarding is always modern"),
    velocity("online-mode", onlineMode, "set the proxies' config.onlineMode"),
    velocity("secret", "", OWN_SECRET),
  ];
}

/** Judges a key that Usher sets. Its value is never quoted, because it may be a secret. */
function ownedIn(table: Mapping, prefix = "") {
  return (key: string, used: string | number | boolean, instead: string): Remark =>
    differs(table[key], used) && noEffect(prefix + key, instead);
}

function differs(written: unknown, used: unknown): boolean {
  const plain = (value: unknown) =>
    (typeof value === "string" ? value : JSON.stringify(value)).trim().toLowerCase();
  return written !== undefined && written !== null && plain(written) !== plain(used);
}

function noEffect(key: string, instead: string): string {
  return `${key} has no effect; ${instead}`;
}

function tableOf(value: unknown): Mapping {
  return isMapping(value) ? value : {};
}
