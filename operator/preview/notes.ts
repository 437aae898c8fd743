// What a preview has to add, and what it has to admit.
import type { GroupPreview } from "../../model/preview.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { isRotationPending } from "../decide/secrets.ts";
import { networkOf, type Snapshot } from "../decide/snapshot.ts";
import { rotationOf } from "../decide/rotation.ts";
import { type Edit, resourceOf } from "./edits.ts";
import { groupsOf } from "./snapshots.ts";

/** What could keep a transfer from its turn, for each group whose transfers race a deadline. */
export function queueNotes(groups: GroupPreview[], after: Snapshot): string[] {
  const racing = groups.filter(({ outcomes }) => outcomes.some(({ dueBy }) => dueBy));
  return after.proxyGroups.flatMap(({ metadata: { name }, spec }) => {
    const { transfer } = spec.update;
    if (!transfer || !racing.some((group) => group.name === name)) return [];
    const windows =
      transfer.admission === "Windows"
        ? " Players who share an address go one per login window, 3.5 s by default."
        : "";
    return `The transfers of ${name} take turns: one at first, then up to ${transfer.maxPerSecond} a second.${windows} Leave them time before the deadline.`;
  });
}

export function secretNotes(after: Snapshot): string[] {
  const network = networkOf(after);
  const { generation, stage } = rotationOf(after);
  const notes = [];
  if (network && isRotationPending(network, generation, after))
    notes.push("Pods keep the old forwarding secret until you run usher secret rotate.");
  if (stage)
    notes.push("A secret rotation is under way, and replaces every pod whatever the order.");
  return notes;
}

/** Only `files` and the overlay are hashed, so a change that reaches a pod another way rolls nothing. */
export function unhashedNotes(edits: Edit[], after: Snapshot): string[] {
  const network = networkOf(after);
  return [...new Set(edits.map(({ object }) => object))].flatMap((source) => {
    const readers = groupsOf(after).filter(({ spec }) => {
      const env = [...(network?.spec.defaults?.env ?? []), ...(spec.env ?? [])];
      const names: Record<Stored["kind"], (string | undefined)[]> = {
        Secret: [
          ...env.map(({ valueFrom }) => valueFrom?.secretKeyRef?.name),
          ...(spec.envFrom ?? []).map(({ secretRef }) => secretRef?.name),
        ],
        ConfigMap: [
          ...env.map(({ valueFrom }) => valueFrom?.configMapKeyRef?.name),
          ...(spec.envFrom ?? []).map(({ configMapRef }) => configMapRef?.name),
        ],
      };
      return names[source.kind]?.includes(source.metadata.name);
    });
    return readers.map(
      ({ metadata: { name } }) =>
        `Running pods of ${name} keep the old variables of ${resourceOf(source)} until you run usher rollout restart ${name}.`,
    );
  });
}

export const SECRETS_UNREAD =
  "You may not read Secrets here. Each one that a group names is taken to exist, and each one in the manifest to have changed.";

export const PLAYERS_UNSEEN = "The coordinator cannot be asked, so no player is counted.";

export function revertsUnseen(groups: string[]): string {
  return `The stored pod hash of ${groups.join(", ")} cannot be made here, so a return to an earlier spec would be shown as a full roll.`;
}
