// Lays a manifest over what a cluster holds. It only reads, and does without what it may not.
import { ClusterError } from "../../../cluster/cluster.ts";
import { UsherError } from "../../../model/errors.ts";
import { checkPlaces } from "../../../model/manifest/named-content.ts";
import { type Entry, invalidManifest } from "../../../model/manifest/parse.ts";
import { conflictsOf } from "../../../model/manifest/revision.ts";
import type { Preview } from "../../../model/api/preview.ts";
import type { Stored } from "../../../model/resources/meta.ts";
import { previewOf } from "../../../operator/preview/preview.ts";
import { type Present, type Proposal, proposalOf } from "../../../operator/preview/proposal.ts";
import { groupsOf } from "../../../operator/decide/snapshot.ts";
import { PREVIEWED_KINDS } from "../../../operator/preview/snapshots.ts";
import { refusalsIn, warningsBetween } from "../../../operator/preview/warnings.ts";
import type { Connection } from "../connection.ts";
import { withFileChanges } from "../../plan/files.ts";
import { revisionOf } from "./revision.ts";
import type { ClusterTarget } from "./target.ts";

export async function previewInCluster(
  target: ClusterTarget,
  coordinator: Pick<Connection, "view" | "players">,
  entries: Entry[],
): Promise<Preview> {
  checkPlaces(entries, "cluster");
  const live = Promise.all([coordinator.view(), coordinator.players()]).then(
    ([view, players]) => ({ view, players }),
    (error: unknown) => {
      if (error instanceof UsherError) return undefined;
      throw error;
    },
  );
  const proposal = await propose(target, entries, live);
  const stored = [...proposal.before.networks, ...groupsOf(proposal.before)];
  return withFileChanges(previewOf(proposal, target.runtime.clock.nowMs()), { stored, entries });
}

/** None for a role that may write and not list. */
export async function warningsInCluster(target: ClusterTarget, all: Entry[]): Promise<string[]> {
  const namespaceOf = ({ document }: Entry) => document.metadata.namespace ?? target.namespace;
  const warnings: string[] = [];
  for (const namespace of new Set(all.map(namespaceOf))) {
    const entries = all.filter((entry) => namespaceOf(entry) === namespace);
    try {
      const proposal = await propose({ ...target, namespace }, entries);
      warnings.push(...refusalsIn(proposal), ...warningsBetween(proposal.before, proposal.after));
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  }
  return warnings;
}

async function propose(
  { cluster, namespace }: ClusterTarget,
  entries: Entry[],
  asking?: Promise<Present["live"]>,
): Promise<Proposal> {
  const unread = new Set<string>();
  // Servers record their allocations, so a role that cannot list Allocations is enough for other manifests.
  const kinds = PREVIEWED_KINDS.filter(
    (kind) => kind !== "Allocation" || entries.some(({ document }) => document.kind === kind),
  );
  const listing = kinds.map((kind): Promise<Stored[]> =>
    cluster.list(kind, namespace).catch((error: unknown) => {
      if (!["Secret", "PersistentVolumeClaim"].includes(kind) || !isRefusal(error)) throw error;
      unread.add(kind);
      return [];
    }),
  );
  const [lists, live] = await Promise.all([Promise.all(listing), asking]);
  const objects = lists.flat();
  const storedAs = ({ document }: Entry) =>
    objects.find(
      ({ kind, metadata }) => kind === document.kind && metadata.name === document.metadata.name,
    );

  const conflicts = entries.flatMap((entry) => conflictsOf(entry, storedAs(entry)));
  if (conflicts.length > 0) throw invalidManifest(conflicts);
  const revisions = entries.map((entry) => revisionOf(entry, namespace, storedAs(entry)));
  const secretsAreRead = !unread.has("Secret");
  return proposalOf({ namespace, objects, live, cluster: { secretsAreRead } }, revisions);
}

function isRefusal(error: unknown): boolean {
  return error instanceof ClusterError && error.reason === "Refused";
}
