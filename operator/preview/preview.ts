// Says what a manifest would do, by laying it over a namespace and asking the operator's own code.
import type { GroupPreview, Preview } from "../../model/api/preview.ts";
import { describeDocument } from "../../model/manifest/documents.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { describeDeadEnds, lockedOut } from "../../view/dead-ends.ts";
import { describeEdit, type Edit, withValue } from "./edits.ts";
import { FallbackSeats } from "./fallback-seats.ts";
import type { Fated } from "./fates.ts";
import { previewGroup } from "./group.ts";
import type { Proposal } from "./proposal.ts";
import { rehearse } from "./rehearsal.ts";
import { hashIn, snapshotOf, versionIn } from "./snapshots.ts";
import {
  PLAYERS_UNSEEN,
  queueNotes,
  revertsUnseen,
  secretNotes,
  SECRETS_UNREAD,
  unhashedNotes,
  warningsBetween,
} from "./warnings.ts";

export function previewOf(proposal: Proposal, nowMs: number): Preview {
  const { present, changes, before, after, rehashedGroups } = proposal;
  const { live, cluster } = present;
  const secretsAreRead = cluster?.secretsAreRead ?? true;
  const edits = changes.flatMap((change) => change.edits);
  const causesOf = attribution(edits, proposal);
  const rehearsed = rehearse(after, nowMs);
  const causes = new Map(rehearsed.map(({ group }) => [group, causesOf(group)]));
  const seats = new FallbackSeats(rehearsed, after);
  const crowd = { players: live?.players ?? [], seats, before, snapshot: after, nowMs };
  const previewed = rehearsed.flatMap(
    (one) => previewGroup(one, causes.get(one.group) ?? [], crowd) ?? [],
  );
  const groups = previewed.map(({ preview }) => preview).toSorted((a, b) => rankOf(a) - rankOf(b));
  const quiet = changes
    .filter(({ isNew }) => !isNew)
    .flatMap((change) => change.edits)
    .filter((edit) => ![...causes.values()].some((own) => own.includes(edit)));
  const unsure = groups.filter(
    ({ action, name }) => action === "roll" && rehashedGroups.includes(name),
  );
  const fated = previewed.flatMap((one) => one.fated);
  const isRiskUnknown = previewed.some((one) => one.isRiskUnknown);

  return {
    resources: changes.map((change) => ({ resource: change.resource, result: resultOf(change) })),
    groups,
    withoutRoll: quiet.map(describeEdit),
    players: totalsOf(fated, groups, isRiskUnknown),
    lockedOut: lockedOut(after),
    notes: [
      ...describeDeadEnds(after),
      ...warningsBetween(before, after),
      ...queueNotes(groups, after),
      ...secretNotes(after),
      ...unhashedNotes(quiet, after),
      ...(secretsAreRead ? [] : [SECRETS_UNREAD]),
      ...(unsure.length > 0 ? [revertsUnseen(unsure.map(({ name }) => name))] : []),
      ...(!live && groups.some(({ uncounted }) => uncounted.length > 0) ? [PLAYERS_UNSEEN] : []),
    ],
  };
}

/**
 * An edit changes a group's pods if the hash is another without it. So no list of fields is kept
 * here that could fall behind the renderer.
 */
function attribution(
  edits: Edit[],
  { before, after, objects, wanted, setting }: Proposal,
): (group: Group) => Edit[] {
  const storedAs = (edit: Edit) =>
    objects.findLast((object) => describeDocument(object) === describeDocument(edit.object));
  // A new group or Network has no valid spec that lacks one of its fields.
  const trials = edits
    .filter((edit) => edit.path[0] !== "spec" || storedAs(edit))
    .map((edit) => ({
      edit,
      without: snapshotOf(
        [...wanted, withValue(edit.object, edit.path, edit.from) as Stored],
        setting,
      ),
      alone: () =>
        snapshotOf(
          [...objects, withValue(storedAs(edit) ?? edit.object, edit.path, edit.to) as Stored],
          setting,
        ),
    }));
  return (group) => {
    const [from, to] = [hashIn(before, group), hashIn(after, group)];
    if (from === to || !versionIn(before, group)) return [];
    const needed = trials.filter(({ without }) => hashIn(without, group) !== to);
    // Of two edits that each have the whole effect, neither is missed.
    const found =
      needed.length > 0 ? needed : trials.filter(({ alone }) => hashIn(alone(), group) !== from);
    return found.map(({ edit }) => edit);
  };
}

function resultOf({ isUnread, isNew, edits }: Proposal["changes"][number]) {
  if (isUnread) return "unknown";
  if (isNew) return "created";
  return edits.length > 0 ? "configured" : "unchanged";
}

function rankOf({ step }: GroupPreview): number {
  return step ?? Number.MAX_SAFE_INTEGER;
}

function totalsOf(
  fated: Fated[],
  groups: GroupPreview[],
  isRiskUnknown: boolean,
): Preview["players"] {
  const count = (some: Fated[]) => new Set(some.map(({ player }) => player.uuid)).size;
  const uncounted = groups.filter((group) => group.uncounted.length > 0);
  const atRisk = fated.filter(({ disconnected }) => disconnected);
  return {
    touched: uncounted.length > 0 ? "unknown" : count(fated),
    atRisk: isRiskUnknown ? "unknown" : count(atRisk),
    racing: count([...atRisk, ...fated.filter(({ dueBy }) => dueBy)]) - count(atRisk),
  };
}
