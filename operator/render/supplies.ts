// A group's `templates`, `files` and `plugins`, with those that it inherits.
import { createHash } from "node:crypto";
import { formatPath } from "../../model/manifest/explain.ts";
import { contentIn, type Place, placeProblem } from "../../model/manifest/named-content.ts";
import type { Content } from "../../model/resources/content.ts";
import { type ConfigMap, contentOf, type Secret } from "../../model/resources/core.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Network } from "../../model/resources/network.ts";
import type { EnvSource, FileSource } from "../../model/resources/pod-fields.ts";
import { AGENT_JAR, CONFIG_PATHS, type Supplies } from "../../model/resources/supplies.ts";
import { Refusal } from "./refusal.ts";

/** What a group's files and overlay are read from, by name. */
export interface Sources {
  configMaps: ReadonlyMap<string, ConfigMap>;
  secrets: ReadonlyMap<string, Secret>;
}

const OWN_PATHS: string[] = [...Object.values(CONFIG_PATHS), `plugins/${AGENT_JAR}`];

export function suppliesOf({ spec }: Group, { spec: { defaults } }: Network): Supplies {
  const templates = [...(defaults?.templates ?? []), ...(spec.templates ?? [])];
  return {
    templates: templates.length > 0 ? templates : undefined,
    files: lastOfEach(({ path }) => path, defaults?.files, spec.files),
    plugins: lastOfEach(
      ({ sha256, path }) => sha256?.toLowerCase() ?? path,
      defaults?.plugins,
      spec.plugins,
    ),
  };
}

/** For the pod's hash, which a folder that was only moved must not change. */
export function withoutPaths({ templates, files, plugins }: Supplies): Supplies {
  const stripped = (item: Content) => ({ ...item, path: undefined });
  return { templates: templates?.map(stripped), files, plugins: plugins.map(stripped) };
}

/** Throws a Refusal for content that cannot be had where the group runs. */
export function checkContent(group: Group, network: Network, place: Place): void {
  for (const named of [...contentIn(network.spec), ...contentIn(group.spec)]) {
    const problem = placeProblem(named, place);
    if (problem) throw new Refusal("InvalidContent", `${formatPath(named.field)}: ${problem}`);
  }
}

export function sourceOf(
  file: Pick<FileSource, "configMap" | "secret">,
  sources: Sources,
): ConfigMap | Secret | undefined {
  return file.secret
    ? sources.secrets.get(file.secret)
    : sources.configMaps.get(file.configMap ?? "");
}

export function sourceOfVariables(
  { configMapRef, secretRef }: EnvSource,
  sources: Sources,
): ConfigMap | Secret | undefined {
  return sourceOf({ configMap: configMapRef?.name, secret: secretRef?.name }, sources);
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

/** Joins lists. An item takes the place of an earlier one with the same key. */
export function lastOfEach<T>(keyOf: (item: T) => unknown, ...lists: (T[] | undefined)[]): T[] {
  const items = lists.flatMap((list) => list ?? []);
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}
