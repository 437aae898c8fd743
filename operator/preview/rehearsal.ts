// Runs one pass of the operator on a snapshot, and reads what it would write.
import type { Group } from "../../model/resources/kinds.ts";
import { Annotation } from "../../model/resources/pod.ts";
import type { GroupStatus } from "../../model/resources/group.ts";
import type { Stored } from "../../model/resources/meta.ts";
import type { ServerStatus } from "../../model/resources/server.ts";
import { Moment } from "../../runtime/moment.ts";
import { type Standing, takeTurns } from "../decide/changeover.ts";
import { proxiesOf, type ProxyMember, type ServerMember, serversOf } from "../decide/members.ts";
import { type Action, Plan } from "../decide/plan.ts";
import { surveyProxyGroup } from "../decide/proxy-group.ts";
import { rotationOf } from "../decide/rotation.ts";
import { surveyServerGroup } from "../decide/server-group.ts";
import { networkOf, type Snapshot } from "../decide/snapshot.ts";
import { surveyWorldGroup } from "../decide/worlds/group.ts";
import { configMapFor, forwardingSecretName } from "../render/objects.ts";
import { acceptanceOf, groupsOf, isProxyGroup } from "./snapshots.ts";
import { secretsBehind } from "./stand-ins.ts";

export type Member = ProxyMember | ServerMember;

export interface Rehearsed {
  group: Group;
  members: Member[];
  /** As it is once the pass has been stored. */
  standing: Standing;
  /** What the pass does for the group's size, and for pods that are current again. */
  starts: number;
  removes: Member[];
  restores: Member[];
}

export function rehearse(unprovisioned: Snapshot, nowMs: number): Rehearsed[] {
  const snapshot = provisioned(unprovisioned);
  const [proxies, servers] = [proxiesOf(snapshot), serversOf(snapshot)];
  const rotation = rotationOf(snapshot, proxies, servers);
  const surveyed = groupsOf(snapshot).map((group) => {
    const plan = new Plan(nowMs);
    const own = <M extends Member>(all: M[]) =>
      all.filter((member) => member.group === group.metadata.name);
    const survey = isProxyGroup(group)
      ? surveyProxyGroup(group, own(proxies), rotation, snapshot, plan)
      : (group.spec.storage ? surveyWorldGroup : surveyServerGroup)(
          group,
          own(servers),
          rotation,
          snapshot,
          plan,
        );
    return {
      ...survey,
      group,
      plan,
      members: own<Member>(isProxyGroup(group) ? proxies : servers),
    };
  });
  const turns = takeTurns(surveyed, networkOf(snapshot)?.spec.update, new Moment(nowMs));

  return Array.from(turns, ([survey, { changeover }]) => {
    const { group, members, standing, plan } = survey;
    // Held back from rolling, it writes only what its size asks for.
    survey.proceed({ changeover, mayRoll: false });
    const { actions } = plan;
    const status = statusWritten<GroupStatus>(group, actions) ?? group.status;
    return {
      group,
      members,
      standing: { ...standing, stored: status?.changeover },
      starts: actions.filter(
        (action) =>
          action.type === "create" &&
          (action.draft.metadata.generateName ?? action.draft.kind === "Server"),
      ).length,
      removes: members.filter((member) => isScaledAway(member, actions)),
      restores: members.filter(
        (member) =>
          member.phase === "Retiring" &&
          statusWritten<ServerStatus>(member.server, actions)?.phase === "Ready",
      ),
    };
  });
}

/** With what the operator stores before it starts a pod, so that one pass shows those too. */
function provisioned(snapshot: Snapshot): Snapshot {
  const configMaps = new Map(snapshot.configMaps);
  for (const group of groupsOf(snapshot)) {
    const { template } = acceptanceOf(group, snapshot);
    if (!template) continue;
    const draft = configMapFor(group, template);
    const name = draft.metadata.name ?? "";
    configMaps.set(name, { ...draft, metadata: { ...group.metadata, name } });
  }
  const first = secretsBehind(snapshot).find(
    ({ metadata }) => metadata.name === forwardingSecretName(1),
  );
  const isNew = first && snapshot.pods.size === 0 && !networkOf(snapshot)?.status?.secretGeneration;
  const secrets = isNew
    ? new Map([[first.metadata.name, first], ...snapshot.secrets])
    : snapshot.secrets;
  return { ...snapshot, configMaps, secrets };
}

function isScaledAway(member: Member, actions: Action[]): boolean {
  if ("server" in member) {
    // It has no pod to stop, and goes at once.
    if (member.phase === "Sleeping")
      return actions.some((action) => action.type === "delete" && action.object === member.server);
    const wasStaying = member.server.status?.leaveReason !== "Surplus";
    return (
      wasStaying && statusWritten<ServerStatus>(member.server, actions)?.leaveReason === "Surplus"
    );
  }
  return actions.some(
    (action) =>
      action.type === "patch" &&
      action.object === member.pod &&
      (action.patch as Partial<Stored>).metadata?.annotations?.[Annotation.leaveReason] ===
        "Surplus",
  );
}

function statusWritten<Status>(object: Stored, actions: Action[]): Status | undefined {
  for (const action of actions)
    if (action.type === "setStatus" && action.object === object) return action.status as Status;
  return undefined;
}
