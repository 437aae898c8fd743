// The settings files of Velocity and Paper.
import * as properties from "dot-properties";
import * as yaml from "yaml";
import { parse, stringify } from "smol-toml";
import { isMapping, merge } from "../../model/merge.ts";
import type { EnvVar } from "../../model/resources/pod-fields.ts";
import { GAME_PORT } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { type Overlays, parseYamlOverlay, readOverlay } from "./overlay.ts";
import { Refusal } from "./refusal.ts";

/** The overlay, then the keys that Usher must own. */
export function renderServerConfig(
  group: Pick<ServerGroup, "spec">,
  configMaps: Overlays,
  onlineMode: boolean,
): Record<string, string> {
  const settings = merge(readOverlay(group, configMaps, "server.properties", properties.parse), {
    "server-port": GAME_PORT,
    "max-players": group.spec.maxPlayers,
    // The proxy authenticates, and the coordinator needs an answer to its pings.
    "online-mode": false,
    "enforce-secure-profile": false,
    "enable-status": true,
  });
  const paper = merge(readOverlay(group, configMaps, "paper-global.yml", parseYamlOverlay), {
    proxies: {
      velocity: { enabled: true, "online-mode": onlineMode, secret: "${CFG_FORWARDING_SECRET}" },
    },
  });
  const lines = Object.entries(settings).map(([key, value]) => [key, String(value)]);
  return {
    "server.properties": `${properties.stringify(lines, { keySep: "=", lineWidth: null })}\n`,
    // Quoted, so that a secret of digits is still text once it replaces the placeholder.
    "paper-global.yml": yaml.stringify(paper, {
      defaultStringType: "QUOTE_SINGLE",
      defaultKeyType: "PLAIN",
    }),
  };
}

/** Velocity turns transfers off in any file of an earlier version. */
const CONFIG_VERSION = "2.7";

export interface VelocityConfig {
  files: Record<string, string>;
  /** What the agent must be told. */
  env: EnvVar[];
}

/** Defaults, then the overlay, then the keys that Usher must own. */
export function renderVelocityConfig(
  group: Pick<ProxyGroup, "spec">,
  configMaps: Overlays,
): VelocityConfig {
  const { config, expose, update } = group.spec;
  const defaults = {
    "config-version": CONFIG_VERSION,
    motd: config.motd ?? "A Minecraft network",
    "show-max-players": config.playerLimit,
    advanced: { "login-ratelimit": 3000 },
  };
  const overlaid = merge(defaults, readOverlay(group, configMaps, "velocity.toml", parse));
  const version = String(overlaid["config-version"]);
  if (update.transfer && !(Number(version) >= Number(CONFIG_VERSION))) {
    throw new Refusal(
      "InvalidOverlay",
      `configOverlay ${group.spec.configOverlay?.name}: velocity.toml has config-version ${version}, ` +
        `which turns transfers off; use ${CONFIG_VERSION} or later`,
    );
  }
  const { advanced } = overlaid;
  const limitMs = isMapping(advanced) ? advanced["login-ratelimit"] : undefined;
  if (typeof limitMs !== "number" || !Number.isInteger(limitMs) || limitMs < 0) {
    throw new Refusal(
      "InvalidOverlay",
      `configOverlay ${group.spec.configOverlay?.name}: advanced.login-ratelimit must be a whole number of milliseconds`,
    );
  }
  // Velocity's limit comes before any plugin, so the agent takes it over to let a transfer past.
  const announced = update.transfer?.admission === "Announced";
  const owned = merge(overlaid, {
    bind: `0.0.0.0:${GAME_PORT}`,
    "online-mode": config.onlineMode,
    "player-info-forwarding-mode": "modern",
    // Without these two tables, Velocity exits or registers its example servers.
    servers: { try: [] },
    advanced: {
      "login-ratelimit": announced ? 0 : limitMs,
      "haproxy-protocol": expose.proxyProtocol,
      "accepts-transfers": update.transfer !== undefined,
    },
  });
  return {
    files: { "velocity.toml": stringify({ ...owned, "forced-hosts": {} }) },
    env: announced ? [{ name: "USHER_LOGIN_RATE_LIMIT_MS", value: String(limitMs) }] : [],
  };
}

const MENDS: Record<string, (text: string) => string> = {
  "velocity.toml": mendVelocity,
  // The address of the machine that the file was saved on, at which no proxy reaches a pod.
  "server.properties": (text) => text.replace(/^server-ip=.+$/m, "server-ip="),
  "paper-global.yml": mendPaper,
};

/**
 * Mends the settings of a saved file that would stop a pod, or that its program would throw away.
 * Each mend follows from the rendered file alone, so it needs no place in the pod's hash.
 */
export function mendConfig(files: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, MENDS[name]?.(text) ?? text]),
  );
}

function mendVelocity(text: string): string {
  const settings = parse(text);
  // It has no servers to ask. Until config-version 2.9 it is a word, and from then on a table, and
  // no Velocity starts with the other form.
  delete settings["ping-passthrough"];
  const version = settings["config-version"];
  // Velocity 4 writes its own limits into an earlier file. Below 2.6 it has the MOTD to convert.
  const losesLimits =
    "packet-limiter" in settings && Number(version) >= 2.6 && Number(version) < 2.8;
  if (losesLimits) settings["config-version"] = "2.8";
  else if (typeof version === "number") settings["config-version"] = String(version);
  // An overlay must be valid TOML, so it quotes the placeholder, and Velocity wants a number.
  return stringify(settings).replace(/^port = "(\$\{CFG_PORT_\w+\})"$/m, "port = $1");
}

/** Velocity sends its servers no PROXY header, and nor does the coordinator's ping. */
function mendPaper(text: string): string {
  const key = ["proxies", "proxy-protocol"];
  const document = yaml.parseDocument(text);
  if (document.getIn(key) !== true) return text;
  document.setIn(key, false);
  return document.toString();
}
