// One namespace as doctor sees it: what is stored, with a manifest laid over it.
import type { Document } from "../../model/manifest/documents.ts";
import type { Secret } from "../../model/resources/core.ts";
import { type Stored, timeOf } from "../../model/resources/meta.ts";
import type { Snapshot } from "../../operator/decide/snapshot.ts";
import type { Unread } from "./finding.ts";

export interface NetworkFacts {
  snapshot: Snapshot;
  /** `manifest` is one that no cluster was asked about, and that may be meant for either. */
  place: "machine" | "cluster" | "manifest";
  /** ConfigMaps, Secrets and Services that could not be read, by `Kind/name`. */
  unreadSources: ReadonlyMap<string, Unread>;
  /** Why statuses say nothing of the present, if they do not. */
  noStatus: Unread | undefined;
  /** By proxy group, for those with a proxy that runs on this machine. */
  pluginFiles?: ReadonlyMap<string, PluginFiles>;
}

/** What lies under `plugins`, each by its path in the working directory. */
export interface PluginFiles {
  jars: string[];
  databases: string[];
  configs: [path: string, text: string][];
}

/** What would be stored once the documents are applied. */
export function withManifest(
  stored: Stored[],
  documents: Document[],
  namespace: string,
  nowMs: number,
): Stored[] {
  const applied = documents.map((document): Stored => {
    const before = stored.find(
      ({ kind, metadata }) => kind === document.kind && metadata.name === document.metadata.name,
    );
    const creationTimestamp = before?.metadata.creationTimestamp ?? timeOf(nowMs);
    const identity = { namespace, creationTimestamp, uid: "", resourceVersion: "" };
    return {
      ...document,
      ...encodedData(document),
      metadata: { ...document.metadata, ...identity },
    };
  });
  return [...stored, ...applied];
}

function encodedData(document: Document): Pick<Secret, "data"> {
  if (document.kind !== "Secret") return {};
  const data = { ...document.data };
  for (const [key, text] of Object.entries(document.stringData ?? {}))
    data[key] = Buffer.from(text).toString("base64");
  return { data };
}

/** A document that names no namespace goes with the first that does. No manifest gives `usual`. */
export function byNamespace(manifest: Document[], usual: string): [string, Document[]][] {
  const named = [...new Set(manifest.flatMap(({ metadata }) => metadata.namespace ?? []))];
  const [first = usual, ...others] = named;
  return [first, ...others].map((namespace) => [
    namespace,
    manifest.filter(({ metadata }) => (metadata.namespace ?? first) === namespace),
  ]);
}
