// The verbs that act on a group's rolls.
import { type Group, groupNamed } from "../../model/resources/kinds.ts";
import { Annotation } from "../../model/resources/pod.ts";
import { type Action, note } from "../decide/plan.ts";
import type { Snapshot } from "../decide/snapshot.ts";
import type { Handler } from "./decision.ts";

/** It leaves the spec alone, so that applying the manifest again does not undo it. */
export const restart: Handler<"restart"> = ({ name }, actor, snapshot) => {
  const group = findGroup(name, snapshot);
  const restarts = Number(group.metadata.annotations?.[Annotation.restarts]) || 0;
  const patch = { metadata: { annotations: { [Annotation.restarts]: String(restarts + 1) } } };
  const notice = note(group, "Restarted", `${actor} restarted it`);
  return {
    confirmation: group.spec.update.paused
      ? `${name} is paused, and restarts once it is resumed`
      : `${name} is restarting`,
    action: { type: "patch", object: group, patch, notice, options: { ifUnchanged: true } },
  };
};

export const pause: Handler<"pause"> = ({ name }, actor, snapshot) => {
  const group = findGroup(name, snapshot);
  const notice = note(group, "Paused", `${actor} paused its rolls`);
  const action: Action = {
    type: "patch",
    object: group,
    patch: { spec: { update: { paused: true } } },
    notice,
  };
  return {
    confirmation: `${name} is paused`,
    action: group.spec.update.paused ? undefined : action,
  };
};

export const resume: Handler<"resume"> = ({ name }, actor, snapshot) => {
  const group = findGroup(name, snapshot);
  const confirmation = `${name} is resumed`;
  const notice = note(group, "Resumed", `${actor} resumed it`);
  // A changed spec ends a pause of the transfers too.
  if (group.spec.update.paused) {
    return {
      confirmation,
      action: {
        type: "patch",
        object: group,
        patch: { spec: { update: { paused: false } } },
        notice,
      },
    };
  }
  const brake = snapshot.proxyGroups.find((proxies) => proxies === group)?.status?.transferPause;
  if (!brake?.active) return { confirmation: `${name} is not paused` };
  const status = { ...group.status, transferPause: { ...brake, active: false } };
  return {
    confirmation,
    action: { type: "setStatus", object: group, status, notice },
  };
};

function findGroup(name: string, { proxyGroups, serverGroups }: Snapshot): Group {
  return groupNamed(name, [...proxyGroups, ...serverGroups]);
}
