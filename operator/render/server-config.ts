import * as properties from "dot-properties";
import * as yaml from "yaml";
import { merge } from "../../model/merge.ts";
import { GAME_PORT } from "../../model/resources/pod.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { type Overlays, parseYamlOverlay, readOverlay } from "./overlay.ts";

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
