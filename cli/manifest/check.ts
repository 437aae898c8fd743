import { UsherError } from "../../model/errors.ts";
import { describeInertFields } from "../../model/manifest/inert-fields.ts";
import {
  type Entry,
  invalidManifest,
  parseManifest,
  type Source,
} from "../../model/manifest/parse.ts";
import type { Connection, TargetOptions } from "../connection/connection.ts";
import { warn } from "../terminal/output.ts";
import { overlayProblems } from "./overlays.ts";

/** Every check that needs no running network. */
export function checkManifest(sources: Source[]): Entry[] {
  const entries = parseManifest(sources);
  const problems = overlayProblems(entries);
  if (problems.length > 0) throw invalidManifest(problems);
  return entries;
}

export function warnOfInertFields(entries: Entry[]): void {
  for (const line of describeInertFields(entries)) warn(line);
}

/** As kubectl does, so that -n never seems to keep a manifest out of the namespace that it names. */
export function checkNamespaces(entries: Entry[], { namespace }: TargetOptions): void {
  const problems = entries
    .filter(({ document }) => namespace && (document.metadata.namespace ?? namespace) !== namespace)
    .map(({ document, at }) =>
      at(["metadata", "namespace"], `is ${document.metadata.namespace}, but -n says ${namespace}`),
    );
  if (problems.length > 0) throw invalidManifest(problems);
}

/** To the one network that a manifest is about. */
export function networkOf(entries: Entry[], connection: Connection): Connection {
  const namespaces = new Set(
    entries.map(({ document }) => document.metadata.namespace ?? connection.namespace),
  );
  const [only = connection.namespace] = namespaces;
  if (namespaces.size === 1) return connection.inNamespace(only);
  const names = [...namespaces].join(" and ");
  throw new UsherError(
    "BadRequest",
    `the manifest spans the namespaces ${names}; give one network at a time`,
  );
}
