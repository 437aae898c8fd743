import { parse, stringify } from "smol-toml";
import { isMapping, merge } from "../../model/merge.ts";
import type { EnvVar } from "../../model/resources/pod-fields.ts";
import { GAME_PORT } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import { type Overlays, readOverlay } from "./overlay.ts";
import { Refusal } from "./refusal.ts";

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
