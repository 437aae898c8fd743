// What is put into a pod's working directory before its program starts.
import * as z from "zod";
import { Content, Plugin } from "./content.ts";
import { FileSource } from "./pod-fields.ts";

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

/** On a pod: what its working directory is filled with if that is new. It is outside the hash. */
export const FIRST_CONTENT = "usher.cloud/first-content";

/** On a world's claim: a server has run on it, so no pod needs the image that filled it. */
export const FILLED = "usher.cloud/filled";

export const Supplies = z.object({
  /** Absent when there are none, since it is hashed. */
  templates: z.array(Content).optional(),
  files: z.array(FileSource),
  plugins: z.array(Plugin),
});
export type Supplies = z.infer<typeof Supplies>;

export function parseSupplies(text: string): Supplies {
  return Supplies.parse(JSON.parse(text));
}

export function parseFirstContent(text: string | undefined): Content | undefined {
  return text ? Content.parse(JSON.parse(text)) : undefined;
}

/** The folder, in the init container's scratch volume, to which that of an image has been copied. */
export function imageCopyName(position: number | "first"): string {
  return `usher-image-${position}`;
}
