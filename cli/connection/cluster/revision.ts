// Lays a document over an object in a cluster, where kubectl and controllers write too.
import stableStringify from "safe-stable-stringify";
import { storedContent } from "../../../model/manifest/content.ts";
import { LAST_APPLIED } from "../../../model/manifest/documents.ts";
import type { Entry } from "../../../model/manifest/parse.ts";
import type { Revision } from "../../../model/manifest/revision.ts";
import { difference, isMapping, type Mapping, merge } from "../../../model/merge.ts";
import type { Stored } from "../../../model/resources/meta.ts";

const PAUSED = ["spec", "update", "paused"];

/**
 * The spec becomes the manifest's, as on one machine. Labels, annotations, keys of data and a pause
 * are removed only if the last manifest set them.
 */
export function revisionOf(entry: Entry, namespace: string, before: Stored | undefined): Revision {
  const { document, written = document } = entry;
  const { apiVersion, kind, metadata } = document;
  const content = { ...storedContent(document), immutable: at(document, ["immutable"]) };
  const annotations = { ...metadata.annotations, [LAST_APPLIED]: recordOf(entry, namespace) };
  const said = { ...content, metadata: { labels: metadata.labels, annotations } };
  if (!before) {
    const draft = { ...said, apiVersion, kind, metadata: { ...metadata, namespace, annotations } };
    return { before, draft };
  }

  const last = lastApplied(before);
  const dropped = (...paths: string[][]) =>
    Object.fromEntries(paths.flatMap((path) => keysAt(last, path)).map((key) => [key, null]));
  const withdrawal = {
    metadata: {
      labels: dropped(["metadata", "labels"]),
      annotations: dropped(["metadata", "annotations"]),
    },
    spec: null,
    data: dropped(["data"], ["stringData"]),
    binaryData: dropped(["binaryData"]),
  };
  const isPausedByHand =
    at(before, PAUSED) === true && at(last, PAUSED) !== true && at(written, PAUSED) === undefined;
  const wanted = merge(merge(before, withdrawal), said);
  const after = isPausedByHand ? merge(wanted, { spec: { update: { paused: true } } }) : wanted;
  return { before, patch: difference(withoutEmptyMaps(before), withoutEmptyMaps(after)) };
}

/** Whether a patch does more than renew the record. */
export function isChange(patch: Mapping): boolean {
  const rest = merge(patch, { metadata: { annotations: { [LAST_APPLIED]: null } } });
  const { metadata = {}, ...others } = withoutEmptyMaps(rest);
  return Object.keys({ ...others, ...(isMapping(metadata) && metadata) }).length > 0;
}

/** To the byte as kubectl writes it, but that a Secret's values stay out. */
function recordOf({ document, written = document }: Entry, namespace: string): string {
  const { name, labels, annotations } = document.metadata;
  const metadata = { name, namespace, labels, annotations: annotations ?? {} };
  const blanked = (field: string) =>
    at(document, [field]) && Object.fromEntries(keysAt(document, [field]).map((key) => [key, ""]));
  const blanks = document.kind === "Secret" && {
    data: blanked("data"),
    stringData: blanked("stringData"),
  };
  return `${stableStringify({ ...written, ...blanks, metadata, status: undefined })}\n`;
}

function lastApplied({ metadata }: Stored): unknown {
  try {
    return JSON.parse(metadata.annotations?.[LAST_APPLIED] ?? "{}");
  } catch {
    return {};
  }
}

/** The API server stores an empty map as none. */
function withoutEmptyMaps(object: object): Mapping {
  const ifEmpty = (...path: string[]) =>
    isMapping(at(object, path)) && keysAt(object, path).length === 0 ? null : undefined;
  return merge(object, {
    metadata: {
      labels: ifEmpty("metadata", "labels"),
      annotations: ifEmpty("metadata", "annotations"),
    },
    data: ifEmpty("data"),
    binaryData: ifEmpty("binaryData"),
  });
}

function at(value: unknown, path: string[]): unknown {
  return path.reduce((inner, key) => (isMapping(inner) ? inner[key] : undefined), value);
}

function keysAt(value: unknown, path: string[]): string[] {
  const mapping = at(value, path);
  return isMapping(mapping) ? Object.keys(mapping) : [];
}
