// The steps that proxy groups and server groups share.
import type { StartFailures } from "../../model/resources/group.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { isDeleted, isOwnedBy, type Stored } from "../../model/resources/meta.ts";
import { Label } from "../../model/resources/pod.ts";
import { blocked, type Wait } from "../../model/wait.ts";
import { configMapFor, configMapName, forwardingSecretName } from "../render/objects.ts";
import type { Template } from "../render/template.ts";
import type { Acceptance } from "./accept.ts";
import type { Standing, Turn } from "./changeover.ts";
import type { Plan } from "./plan.ts";
import type { Snapshot } from "./snapshot.ts";

/** A group whose members have been looked at, and which now waits to hear whether it may roll. */
export interface Surveyed {
  standing: Standing;
  proceed(turn: Turn): void;
}

/** Keeps the group's finalizer and config. Returns its template once all that a new pod needs is stored. */
export function provision(
  group: Group,
  acceptance: Acceptance,
  members: { podHash: string }[],
  generation: number,
  snapshot: Snapshot,
  plan: Plan,
): Template | undefined {
  if (!isDeleted(group)) plan.setFinalizer(group, true);
  else if (members.length === 0) plan.setFinalizer(group, false);

  const inUse = new Set([acceptance.template?.hash, ...members.map(({ podHash }) => podHash)]);
  for (const configMap of snapshot.configMaps.values()) {
    const podHash = configMap.metadata.labels?.[Label.podHash];
    if (podHash && !inUse.has(podHash) && isOwnedBy(configMap, group)) plan.delete(configMap);
  }

  if (acceptance.refusal || isDeleted(group)) return undefined;
  if (!snapshot.configMaps.has(configMapName(group, acceptance.template.hash))) {
    plan.create(configMapFor(group, acceptance.template), group);
    return undefined;
  }
  return snapshot.secrets.has(forwardingSecretName(generation)) ? acceptance.template : undefined;
}

export function standingOf(
  group: Group,
  { template }: Acceptance,
  progress: Standing["progress"],
  failures: StartFailures,
  nowMs: number,
): Standing {
  const { metadata, spec, status } = group;
  const sameHash = template?.hash === status?.podHash;
  const stopped = !template || spec.update.paused || isDeleted(group);
  return {
    name: metadata.name,
    stage: spec.changeoverStage ?? 0,
    stored: status?.changeover,
    changedAtMs: sameHash && status?.podHashChangedAt ? Date.parse(status.podHashChangedAt) : nowMs,
    progress,
    excuse: stopped ? "Stopped" : failures.count > 0 ? "Failing" : undefined,
  };
}

/** Once Deferred, a group stays so through a moment in which a new pod is not Ready. */
export function wasDeferred({ status }: Group, podHash: string | undefined): boolean {
  return status?.changeover === "Deferred" && status.podHash === podHash;
}

/** A policy or a quota that keeps pods from being made for any of these. */
export function refusedCreate(owners: Stored[], { refusals }: Snapshot): Wait | undefined {
  const refusal = refusals?.size
    ? owners.map(({ metadata }) => refusals.get(metadata.uid)).find(Boolean)
    : undefined;
  return refusal ? blocked("FailedCreate", refusal) : undefined;
}
