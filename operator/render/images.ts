// What itzg/mc-proxy and itzg/minecraft-server expect, as their start scripts have it.
import type { Group } from "../../model/resources/kinds.ts";
import type { EnvVar } from "../../model/resources/pod-fields.ts";
import { GAME_PORT, type Role } from "../../model/resources/pod.ts";
import { portVariable } from "../../model/resources/proxy-group.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { PLUGIN_SUFFIX } from "../../model/resources/supplies.ts";

/** The user and group of both images, and of Usher's own. */
export const IMAGE_USER = 1000;

export const WORKING_DIR: Record<Role, string> = { proxy: "/server", server: "/data" };

/** Both images copy these into the working directory, and replace `${CFG_*}` in what is in the first. */
export const CONFIG_DIR = "/config";
export const PLUGINS_DIR = "/plugins";

/** The user's variables go between the two. */
export interface ImageEnv {
  defaults: EnvVar[];
  owned: EnvVar[];
}

const SYNC = {
  REPLACE_ENV_DURING_SYNC: "true",
  // The program rewrites its config, so a copy that outlives a pod is always the newer one.
  SYNC_SKIP_NEWER_IN_DESTINATION: "false",
};

/** The copy removes nothing, so a world would keep every version of a plugin that it ever had. */
const REPLACE_PLUGINS = { REMOVE_OLD_MODS: "TRUE", REMOVE_OLD_MODS_INCLUDE: `*${PLUGIN_SUFFIX}` };

export const PROXY_ENV: ImageEnv = {
  defaults: variables({ TYPE: "VELOCITY" }),
  owned: variables(SYNC),
};

export function serverEnv({ spec }: ServerGroup): ImageEnv {
  return {
    defaults: variables({ TYPE: "PAPER", ...(spec.storage && REPLACE_PLUGINS) }),
    owned: [
      ...variables({
        ...SYNC,
        COPY_CONFIG_DEST: WORKING_DIR.server,
        EULA: "TRUE",
        // The image writes these over server.properties, so owning the keys there is not enough.
        SERVER_PORT: String(GAME_PORT),
        MAX_PLAYERS: String(spec.maxPlayers),
        ONLINE_MODE: "false",
        ENFORCE_SECURE_PROFILE: "false",
        ENABLE_STATUS: "true",
      }),
      { name: "USHER_SERVER_NAME", valueFrom: { fieldRef: { fieldPath: "metadata.name" } } },
    ],
  };
}

/** Defaults that stay outside the pod's hash, so that running pods are not replaced for them. */
export function unhashedEnv({ spec }: Group, graceSeconds: number): EnvVar[] {
  // Left to itself, the image kills a server after 60 s, even one that is still saving.
  if (!("expose" in spec)) return variables({ STOP_DURATION: String(graceSeconds) });
  return (spec.expose.extraPorts ?? []).map(({ name, port }) => ({
    name: portVariable(name),
    value: String(port),
  }));
}

function variables(values: Record<string, string>): EnvVar[] {
  return Object.entries(values).map(([name, value]) => ({ name, value }));
}
