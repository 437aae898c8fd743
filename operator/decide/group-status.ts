import { type PlayerCount, sumCounts } from "../../model/observations.ts";
import type { Changeover, GroupStatus, StartFailures } from "../../model/resources/group.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { timeOf } from "../../model/resources/meta.ts";
import { Annotation, Label, type Role } from "../../model/resources/pod.ts";
import { blocked, type Wait } from "../../model/wait.ts";
import type { Acceptance } from "./accept.ts";
import type { Standing } from "./changeover.ts";
import { type Finding, finding, toConditions } from "./conditions.ts";
import { type Consequence, note } from "./plan.ts";
import { isDegraded } from "./start-failures.ts";

/** The condition that says where a group's roll stands. */
export const PROGRESS_CONDITION = { proxy: "ChangingOver", server: "Progressing" } as const;

export interface GroupReport {
  role: Role;
  acceptance: Acceptance;
  standing: Standing;
  changeover: Changeover | undefined;
  wait: Wait | undefined;
  failures: StartFailures;
  /** Members that are not leaving, and of those the Ready and the current ones. */
  size: number;
  ready: number;
  updated: number;
  /** How many must be Ready for the group to be. */
  needed: number;
  counts: PlayerCount[];
  findings: Finding[];
}

export function groupStatus(group: Group, report: GroupReport, nowMs: number): GroupStatus {
  const { role, acceptance, changeover, failures, size, ready, updated, standing } = report;
  const players = sumCounts(report.counts);
  const counted = players !== "unknown";
  return {
    observedGeneration: group.metadata.generation ?? 1,
    observedRestarts: group.metadata.annotations?.[Annotation.restarts],
    podHash: acceptance.template?.hash,
    podHashChangedAt: acceptance.template && timeOf(standing.changedAtMs),
    changeover,
    replicas: size,
    readyReplicas: ready,
    updatedReplicas: updated,
    players: counted ? players : undefined,
    selector: `${Label.group}=${group.metadata.name},${Label.role}=${role}`,
    startFailures: failures,
    conditions: toConditions(
      group,
      [
        ...healthFindings(report),
        progressFinding(group, report),
        counted
          ? finding("PlayersCounted", true, "Counted")
          : finding(
              "PlayersCounted",
              false,
              "Unknown",
              "the coordinator or a proxy's agent is not heard",
            ),
        ...report.findings,
      ],
      nowMs,
    ),
  };
}

function healthFindings({
  acceptance: { refusal },
  failures,
  ready,
  needed,
  standing,
}: GroupReport): Finding[] {
  const isReady = ready >= needed && !refusal;
  const failing = failures.count > 0;
  const degraded = isDegraded(failures);
  const failure = failing ? "StartFailed" : "NoFailures";
  const stall =
    refusal ?? (degraded ? { reason: "Degraded", message: failures.message } : undefined);
  const reconciling = !stall && (!isReady || standing.progress === "Stale");
  return [
    finding("Accepted", !refusal, refusal?.reason ?? "Accepted", refusal?.message),
    isReady
      ? finding("Ready", true, "Ready")
      : finding(
          "Ready",
          false,
          refusal?.reason ?? "TooFewReady",
          refusal?.message ?? `${ready} of ${needed} are Ready`,
        ),
    finding("BackingOff", failing, failure, failures.message),
    finding(
      "Degraded",
      degraded,
      degraded ? failure : "NotDegraded",
      degraded ? failures.message : "",
    ),
    finding("Reconciling", reconciling, reconciling ? "Progressing" : "Settled"),
    finding("Stalled", stall !== undefined, stall?.reason ?? "NotStalled", stall?.message),
  ];
}

function progressFinding(
  group: Group,
  { role, wait, standing, failures, ready, needed }: GroupReport,
): Finding {
  const type = PROGRESS_CONDITION[role];
  const rolling = standing.progress !== "Current";
  const cause = waitOf(group, wait, failures, standing);
  if (cause) return finding(type, true, cause.reason, cause.message);
  if (rolling) return finding(type, true, "Rolling", "stale pods are being replaced");
  if (ready < needed) return finding(type, true, "Starting", "pods are starting");
  return finding(type, false, "UpToDate");
}

function waitOf(
  group: Group,
  wait: Wait | undefined,
  failures: StartFailures,
  { progress }: Standing,
): Wait | undefined {
  if (group.spec.update.paused && progress === "Stale")
    return blocked("Paused", "update.paused is set");
  if (
    wait?.reason === "PodUnschedulable" ||
    wait?.reason === "FailedCreate" ||
    failures.count === 0
  )
    return wait;
  return blocked("BackingOff", `a start failed: ${failures.message}`);
}

export function changeoverNotice(
  group: Group,
  { changeover, standing }: GroupReport,
): Consequence | undefined {
  const before = group.status?.changeover;
  if (changeover === before) return undefined;
  if (changeover === "Begun") return note(group, "ChangeoverBegun", "replacing stale pods");
  if (standing.progress === "Current")
    return note(group, "ChangeoverFinished", "nothing stale is left");
  return undefined;
}
