// Fields that this version accepts and does not act on yet. A row goes when its feature comes.
import type { Document } from "./documents.ts";
import type { Entry } from "./parse.ts";

interface InertField {
  field: string;
  isSet: (document: Extract<Document, { spec: unknown }>) => boolean;
  /** What happens in its place. */
  instead: string;
}

const INERT_FIELDS: InertField[] = [
  {
    field: "spec.storage",
    isSet: ({ kind, spec }) => kind === "ServerGroup" && spec.storage !== undefined,
    instead: "a group with storage does not start",
  },
  { field: "spec.idle", isSet: ({ spec }) => "idle" in spec, instead: "no server sleeps" },
  { field: "spec.wake", isSet: ({ spec }) => "wake" in spec, instead: "no server sleeps" },
];

/** A line for each such field that a manifest sets. */
export function describeInertFields(entries: Entry[]): string[] {
  return entries.flatMap(({ document, at }) =>
    INERT_FIELDS.filter(({ isSet }) => "spec" in document && isSet(document)).map(
      ({ field, instead }) =>
        at(field.split("."), `this version does not act on it yet; ${instead}`),
    ),
  );
}
