// What is put into a pod's working directory before its program starts.
import * as z from "zod";
import { FileSource, Plugin } from "./pod-fields.ts";

/** Where each rendered file goes, by its key in the pod's ConfigMap. */
export const CONFIG_PATHS = {
  "velocity.toml": "velocity.toml",
  "server.properties": "server.properties",
  "paper-global.yml": "config/paper-global.yml",
} as const;
export type ConfigFile = keyof typeof CONFIG_PATHS;

export const AGENT_JAR = "usher-agent.jar";

/** Ends the name of each jar from `plugins`. A world keeps its files, so the old ones must be found. */
export const PLUGIN_SUFFIX = ".usher.jar";

/** The key of the pod's ConfigMap that lists the rest. It names Secrets, and holds nothing of them. */
export const SUPPLIES_KEY = "supplies.json";

export const Supplies = z.object({ files: z.array(FileSource), plugins: z.array(Plugin) });
export type Supplies = z.infer<typeof Supplies>;

export function parseSupplies(text: string): Supplies {
  return Supplies.parse(JSON.parse(text));
}
