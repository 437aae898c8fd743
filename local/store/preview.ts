import type { Entry } from "../../model/manifest/parse.ts";
import type { Preview } from "../../model/preview.ts";
import { type Present, previewOf } from "../../operator/preview/preview.ts";
import { PREVIEWED_KINDS } from "../../operator/preview/snapshots.ts";
import { checkAgainst, revisionOf } from "./apply.ts";
import type { EmbeddedStore } from "./store.ts";

/** Refuses what `applyManifest` would, and stores nothing. */
export function previewManifest(
  store: EmbeddedStore,
  present: Omit<Present, "objects">,
  entries: Entry[],
  nowMs: number,
): Preview {
  const { namespace } = present;
  checkAgainst(store, namespace, entries);
  const objects = PREVIEWED_KINDS.flatMap((kind) => store.all(kind, namespace));
  const revisions = entries.map(({ document }) => revisionOf(store, namespace, document));
  return previewOf({ ...present, objects }, revisions, nowMs);
}
