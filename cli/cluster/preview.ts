import { ClusterError } from "../../cluster/cluster.ts";
import { UsherError } from "../../model/errors.ts";
import { type Entry, invalidManifest } from "../../model/manifest/parse.ts";
import { conflictsOf } from "../../model/manifest/revision.ts";
import type { Preview } from "../../model/preview.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { previewOf } from "../../operator/preview/preview.ts";
import { PREVIEWED_KINDS } from "../../operator/preview/snapshots.ts";
import type { Connection } from "../connection.ts";
import { revisionOf } from "./revision.ts";
import type { ClusterTarget } from "./target.ts";

/** It only reads, and does without Secrets and the coordinator if it must. */
export async function previewInCluster(
  { cluster, namespace, runtime }: ClusterTarget,
  coordinator: Pick<Connection, "view" | "players">,
  entries: Entry[],
): Promise<Preview> {
  let secretsAreRead = true;
  // Servers hold the claims, so a role that cannot list Allocations is enough for other manifests.
  const kinds = PREVIEWED_KINDS.filter(
    (kind) => kind !== "Allocation" || entries.some(({ document }) => document.kind === kind),
  );
  const listing = kinds.map((kind): Promise<Stored[]> =>
    cluster.list(kind, namespace).catch((error: unknown) => {
      if (kind !== "Secret" || !(error instanceof ClusterError) || error.reason !== "Refused")
        throw error;
      secretsAreRead = false;
      return [];
    }),
  );
  const asking = Promise.all([coordinator.view(), coordinator.players()]).then(
    ([view, players]) => ({ view, players }),
    (error: unknown) => {
      if (error instanceof UsherError) return undefined;
      throw error;
    },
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
  return previewOf(
    { namespace, objects, live, cluster: { secretsAreRead } },
    revisions,
    runtime.clock.nowMs(),
  );
}
