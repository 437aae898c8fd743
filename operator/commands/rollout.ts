// The verbs that begin and hold rolls.
import type { Notice } from "../../cluster/events.ts";
import { UsherError } from "../../model/errors.ts";
import { type Group, groupNamed } from "../../model/resources/kinds.ts";
import { Annotation, changedBy } from "../../model/resources/pod.ts";
import { isSpecRejected } from "../../model/resources/release.ts";
import { conditionOf } from "../decide/conditions.ts";
import { type Action, note, patchIfUnchanged, patching } from "../decide/plan.ts";
import { isRotationPending, rotationOf, usersSecret } from "../decide/rotation.ts";
import { groupsOf, networkOf } from "../decide/snapshot.ts";
import { Refusal } from "../render/refusal.ts";
import { type Handler, wrongPhase } from "./decision.ts";

/** It leaves the spec alone, so that applying the manifest again does not undo it. */
export const restart: Handler<"restart"> = ({ name }, actor, snapshot, nowMs) => {
  const group = groupNamed(name, groupsOf(snapshot));
  if (isSpecRejected(group.status?.releases ?? []))
    throw wrongPhase(`the spec of ${name} was rejected; run usher rollout undo or retry first`);
  const notice = note(group, "Restarted", `${actor} restarted it`);
  return {
    confirmation: group.spec.update.paused
      ? `${name} is paused, and restarts once it is resumed`
      : `${name} is restarting`,
    action: patchIfUnchanged(group, restartPatch(group, actor, nowMs), notice),
  };
};

export function restartPatch(group: Group, actor: string, nowMs: number): object {
  const restarts = Number(group.metadata.annotations?.[Annotation.restarts]) || 0;
  const annotations = { [Annotation.restarts]: String(restarts + 1), ...changedBy(actor, nowMs) };
  return { metadata: { annotations } };
}

export const pause: Handler<"pause"> = ({ name }, actor, snapshot) => {
  const group = groupNamed(name, groupsOf(snapshot));
  const notice = note(group, "Paused", `${actor} paused its rolls`);
  const action = group.spec.update.paused ? undefined : setPaused(group, true, notice);
  return { confirmation: `${name} is paused`, action };
};

export const resume: Handler<"resume"> = ({ name }, actor, snapshot) => {
  const group = groupNamed(name, groupsOf(snapshot));
  const confirmation = `${name} is resumed`;
  const notice = note(group, "Resumed", `${actor} resumed it`);
  // A changed spec ends a pause of the transfers too.
  if (group.spec.update.paused) return { confirmation, action: setPaused(group, false, notice) };
  const brake = snapshot.proxyGroups.find((proxies) => proxies === group)?.status?.transferPause;
  if (!brake?.active) return { confirmation: `${name} is not paused` };
  const status = { ...group.status, transferPause: { ...brake, active: false } };
  return { confirmation, action: { type: "setStatus", object: group, status, notice } };
};

function setPaused(group: Group, paused: boolean, notice: Notice): Action {
  return patching(group, { spec: { update: { paused } } }, notice);
}

export const rotateSecret: Handler<"rotateSecret"> = (_verb, actor, snapshot) => {
  const network = networkOf(snapshot);
  if (!network) throw new UsherError("NotFound", `namespace ${snapshot.namespace} has no Network`);
  const { generation, stage } = rotationOf(snapshot);
  if (stage) throw wrongPhase("the last rotation has not finished");
  const stuck = groupsOf(snapshot).find(
    (group) =>
      group.spec.update.paused ||
      ["BackingOff", "Stalled"]
        .map((type) => conditionOf(group, type))
        .some((found) => found?.status === "True" && found.reason !== "ReleaseRejected"),
  );
  if (stuck) {
    const why = "a rotation replaces every pod, and could not finish";
    throw wrongPhase(`${stuck.metadata.name} is paused or cannot start pods; ${why}`);
  }
  const tried = groupsOf(snapshot).find(
    ({ status }) => status?.releases?.[0]?.stage === "Probation",
  );
  if (tried)
    throw wrongPhase(
      `a release of ${tried.metadata.name} is on probation; wait, or promote or abort it`,
    );
  const value = usersSecret(network, snapshot);
  if (value instanceof Refusal) throw wrongPhase(value.message);
  if (value !== undefined && !isRotationPending(network, generation, snapshot)) {
    const { name } = network.spec.forwardingSecretRef ?? {};
    throw wrongPhase(`Secret ${name} holds the value that is in use; change it first`);
  }
  const notice = note(network, "RotationBegun", `${actor} rotated the forwarding secret`);
  return {
    confirmation:
      "rotating: new servers start first, then new proxies, and then the old ones leave",
    action: { type: "storeSecret", owner: network, generation: generation + 1, value, notice },
  };
};
