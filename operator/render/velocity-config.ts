import { parse, stringify } from "smol-toml";
import { merge } from "../../model/merge.ts";
import type { ConfigMap } from "../../model/resources/core.ts";
import { GAME_PORT } from "../../model/resources/pod.ts";
import type { ProxyGroup } from "../../model/resources/proxy-group.ts";
import { readOverlay } from "./overlay.ts";
import { Refusal } from "./refusal.ts";

/** Velocity turns transfers off in any file of an earlier version. */
const CONFIG_VERSION = "2.7";

/** Defaults, then the overlay, then the keys that Usher must own. */
export function renderVelocityConfig(
  group: Pick<ProxyGroup, "spec">,
  configMaps: ReadonlyMap<string, Pick<ConfigMap, "data">>,
): Record<string, string> {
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
  const owned = merge(overlaid, {
    bind: `0.0.0.0:${GAME_PORT}`,
    "online-mode": config.onlineMode,
    "player-info-forwarding-mode": "modern",
    // Without these two tables, Velocity exits or registers its example servers.
    servers: { try: [] },
    advanced: {
      "haproxy-protocol": expose.proxyProtocol,
      "accepts-transfers": update.transfer !== undefined,
    },
  });
  return { "velocity.toml": stringify({ ...owned, "forced-hosts": {} }) };
}
