// Names the files that differ between the templates and plugins that a group has, and would have.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { checksumIn, fetchTree } from "../../local/content/download.ts";
import { ContentStore } from "../../local/content/store.ts";
import { changesBetween, laidAt, type Tree } from "../../local/content/tree.ts";
import { describeSource } from "../../local/init/layers.ts";
import { messageOf } from "../../model/errors.ts";
import { describeDocument } from "../../model/manifest/documents.ts";
import { contentIn, type NamedContent } from "../../model/manifest/named-content.ts";
import type { Entry } from "../../model/manifest/parse.ts";
import { sameJson } from "../../model/merge.ts";
import type { GroupPreview, Preview } from "../../model/api/preview.ts";
import type { Content } from "../../model/resources/content.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Network } from "../../model/resources/network.ts";

type Owner = Pick<Network | Group, "spec"> & { kind: string; metadata: { name: string } };

export async function withFileChanges(
  preview: Preview,
  { stored, entries }: { stored: Owner[]; entries: Entry[] },
  known: (sha256: string) => Promise<Tree | undefined> = () => Promise.resolve(undefined),
): Promise<Preview> {
  const written = entries.flatMap(({ document }) =>
    "spec" in document && document.kind !== "Allocation" ? [document] : [],
  );
  const [contentNow, contentThen] = [contentAmong(stored), contentAmong([...stored, ...written])];
  const notes = new Set(preview.notes);
  const scratch = await mkdtemp(join(tmpdir(), "usher-plan-"));
  const downloads = new ContentStore(scratch);

  /** What both sides have is not downloaded: it can only hide a difference. */
  const filesOf = async (own: NamedContent[], others: NamedContent[]) => {
    const treeOf = async (item: Content) => {
      const tree = item.sha256 && (await known(checksumIn(item)));
      if (tree) return tree;
      if (others.some((other) => sameJson(other.item, item))) return undefined;
      if (!item.url) throw new Error("only a pod can read it");
      return downloads.exclusively(() => fetchTree(item, downloads));
    };
    const files = new Map<string, string>();
    for (const { use, item } of own) {
      const source = describeSource(item);
      if (use === "plugin") files.set(`plugins/${posix.basename(source)}`, checksumIn(item));
      if (use !== "template") continue;
      const tree = await treeOf(item).catch((error: unknown) => {
        throw new Error(`The files of ${source} cannot be listed: ${messageOf(error)}.`);
      });
      for (const { path, sha256, executable } of tree?.files ?? [])
        files.set(laidAt(path, item), `${sha256} ${executable}`);
    }
    return files;
  };
  const complete = async (group: GroupPreview): Promise<GroupPreview> => {
    const [before, after] = [contentNow(group), contentThen(group)];
    if (group.causes.length === 0 || sameJson(before, after)) return group;
    try {
      const files = changesBetween(await filesOf(before, after), await filesOf(after, before));
      return { ...group, files };
    } catch (error) {
      notes.add(messageOf(error));
      return group;
    }
  };
  try {
    const groups: GroupPreview[] = [];
    for (const group of preview.groups) groups.push(await complete(group));
    return { ...preview, groups, notes: [...notes] };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** A group's content, in the order in which it is laid. Of two namesakes, the later counts. */
function contentAmong(owners: Owner[]): (group: GroupPreview) => NamedContent[] {
  const byResource = new Map(owners.map((owner) => [describeDocument(owner), owner]));
  const networks = [...byResource.values()].filter(({ kind }) => kind === "Network");
  return ({ name, role }) => {
    const kind = role === "proxy" ? "ProxyGroup" : "ServerGroup";
    const own = byResource.get(describeDocument({ kind, metadata: { name } }));
    return [...networks, ...(own ? [own] : [])]
      .flatMap(({ spec }) => contentIn(spec))
      .filter(({ use }) => use !== "first");
  };
}
