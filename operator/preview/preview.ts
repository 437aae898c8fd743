// Says what a manifest would do, by laying it over a namespace and asking the operator's own code.
import { describeDeadEnds, lockedOut } from "../../model/dead-ends.ts";
import { revised, type Revision } from "../../model/manifest/revision.ts";
import type { GroupPreview, Preview } from "../../model/preview.ts";
import type { Group } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import type { NetworkView, PlayerView } from "../../model/view.ts";
import { networkOf, type Snapshot } from "../decide/snapshot.ts";
import { describeEdit, type Edit, editsBetween, resourceOf, withValue } from "./edits.ts";
import { FallbackSeats } from "./fallback-seats.ts";
import type { Fated } from "./fates.ts";
import { previewGroup } from "./group.ts";
import {
  PLAYERS_UNSEEN,
  queueNotes,
  revertsUnseen,
  secretNotes,
  SECRETS_UNREAD,
  unhashedNotes,
} from "./notes.ts";
import { orderOf } from "./order.ts";
import { rehearse } from "./rehearsal.ts";
import { hashIn, type Setting, snapshotOf, versionIn } from "./snapshots.ts";
import { hashesBehind, installationBehind, rehashed, secretsBehind } from "./stand-ins.ts";

export interface Present {
  namespace: string;
  /** Every object of the previewed kinds. */
  objects: Stored[];
  /** Undefined if the coordinator cannot be asked. */
  live: { view: NetworkView; players: PlayerView[] } | undefined;
  /** Undefined on one machine. */
  cluster?: { secretsAreRead: boolean };
}

export function previewOf(present: Present, revisions: Revision[], nowMs: number): Preview {
  const { live, cluster } = present;
  const secretsAreRead = cluster?.secretsAreRead ?? true;
  const { objects, setting, rehashedGroups } = completed(present, revisions);
  const changes = revisions.map((revision) => {
    const resource = resourceOf(revised(revision));
    const stored = objects.findLast((object) => resourceOf(object) === resource);
    const object = revised(revision.before && stored ? { ...revision, before: stored } : revision);
    const isUnread = object.kind === "Secret" && !secretsAreRead;
    return {
      resource,
      object,
      isUnread,
      isNew: !revision.before,
      edits: editsBetween(stored, object),
    };
  });
  const wanted = [...objects, ...changes.map(({ object }) => object)];
  const [before, after] = [snapshotOf(objects, setting), snapshotOf(wanted, setting)];

  const edits = changes.flatMap((change) => change.edits);
  const causesOf = attribution(edits, { before, after }, { objects, wanted }, setting);
  const rehearsed = rehearse(after, nowMs).map((one) => ({ one, causes: causesOf(one.group) }));
  const places = orderOf(
    rehearsed.map(({ one }) => one.standing),
    networkOf(after)?.spec.update,
  );
  const seats = new FallbackSeats(
    rehearsed.map(({ one }) => one),
    ({ standing }) => places.get(standing)?.step !== undefined,
    after,
  );
  const crowd = { players: live?.players ?? [], seats, before, snapshot: after, nowMs };
  const previewed = rehearsed.flatMap(
    ({ one, causes }) =>
      previewGroup(one, { causes, crowd, place: places.get(one.standing) ?? {} }) ?? [],
  );
  const groups = previewed.map(({ preview }) => preview).toSorted((a, b) => rankOf(a) - rankOf(b));
  const quiet = changes
    .filter(({ isNew }) => !isNew)
    .flatMap((change) => change.edits)
    .filter((edit) => !rehearsed.some(({ causes }) => causes.includes(edit)));
  const unsure = groups.filter(
    ({ action, name }) => action === "roll" && rehashedGroups.includes(name),
  );
  const fated = previewed.flatMap((one) => one.fated);

  return {
    resources: changes.map(({ resource, isUnread, isNew, edits: own }) => ({
      resource,
      result: isUnread
        ? "unknown"
        : isNew
          ? "created"
          : own.length > 0
            ? "configured"
            : "unchanged",
    })),
    groups,
    withoutRoll: quiet.map(describeEdit),
    players: totalsOf(
      fated,
      groups,
      previewed.some((one) => one.isRiskUnknown),
    ),
    lockedOut: lockedOut(after),
    notes: [
      ...describeDeadEnds(after),
      ...queueNotes(groups, after),
      ...secretNotes(after),
      ...unhashedNotes(quiet, after),
      ...(secretsAreRead ? [] : [SECRETS_UNREAD]),
      ...(unsure.length > 0 ? [revertsUnseen(unsure.map(({ name }) => name))] : []),
      ...(!live && groups.some(({ uncounted }) => uncounted.length > 0) ? [PLAYERS_UNSEEN] : []),
    ],
  };
}

/** The present, with stand-ins for what cannot be seen of it. */
function completed({ namespace, objects, live, cluster }: Present, revisions: Revision[]) {
  const setting: Setting = { namespace, installation: undefined, view: live?.view };
  if (!cluster) return { objects, setting, rehashedGroups: [] };
  const secrets = cluster.secretsAreRead
    ? []
    : secretsBehind(
        snapshotOf(objects, setting),
        snapshotOf([...objects, ...revisions.map(revised)], setting),
      );
  const known = [...objects, ...secrets];
  setting.installation = installationBehind(snapshotOf(known, setting));
  const snapshot = snapshotOf(known, setting);
  const hashes = hashesBehind(snapshot);
  return {
    objects: [...known, ...rehashed(snapshot, hashes)],
    setting,
    rehashedGroups: Array.from(hashes.values(), ({ group }) => group),
  };
}

/**
 * An edit changes a group's pods if the hash is another without it. So no list of fields is kept
 * here that could fall behind the renderer.
 */
function attribution(
  edits: Edit[],
  { before, after }: Record<"before" | "after", Snapshot>,
  { objects, wanted }: Record<"objects" | "wanted", Stored[]>,
  setting: Setting,
): (group: Group) => Edit[] {
  const storedAs = (edit: Edit) =>
    objects.findLast((object) => resourceOf(object) === resourceOf(edit.object));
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
