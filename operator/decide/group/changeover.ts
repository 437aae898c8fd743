// Orders the rolls of a network: by stage, and within the budget of changeover places.
import { type Ahead, blocked, type Wait, waitBehind } from "../../../model/api/wait.ts";
import type { Changeover } from "../../../model/resources/group.ts";
import type { Group } from "../../../model/resources/kinds.ts";
import type { Network } from "../../../model/resources/network.ts";
import type { Moment } from "../../../runtime/moment.ts";

/** `kubectl apply` writes one document at a time, and the next may belong further up the queue. */
const GATHER_MS = 1_000;
const GATHERING = blocked(
  "GatheringChanges",
  "waiting a second for other changes that belong with this one",
);

/** Where a group stands, as far as the other groups are concerned. */
export interface Standing {
  name: string;
  stage: number;
  stored: Changeover | undefined;
  changedAtMs: number;
  /** Deferred: only the players of its leaving pods are left to wait for. */
  progress: "Current" | "Stale" | "Deferred";
  /** Why it cannot use a place. It then holds none, waits for none and gates nobody. */
  excuse: "Failing" | "Stopped" | undefined;
  /** A secret rotation waits for no stage and no place. */
  rotating?: boolean;
  /** It is going back to its last good release, which waits for nothing either. */
  goesBack?: boolean;
  /** Set while its window or a rotation holds it. It holds no place, but later stages wait for it. */
  delay?: Wait | undefined;
  /** It starts no extra pods, so the budget ignores it. */
  needsNoPlace?: boolean;
}

export interface Turn {
  changeover: Changeover | undefined;
  /** Whether it may replace stale pods in this pass. */
  mayRoll: boolean;
  wait?: Wait;
  ahead?: Ahead;
}

export function takeTurns<G extends { standing: Standing }>(
  groups: G[],
  policy: Network["spec"]["update"] | undefined,
  moment: Moment,
): Map<G, Turn> {
  const { maxConcurrentChangeovers: places = Infinity, haltOnFailure = false } = policy ?? {};
  const queue = groups.toSorted(
    ({ standing: a }, { standing: b }) => a.stage - b.stage || a.name.localeCompare(b.name),
  );
  const ordered = queue.map(({ standing }) => standing);
  const lastChangeMs = Math.max(
    ...ordered
      .filter(({ progress, excuse }) => progress === "Stale" && !excuse)
      .map(({ changedAtMs }) => changedAtMs),
  );
  // A place is free only once that is stored, so no crash can leave two groups in the last one.
  const holders = ordered.filter(({ stored, needsNoPlace }) => stored === "Begun" && !needsNoPlace);
  const gates = ordered.filter(
    ({ stored, progress, excuse, goesBack }) =>
      stored === "Begun" ||
      (haltOnFailure && goesBack) ||
      (progress === "Stale" && (!excuse || (haltOnFailure && excuse === "Failing"))),
  );

  const aheadOf = (standing: Standing): Ahead | undefined => {
    const stage = gates[0]?.stage ?? Infinity;
    if (stage < standing.stage)
      return {
        stage,
        groups: gates.filter((gate) => gate.stage === stage).map(({ name }) => name),
      };
    if (holders.length < places || standing.needsNoPlace) return undefined;
    return { groups: holders.map(({ name }) => name).toSorted() };
  };

  const turnOf = (standing: Standing): Turn => {
    const { progress, excuse, stored } = standing;
    if (progress === "Current") return { changeover: undefined, mayRoll: false };
    if (progress === "Deferred") return { changeover: "Deferred", mayRoll: excuse !== "Stopped" };
    if (excuse) return { changeover: undefined, mayRoll: excuse === "Failing" };
    const { rotating, goesBack, delay: wait } = standing;
    if (wait && !rotating && !goesBack) return { changeover: "Waiting", mayRoll: false, wait };
    if (stored === "Begun" || rotating || goesBack) return { changeover: "Begun", mayRoll: true };
    const ahead = aheadOf(standing);
    if (ahead) return { changeover: "Waiting", mayRoll: false, ahead, wait: waitBehind(ahead) };
    const couldBeOvertaken =
      places === Infinity ? ordered[0]?.stage !== standing.stage : ordered[0] !== standing;
    if (couldBeOvertaken && !moment.reached(lastChangeMs + GATHER_MS))
      return { changeover: "Waiting", mayRoll: false, wait: GATHERING };
    if (!standing.needsNoPlace) holders.push(standing);
    return { changeover: "Begun", mayRoll: false };
  };
  return new Map(queue.map((group) => [group, turnOf(group.standing)]));
}

/** Once Deferred, a group stays so through a moment in which a new pod is not Ready. */
export function wasDeferred({ status }: Group, podHash: string | undefined): boolean {
  return status?.changeover === "Deferred" && status.podHash === podHash;
}
