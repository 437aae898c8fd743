// Finds the folders, archives and jars that resources name.
import type { Content } from "../resources/content.ts";
import type { Network } from "../resources/network.ts";
import type { ProxyGroup } from "../resources/proxy-group.ts";
import type { ServerGroup } from "../resources/server-group.ts";
import { shellWord } from "../text/words.ts";
import type { Path } from "./explain.ts";
import { type Entry, invalidManifest } from "./parse.ts";

export type Place = "machine" | "cluster";

type Spec = (Network | ProxyGroup | ServerGroup)["spec"];

export interface NamedContent {
  use: "template" | "plugin" | "first";
  item: Content;
  /** From the spec. */
  field: Path;
}

export function contentIn(spec: Spec): NamedContent[] {
  const [fields, within] = "networkRef" in spec ? [spec, []] : [spec.defaults, ["defaults"]];
  const listed = (use: NamedContent["use"], name: "templates" | "plugins") =>
    (fields?.[name] ?? []).map((item, index) => ({ use, item, field: [...within, name, index] }));
  const first = firstContentOf(spec);
  return [
    ...listed("template", "templates"),
    ...listed("plugin", "plugins"),
    ...(first ? [first] : []),
  ];
}

/** What a world or a group's first proxy is filled with. */
export function firstContentOf(spec: Spec): NamedContent | undefined {
  if ("storage" in spec && spec.storage?.from)
    return { use: "first", item: spec.storage.from, field: ["storage", "from"] };
  if ("pluginData" in spec && spec.pluginData)
    return { use: "first", item: spec.pluginData.from, field: ["pluginData", "from"] };
  return undefined;
}

export function contentOfManifest(entries: Entry[]): (NamedContent & { entry: Entry })[] {
  return entries.flatMap((entry) => {
    const { document } = entry;
    if (!("spec" in document) || document.kind === "Allocation") return [];
    return contentIn(document.spec).map((named) => ({ ...named, entry }));
  });
}

/** `checksums` has one for each item of `contentOfManifest`, which is empty for what has none. */
export function withChecksums(entries: Entry[], checksums: string[]): Entry[] {
  const copies = entries.map((entry) => ({ ...entry, document: structuredClone(entry.document) }));
  for (const [index, { item }] of contentOfManifest(copies).entries())
    if (item.path) item.sha256 = checksums[index] || undefined;
  return copies;
}

/** Why it cannot be used there, and what to do. */
export function placeProblem({ use, item, field }: NamedContent, place: Place): string | undefined {
  if (place === "machine")
    return item.image && "an image is for Kubernetes; on one machine, give a path or a url";
  if (field[0] === "pluginData")
    return "on Kubernetes no proxy hands its files on; give the plugin a database server, and remove pluginData";
  if (!item.path) return undefined;
  const path = shellWord(item.path);
  const steps =
    use === "plugin" || /\.(zip|tgz|tar\.gz)$/i.test(item.path)
      ? `put it on a web server, and give its url with the sha256 that sha256sum ${path} prints`
      : `run usher pack ${path}, put the archive on a web server, and give the url and sha256 that it prints`;
  return `a cluster cannot read a path on your machine; ${steps}`;
}

export function checkPlaces(entries: Entry[], place: Place): void {
  const problems = contentOfManifest(entries).flatMap((named) => {
    const problem = placeProblem(named, place);
    return problem ? [named.entry.at(["spec", ...named.field], problem)] : [];
  });
  if (problems.length > 0) throw invalidManifest(problems);
}
