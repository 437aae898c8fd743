import { type Applied, describeDocument, type Document } from "../../model/manifest/documents.ts";
import { type Entry, invalidManifest } from "../../model/manifest/parse.ts";
import { difference, type Mapping } from "../../model/merge.ts";
import { isDeleted, type Stored } from "../../model/resources/meta.ts";
import { Annotation } from "../../model/resources/pod.ts";
import type { EmbeddedStore } from "./store.ts";

/** Stores all of a manifest, or throws and stores none of it. */
export function applyManifest(
  store: EmbeddedStore,
  namespace: string,
  entries: Entry[],
): Promise<Applied[]> {
  const problems = entries.flatMap((entry) => conflictsOf(entry, store, namespace));
  if (problems.length > 0) throw invalidManifest(problems);
  // Every write is made before anything else runs, so the operator sees the manifest as one change.
  return Promise.all(
    entries.map(async ({ document }): Promise<Applied> => {
      const resource = describeDocument(document);
      const { apiVersion, kind, metadata } = document;
      const before = store.find(kind, namespace, metadata.name);
      const { labels, annotations } = metadata;
      const wanted = { ...contentOf(document), metadata: { labels, annotations } };
      if (!before) {
        await store.create({ ...wanted, apiVersion, kind, metadata: { ...metadata, namespace } });
        return { resource, result: "created" };
      }
      const after = await store.patch<Stored>(before, difference(writtenPart(before), wanted));
      return { resource, result: after === before ? "unchanged" : "configured" };
    }),
  );
}

function conflictsOf({ document, at }: Entry, store: EmbeddedStore, namespace: string): string[] {
  const { kind, metadata } = document;
  if ((metadata.namespace ?? namespace) !== namespace) {
    return [at(["metadata", "namespace"], `must be ${namespace}: one machine runs one network`)];
  }
  const before = store.find(kind, namespace, metadata.name);
  if (before && isDeleted(before))
    return [at(["metadata", "name"], "is still being deleted; apply it once it is gone")];
  if (document.kind === "ServerGroup") {
    const type =
      store.find("ServerGroup", namespace, metadata.name)?.spec.type ?? document.spec.type;
    if (type !== document.spec.type)
      return [at(["spec", "type"], `cannot be changed, and must stay ${type}`)];
  }
  return [];
}

function contentOf(document: Document): Mapping {
  if (document.kind === "ConfigMap")
    return { data: document.data, binaryData: document.binaryData };
  if (document.kind !== "Secret") return { spec: document.spec };
  const encoded = Object.entries(document.stringData ?? {}).map(
    ([key, value]) => [key, Buffer.from(value).toString("base64")] as const,
  );
  return { type: document.type, data: { ...document.data, ...Object.fromEntries(encoded) } };
}

function writtenPart(object: Stored): Mapping {
  const { labels } = object.metadata;
  // A command wrote this one, so a manifest that lacks it does not remove it.
  const { [Annotation.restarts]: _, ...annotations } = object.metadata.annotations ?? {};
  const stored = { apiVersion: undefined, kind: undefined, status: undefined };
  return { ...object, ...stored, metadata: { labels, annotations } };
}
