import { describeInertFields } from "../model/manifest/inert-fields.ts";
import {
  type Entry,
  invalidManifest,
  parseManifest,
  type Source,
} from "../model/manifest/parse.ts";
import { warn } from "./output.ts";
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
