// Gets what a pod's supplies name, from a store, a web server or the copy of an image's folder.
import { basename, join } from "node:path";
import { messageOf } from "../../model/errors.ts";
import type { Content, Plugin } from "../../model/resources/content.ts";
import { imageCopyName, PLUGIN_SUFFIX } from "../../model/resources/supplies.ts";
import { checksumIn, fetchJar, fetchTree } from "../content/download.ts";
import { readFolder } from "../content/folder.ts";
import { CHECKSUMS_ONLY, type ContentStore } from "../content/store.ts";
import { laidAt, type Tree, type TreeFile } from "../content/tree.ts";
import type { Layer } from "./templates.ts";

export function layerOf(
  content: Content,
  position: number | "first",
  store: ContentStore,
  scratchDir = "",
): Promise<Layer> {
  return naming(position === "first" ? "first content" : "template", content, async () => {
    if (content.image) {
      const copy = join(scratchDir, imageCopyName(position));
      const { tree } = await readFolder(copy, CHECKSUMS_ONLY);
      return placed(tree, content, ({ path }) => join(copy, path));
    }
    const tree =
      (await store.treeOf(checksumIn(content))) ??
      (await store.exclusively(() => fetchTree(content, store)));
    return placed(tree, content, ({ sha256 }) => store.fileOf(sha256));
  });
}

export function jarOf(plugin: Plugin, store: ContentStore): Promise<string> {
  return naming("plugin", plugin, async () =>
    plugin.sha256 && (await store.has(checksumIn(plugin)))
      ? store.fileOf(checksumIn(plugin))
      : store.exclusively(() => fetchJar(plugin, store)),
  );
}

/** Many download links end in the same word, and few in `.jar`. */
export function jarNameOf(plugin: Plugin): string {
  const stem = basename(describeSource(plugin), ".jar")
    .replace(/[^\w.-]/g, "_")
    .slice(0, 100);
  return `${stem || "plugin"}-${checksumIn(plugin).slice(0, 8)}${PLUGIN_SUFFIX}`;
}

/** It ends up in a status, so it leaves out a URL's query, which may hold a token. */
export function describeSource({ path, url, image }: Content): string {
  const address = URL.parse(url ?? "");
  return path ?? image ?? (address ? address.origin + address.pathname : "its url");
}

function placed(tree: Tree, content: Content, sourceOf: (file: TreeFile) => string): Layer {
  const { into } = content;
  return {
    folders: [...(into ? [into] : []), ...tree.folders.map((folder) => laidAt(folder, content))],
    files: tree.files.map((file) => ({
      ...file,
      path: laidAt(file.path, content),
      source: sourceOf(file),
    })),
  };
}

function naming<Result>(what: string, item: Content, work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: unknown) => {
    throw new Error(`${what} ${describeSource(item)}: ${messageOf(error)}`);
  });
}
