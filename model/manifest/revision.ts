// What a document would do to the object of its name. `apply` writes it, and `plan` only shows it.
import { isMapping, type Mapping, merge, sameJson } from "../merge.ts";
import type { Allocation } from "../resources/allocation.ts";
import { type Draft, isDeleted, type Stored } from "../resources/meta.ts";
import { type ServerGroup, STORAGE_EDIT_RULES } from "../resources/server-group.ts";
import type { Entry } from "./parse.ts";

export type Revision =
  | { before: undefined; draft: Draft<Stored> }
  | { before: Stored; patch: Mapping };

/** The object as it would be stored. One that is new is younger than any other. */
export function revised(revision: Revision): Stored {
  const unborn = { uid: "", resourceVersion: "", creationTimestamp: "9999-01-01T00:00:00.000Z" };
  const object = revision.before
    ? merge(revision.before, revision.patch)
    : merge({ metadata: unborn }, revision.draft);
  return object as unknown as Stored;
}

/** Why a document cannot be laid over what is stored. */
export function conflictsOf({ document, at }: Entry, before: Stored | undefined): string[] {
  if (!before) return [];
  if (isDeleted(before))
    return [at(["metadata", "name"], "is still being deleted; apply it once it is gone")];
  if (document.kind === "Allocation" && !sameJson((before as Allocation).spec, document.spec))
    return [
      at(["spec"], "cannot be changed; delete the allocation, or give this one another name"),
    ];
  if (document.kind !== "ServerGroup") return [];
  const { spec } = before as ServerGroup;
  if (spec.type !== document.spec.type)
    return [at(["spec", "type"], `cannot be changed, and must stay ${spec.type}`)];
  return STORAGE_EDIT_RULES.filter(({ holds }) => !holds(document.spec, spec)).map(
    ({ field, message }) => at(["spec", ...field.split(".")], message),
  );
}

/** Adds annotations to a patch that changes more than metadata. */
export function signed(patch: Mapping, annotations: Record<string, string> | undefined): Mapping {
  if (!annotations || Object.keys(patch).every((key) => key === "metadata")) return patch;
  const metadata = isMapping(patch["metadata"]) ? patch["metadata"] : {};
  const others = isMapping(metadata["annotations"]) ? metadata["annotations"] : {};
  return { ...patch, metadata: { ...metadata, annotations: { ...others, ...annotations } } };
}
