import type { Mapping } from "../merge.ts";
import type { Document } from "./documents.ts";

/** What a document says beside its metadata, in the form in which it is stored. */
export function storedContent(document: Document): Mapping {
  if (document.kind === "ConfigMap")
    return { data: document.data, binaryData: document.binaryData };
  if (document.kind !== "Secret") return { spec: document.spec };
  const encoded = Object.entries(document.stringData ?? {}).map(
    ([key, value]) => [key, Buffer.from(value).toString("base64")] as const,
  );
  return { type: document.type, data: { ...document.data, ...Object.fromEntries(encoded) } };
}
