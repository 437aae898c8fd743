// Edits a group, and what it reads, back to an earlier release. It is the caller's own edit.
import { UsherError } from "../../model/errors.ts";
import { difference, sameJson } from "../../model/merge.ts";
import { type Group, typeMeta } from "../../model/resources/kinds.ts";
import { Annotation, changedBy } from "../../model/resources/pod.ts";
import { type KeptSource, withRelease } from "../../model/resources/release-content.ts";
import type { Release } from "../../model/resources/release.ts";
import { type Action, note, patching } from "../decide/plan.ts";
import { gitOpsOf } from "../decide/releases/history.ts";
import { groupsOf, isServerGroup, networkOf, type Snapshot } from "../decide/snapshot.ts";
import { downgradeIn } from "../decide/worlds/versions.ts";
import { findSource, keysIn, readCopy, readKept } from "../render/kept.ts";
import { type Handler, wrongPhase } from "./decision.ts";
import { withReleases } from "./releases.ts";

export const undo: Handler<"undo"> = ({ name, to }, actor, snapshot, nowMs) =>
  withReleases(name, snapshot, (group, newest, older) => {
    const tool = gitOpsOf(group);
    if (tool)
      throw wrongPhase(
        `${tool} applies ${name} from Git, and would undo this edit; revert the commit instead`,
      );
    const target = targetOf(group, newest, older, to);
    const content = readKept(group, target.content, snapshot);
    if (!content) throw notKept(group, target);

    const spec = withRelease(group.spec, content);
    const restored = { ...group, spec } as Group;
    const downgrade = isServerGroup(restored) && downgradeIn(restored, snapshot);
    if (downgrade)
      throw wrongPhase(`${name} cannot go back to release ${target.number}: ${downgrade}`);
    const signed = changedBy(actor, nowMs);
    const edits = content.sources.flatMap((source) => {
      const action = restoring(source, group, target, snapshot, signed);
      return action ? { source, action } : [];
    });
    const specPatch = difference(group.spec, spec);
    const restarts = { [Annotation.restarts]: target.restarts ?? null };

    const hasOtherDefaults = !sameJson(content.defaults, networkOf(snapshot)?.spec.defaults);
    const defaults = `release ${target.number} had other Network defaults, which every group shares`;
    if (hasOtherDefaults && edits.length === 0 && Object.keys(specPatch).length === 0)
      throw wrongPhase(`${defaults}; edit the Network to go back`);
    const patch = { metadata: { annotations: { ...restarts, ...signed } }, spec: specPatch };
    const notice = note(group, "Undone", `${actor} took it back to release ${target.number}`);
    const confirmation = [
      `${name} is edited back to release ${target.number}`,
      ...edits.map(({ source }) => describeRestored(source, group, snapshot)),
      ...(hasOtherDefaults ? [`${defaults}, and they stay as they are`] : []),
      "change your manifest too, or the next apply brings the edit back",
    ].join("; ");
    const first = edits.map(({ action }) => action);
    return { confirmation, first, action: patching(group, patch, notice) };
  });

/** Unless one is named: the last good release, passing over those that the newest only restarted. */
function targetOf(
  { metadata }: Group,
  newest: Release,
  older: Release[],
  to: number | undefined,
): Release {
  const differs = ({ content }: Release) =>
    newest.stage === "Rejected" || content !== newest.content;
  const target =
    to === undefined
      ? older.find((release) => release.stage === "Good" && differs(release))
      : [newest, ...older].find(({ number }) => number === to);
  if (target) return target;
  const what = to === undefined ? "earlier good release" : `release ${to}`;
  throw new UsherError(
    "NotFound",
    `${metadata.name} has no ${what}; usher rollout history lists them`,
  );
}

/** Undefined if its keys are as they were. Its other keys are left alone. */
function restoring(
  source: KeptSource,
  group: Group,
  target: Release,
  snapshot: Snapshot,
  annotations: Record<string, string>,
): Action | undefined {
  const { kind, name, keys } = source;
  const copy = readCopy(group, source, snapshot);
  if (!copy) throw notKept(group, target);
  const stored = findSource(kind, name, snapshot);
  const patch = difference(keysIn(stored, keys), keysIn(copy, keys));
  if (!stored) {
    const metadata = { namespace: group.metadata.namespace, name, annotations };
    return { type: "create", draft: { ...typeMeta(kind), metadata, ...patch }, owner: group };
  }
  if (Object.keys(patch).length === 0) return undefined;
  return patching(stored, { ...patch, metadata: { annotations } });
}

function describeRestored(
  { kind, name, keys }: KeptSource,
  group: Group,
  snapshot: Snapshot,
): string {
  const sharing = groupsOf(snapshot).filter(
    (other) =>
      other !== group &&
      readKept(other, other.status?.releases?.[0]?.content ?? "", snapshot)?.sources.some(
        (read) =>
          read.kind === kind && read.name === name && read.keys.some((key) => keys.includes(key)),
      ),
  );
  const names = sharing.map(({ metadata }) => metadata.name).join(", ");
  return `${kind} ${name} is restored${names && `, which also rolls ${names}`}`;
}

function notKept({ metadata }: Group, { number }: Release): UsherError {
  return wrongPhase(`what was kept of release ${number} of ${metadata.name} is gone`);
}
