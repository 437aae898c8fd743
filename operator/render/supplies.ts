// A group's `files` and `plugins`, with those that it inherits.
import { createHash } from "node:crypto";
import { type ConfigMap, contentOf, type Secret } from "../../model/resources/core.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Network } from "../../model/resources/network.ts";
import type { FileSource } from "../../model/resources/pod-fields.ts";
import { AGENT_JAR, CONFIG_PATHS, type Supplies } from "../../model/resources/supplies.ts";
import { lastOfEach } from "./lists.ts";
import { Refusal } from "./refusal.ts";

/** What a group's files and overlay are read from, by name. */
export interface Sources {
  configMaps: ReadonlyMap<string, ConfigMap>;
  secrets: ReadonlyMap<string, Secret>;
}

const OWN_PATHS: string[] = [...Object.values(CONFIG_PATHS), `plugins/${AGENT_JAR}`];

export function suppliesOf({ spec }: Group, { spec: { defaults } }: Network): Supplies {
  return {
    files: lastOfEach(({ path }) => path, defaults?.files, spec.files),
    plugins: lastOfEach(({ sha256 }) => sha256.toLowerCase(), defaults?.plugins, spec.plugins),
  };
}

export function sourceOf(file: FileSource, sources: Sources): ConfigMap | Secret | undefined {
  return file.secret
    ? sources.secrets.get(file.secret)
    : sources.configMaps.get(file.configMap ?? "");
}

/** A digest of each file's content, for the pod's hash alone. Throws a Refusal. */
export function digestFiles(files: FileSource[], sources: Sources): string[] {
  const taken = [...OWN_PATHS, ...files.map(({ path }) => path)];
  return files.map((file) => {
    const { path, secret, configMap, key } = file;
    const refuse = (reason: string, problem: string) =>
      new Refusal(reason, `files: ${path}: ${problem}`);
    if (OWN_PATHS.includes(path))
      throw refuse("InvalidFile", "Usher writes this file; settings go in configOverlay");
    const clash = taken.find(
      (other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`),
    );
    if (clash) throw refuse("InvalidFile", `it cannot be a file while ${clash} is one`);

    const [kind, name] = secret ? ["Secret", secret] : ["ConfigMap", configMap];
    const source = sourceOf(file, sources);
    if (!source) throw refuse("FileNotFound", `no ${kind} is named ${name}`);
    const content = contentOf(source, key);
    if (!content) throw refuse("FileNotFound", `${kind} ${name} has no key ${key}`);
    return createHash("sha256").update(content).digest("hex");
  });
}
