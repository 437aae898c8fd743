import { describeDocument, type Document } from "../model/manifest/documents.ts";

const ONLY_IN_A_CLUSTER = ["image", "resources", "scheduling", "mounts", "imagePullSecrets"];

/** The fields of a manifest that mean nothing on one machine, as a line to show. */
export function describeIgnored(documents: Document[]): string | undefined {
  const byField = new Map<string, string[]>();
  for (const document of documents) {
    for (const field of ignoredIn(document))
      byField.set(field, [...(byField.get(field) ?? []), describeDocument(document)]);
  }
  if (byField.size === 0) return undefined;
  const fields = [...byField].map(([field, users]) =>
    field === "image" ? field : `${field} (${users.join(", ")})`,
  );
  return `ignored on one machine: ${fields.join(", ")}`;
}

function ignoredIn(document: Document): string[] {
  if (!("spec" in document) || document.kind === "Allocation") return [];
  if (document.kind === "Network") {
    return ONLY_IN_A_CLUSTER.filter((field) => field in (document.spec.defaults ?? {})).map(
      (field) => `defaults.${field}`,
    );
  }
  const fields = ONLY_IN_A_CLUSTER.filter((field) => field in document.spec);
  if (document.spec.podTemplate?.spec) fields.push("podTemplate.spec");
  if (document.kind === "ProxyGroup") fields.push("all of expose except port");
  return fields;
}
