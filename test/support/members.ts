// A server as the operator's phase machines see it, for table tests.
import { timeOf } from "../../model/resources/meta.ts";
import { Moment } from "../../runtime/moment.ts";
import { serverGroup, stored } from "./stored.ts";

/** The decision is made 1,000 s after the phase began. */
export const BEGAN_MS = Date.parse(stored("Server", "").metadata.creationTimestamp);
export const NOW_MS = BEGAN_MS + 1_000_000;
export const agoMs = (seconds: number) => NOW_MS - seconds * 1000;
export const ago = (seconds: number) => timeOf(agoMs(seconds));

/** What the coordinator says of a server that is fenced and empty. */
export const EMPTY = { players: 0, seen: { emptyInPhaseOfMs: BEGAN_MS } };
export const ALLOCATED = {
  allocation: { claimedAt: ago(60), request: { claimTimeoutSeconds: 60 } },
};

const READY = { type: "Ready", status: "True", lastTransitionTime: ago(10) };
const exited = (phase: string, exitCode: number) => ({
  status: { phase, containerStatuses: [{ name: "server", state: { terminated: { exitCode } } }] },
});
export const POD = { ...stored("Pod", "hub-0"), spec: { containers: [{ name: "server" }] } };
const PODS = {
  booting: { status: { phase: "Running" } },
  ready: { status: { phase: "Running", conditions: [READY] } },
  deleted: { status: { phase: "Running" }, metadata: { deletionTimestamp: ago(-90) } },
  finished: exited("Succeeded", 0),
  crashed: exited("Failed", 137),
};

export interface Given {
  pod?: keyof typeof PODS | "none";
  players?: number | "unknown";
  spec?: object;
  status?: object;
  seen?: object;
  departingSinceMs?: number;
  group?: object;
  context?: object;
}

/** Unless told otherwise it has a Ready pod and one player, and its group is current. */
export function situation(phase: string, given: Given) {
  const { pod = "ready", players = 1, departingSinceMs } = given;
  const server = {
    ...stored("Server", "hub-0"),
    spec: { ...given.spec },
    status: { phase, ...given.status },
  };
  const member = {
    server,
    phase,
    players,
    departingSinceMs,
    pod: pod === "none" ? undefined : { ...POD, ...PODS[pod] },
    seen: { answersPings: true, ...given.seen },
  };
  const context = {
    spec: serverGroup(given.group).spec,
    seen: { sinceMs: BEGAN_MS, servers: new Map() },
    moment: new Moment(NOW_MS),
    ...given.context,
  };
  return [member, context] as const;
}

/** Such as "Draining Roll". */
export function shown(step?: {
  phase: string;
  leaveReason?: string;
  failure?: { reason: string };
}) {
  return step ? `${step.phase} ${step.leaveReason ?? step.failure?.reason ?? ""}`.trim() : "stays";
}
