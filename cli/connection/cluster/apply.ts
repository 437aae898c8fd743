import { ClusterError } from "../../../cluster/cluster.ts";
import { Collection } from "../../../cluster/kubernetes/collection.ts";
import { UsherError } from "../../../model/errors.ts";
import {
  type Applied,
  type ApplyResult,
  describeDocument,
} from "../../../model/manifest/documents.ts";
import { checkPlaces } from "../../../model/manifest/named-content.ts";
import { type Entry, invalidManifest } from "../../../model/manifest/parse.ts";
import { conflictsOf, revised, type Revision, signed } from "../../../model/manifest/revision.ts";
import { changedBy } from "../../../model/resources/pod.ts";
import { warningsInCluster } from "./preview.ts";
import { isChange, revisionOf } from "./revision.ts";
import { type ClusterTarget, userOf } from "./target.ts";

/**
 * What groups read goes first, so that none is refused for a moment. The Network's budget and
 * stages are then in place before any group changes.
 */
const FIRST = ["Secret", "ConfigMap", "Network"];

/** Every document is tried as a dry run first, so one that the cluster refuses applies none. */
export async function applyToCluster(
  target: ClusterTarget,
  entries: Entry[],
): Promise<ApplyResult> {
  checkPlaces(entries, "cluster");
  const pending = await Promise.all(
    entries.map(async (entry) => {
      const { kind, metadata } = entry.document;
      const namespace = metadata.namespace ?? target.namespace;
      const before = await target.cluster.get(kind, namespace, metadata.name);
      return { entry, revision: revisionOf(entry, namespace, before) };
    }),
  );
  const conflicts = pending.flatMap(({ entry, revision }) => conflictsOf(entry, revision.before));
  if (conflicts.length > 0) throw invalidManifest(conflicts);

  const refusals = await Promise.all(
    pending.map(({ entry, revision }) =>
      send(target, entry, revision, "?dryRun=All").then(
        () => [],
        (error: unknown) => {
          if (!(error instanceof ClusterError) || error.reason === "Unavailable") throw error;
          return [entry.at([], error.message)];
        },
      ),
    ),
  );
  if (refusals.flat().length > 0)
    throw new UsherError("ClusterRefused", ["nothing was applied:", ...refusals.flat()].join("\n"));

  const warnings = await warningsInCluster(target, entries);
  const signature = changedBy(await userOf(target), target.runtime.clock.nowMs());
  const done: string[] = [];
  for (const { entry, revision } of pending.toSorted((a, b) => rankOf(a.entry) - rankOf(b.entry))) {
    const resource = describeDocument(entry.document);
    const edit = revision.before
      ? { ...revision, patch: signed(revision.patch, signature) }
      : revision;
    await send(target, entry, edit, "").catch((error: unknown) => {
      if (!(error instanceof ClusterError)) throw error;
      const state =
        done.length > 0 ? `applied before it: ${done.join(", ")}` : "nothing was applied before it";
      throw new UsherError("ClusterRefused", `${resource}: ${error.message}; ${state}`);
    });
    done.push(resource);
  }
  const items = pending.map(({ entry, revision }): Applied => ({
    resource: describeDocument(entry.document),
    result: revision.before ? (isChange(revision.patch) ? "configured" : "unchanged") : "created",
  }));
  return { items, warnings };
}

function rankOf({ document: { kind } }: Entry): number {
  return FIRST.includes(kind) ? FIRST.indexOf(kind) : FIRST.length;
}

async function send(
  { api }: ClusterTarget,
  { document }: Entry,
  revision: Revision,
  query: string,
): Promise<void> {
  const { name, namespace, uid } = revised(revision).metadata;
  const collection = new Collection(api, document.kind, namespace);
  if (!revision.before) {
    await api.call({ method: "POST", path: collection.pathWith() + query, body: revision.draft });
  } else if (Object.keys(revision.patch).length > 0) {
    const { metadata = {} } = revision.patch;
    const body = { ...revision.patch, metadata: { ...(metadata as object), uid } };
    await api.call({ method: "PATCH", path: collection.pathOf(name) + query, body });
  }
}
