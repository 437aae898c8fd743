// Runs one pass of the operator on a snapshot, and reads its intents.
import type { Ahead } from "../../model/api/wait.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import type { Network } from "../../model/resources/network.ts";
import { Moment } from "../../runtime/moment.ts";
import { MultiMap } from "../../runtime/multimap.ts";
import { type Standing, takeTurns } from "../decide/group/changeover.ts";
import { ownedIn, surveyGroups } from "../decide/group/pipeline.ts";
import type { Intent } from "../decide/group/strategy.ts";
import { type Member, proxiesOf, serversOf } from "../decide/members.ts";
import { Plan } from "../decide/plan.ts";
import { courseOf, type Plotted } from "../decide/releases/course.ts";
import { rotationOf } from "../decide/rotation.ts";
import { groupsOf, networkOf, type Snapshot } from "../decide/snapshot.ts";
import { configMapFor, forwardingSecretName } from "../render/objects.ts";
import { secretsBehind } from "./proposal.ts";

export interface Rehearsed {
  group: Group;
  members: Member[];
  course: Plotted;
  /** As it is once the pass has been stored. */
  standing: Standing;
  /** In the order of rolls: its step, unless its turn never comes, and the last groups that it waits for. */
  place: { step?: number; ahead?: Ahead };
  /** What the pass does for the group's size, and for pods that are current again. */
  starts: number;
  removes: Member[];
  restores: Member[];
}

export function rehearse(unprovisioned: Snapshot, nowMs: number): Rehearsed[] {
  const snapshot = provisioned(unprovisioned, new Moment(nowMs));
  const [proxies, servers] = [proxiesOf(snapshot), serversOf(snapshot)];
  const rotation = rotationOf(snapshot, proxies, servers);
  const plan = new Plan(nowMs);
  const all = { proxies, servers, owned: ownedIn(snapshot) };
  const surveyed = surveyGroups(groupsOf(snapshot), all, rotation, snapshot, plan);
  const policy = networkOf(snapshot)?.spec.update;
  const rehearsed = Array.from(takeTurns(surveyed, policy, plan), ([survey, turn]) => {
    const { group, members, course, standing } = survey;
    // Held back from rolling, it intends only what its size asks for.
    const { intents, changeover } = survey.proceed({ ...turn, mayRoll: false });
    const ofMembers = intents.filter((intent) => intent.type !== "start");
    return {
      group,
      members,
      course,
      // Its window will open, and its turn is told as of then.
      standing: { ...standing, stored: changeover, delay: undefined },
      place: {},
      starts: intents.length - ofMembers.length,
      removes: ofMembers.filter(scalesAway).map(({ member }) => member),
      restores: ofMembers.filter(restores).map(({ member }) => member),
    };
  });
  placeInOrder(rehearsed, policy);
  return rehearsed;
}

/** With what the operator stores before it starts a pod, so that one pass shows those too. */
function provisioned(snapshot: Snapshot, moment: Moment): Snapshot {
  const all = MultiMap.of([...proxiesOf(snapshot), ...serversOf(snapshot)], ({ group }) => group);
  const configMaps = new Map(snapshot.configMaps);
  for (const group of groupsOf(snapshot)) {
    const members = [...all.get(group.metadata.name)];
    for (const template of courseOf({ group, members, snapshot }, moment).templates.values()) {
      if (!template) continue;
      const draft = configMapFor(group, template);
      const name = draft.metadata.name ?? "";
      configMaps.set(name, { ...draft, metadata: { ...group.metadata, name } });
    }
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

function scalesAway(intent: Exclude<Intent, { type: "start" }>): boolean {
  if (intent.type === "recall") return false;
  if (intent.type === "drain") return intent.reason === "Surplus";
  // A sleeping world has no pod to stop, and goes at once.
  if (intent.type === "remove")
    return intent.member.phase === "Sleeping" && !isDeleted(intent.member.server);
  const wasStaying = intent.member.server.status?.leaveReason !== "Surplus";
  return wasStaying && intent.step?.leaveReason === "Surplus";
}

function restores(intent: Intent): boolean {
  if (intent.type === "recall") return true;
  return "step" in intent && intent.member.phase === "Retiring" && intent.step?.phase === "Ready";
}

/** Plays the queue of changeovers to its end, with each roll taking as long as any other. */
function placeInOrder(rehearsed: Rehearsed[], policy: Network["spec"]["update"] | undefined): void {
  let groups = rehearsed.map(({ standing, place }) => ({ standing, place }));
  for (let step = 1, hasMoved = true; hasMoved; step++) {
    hasMoved = false;
    const turns = takeTurns(groups, policy, new Moment(Infinity));
    for (const [group, { changeover, mayRoll, ahead }] of turns) {
      if (group.place.step !== undefined) continue;
      if (changeover === "Begun" || mayRoll) group.place.step = step;
      else group.place.ahead = ahead;
      if (changeover !== "Begun") continue;
      group.standing = { ...group.standing, progress: "Deferred", stored: "Deferred" };
      hasMoved = true;
    }
    groups = groups.filter(({ standing }) => isInQueue(standing));
  }
}

function isInQueue({ progress, stored }: Standing): boolean {
  return progress === "Stale" || stored === "Begun";
}
