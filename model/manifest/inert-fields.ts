// Fields that are accepted, and have no effect where they stand.
import type { Document } from "./documents.ts";
import type { Entry } from "./parse.ts";

interface InertField {
  field: string;
  isSet: (document: Extract<Document, { spec: unknown }>) => boolean;
  /** What happens in its place. */
  instead: string;
}

function withoutStorage(field: string): InertField["isSet"] {
  return ({ kind, spec }) => kind === "ServerGroup" && field in spec && !("storage" in spec);
}

const INERT_FIELDS: InertField[] = [
  {
    field: "spec.idle",
    isSet: withoutStorage("idle"),
    instead: "only a server with storage sleeps",
  },
  {
    field: "spec.wake",
    isSet: withoutStorage("wake"),
    instead: "only a server with storage sleeps",
  },
  {
    field: "spec.update.probation",
    isSet: ({ kind, spec }) =>
      kind === "ServerGroup" &&
      spec.type !== "Ephemeral" &&
      Boolean(spec.update.probation?.players),
    instead: "only proxies and Ephemeral servers are put on probation",
  },
];

/** A line for each such field that a manifest sets. */
export function describeInertFields(entries: Entry[]): string[] {
  return entries.flatMap(({ document, at }) =>
    INERT_FIELDS.filter(({ isSet }) => "spec" in document && isSet(document)).map(
      ({ field, instead }) => at(field.split("."), `has no effect here; ${instead}`),
    ),
  );
}
