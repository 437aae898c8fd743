import { blocked, PAUSED } from "../../../model/api/wait.ts";
import { sumCounts } from "../../../model/link/observations.ts";
import type { Changeover, GroupStatus, StartFailures } from "../../../model/resources/group.ts";
import type { Group } from "../../../model/resources/kinds.ts";
import { timeOf } from "../../../model/resources/meta.ts";
import { Annotation, Label } from "../../../model/resources/pod.ts";
import { isRoutable } from "../../../model/resources/server.ts";
import { roleOfGroup } from "../../../model/resources/variables.ts";
import { type Finding, toConditions, unless, whenever } from "../conditions.ts";
import type { Member } from "../members.ts";
import { note } from "../plan.ts";
import type { ReleaseReport } from "../releases/report.ts";
import { describeRejection } from "../releases/wording.ts";
import type { Acceptance } from "./accept.ts";
import type { Standing } from "./changeover.ts";
import { isDegraded } from "./start-failures.ts";
import type { GroupView, Outcome } from "./strategy.ts";

/** The condition that says where a group's roll stands. */
export const PROGRESS_CONDITION = { proxy: "ChangingOver", server: "Progressing" } as const;

const UNCOUNTED = { reason: "Unknown", message: "the coordinator or a proxy's agent is not heard" };

export interface GroupReport extends Outcome {
  acceptance: Acceptance;
  standing: Standing;
  changeover: Changeover | undefined;
  failures: StartFailures;
  release: ReleaseReport;
  nextRestart: GroupStatus["nextRestart"];
}

export function storeGroupStatus(view: GroupView<Group, Member>, report: GroupReport): void {
  const { group, members, podHash, plan } = view;
  const { changeover, failures, staying, standing, release, nextRestart } = report;
  const isUpdated = ({ podHash: own }: Member) => own === (podHash ?? own);
  const ready = staying.filter(({ up }) => up).length;
  const routable = members.filter(({ phase }) => isRoutable(phase));
  const players = sumCounts(routable.map((member) => member.players));
  const findings = [
    ...healthFindings(group, report, ready),
    whenever(PROGRESS_CONDITION[roleOfGroup(group)], activityOf(group, report, ready), "UpToDate"),
    unless("PlayersCounted", players === "unknown" && UNCOUNTED, "Counted"),
    ...report.findings,
  ];
  const status: GroupStatus = {
    observedGeneration: group.metadata.generation ?? 1,
    observedRestarts: group.metadata.annotations?.[Annotation.restarts],
    podHash,
    podHashChangedAt: podHash && timeOf(standing.changedAtMs),
    changeover,
    replicas: staying.length,
    readyReplicas: ready,
    updatedReplicas: staying.filter(({ member, stale }) => !stale && isUpdated(member)).length,
    players: players === "unknown" ? undefined : players,
    selector: `${Label.group}=${group.metadata.name},${Label.role}=${roleOfGroup(group)}`,
    startFailures: failures,
    releases: release.releases.length > 0 ? release.releases : undefined,
    nextRestart,
    conditions: toConditions(group, findings, plan.nowMs),
    ...report.status,
  };
  const notice = release.notice ?? report.notice ?? changeoverNotice(group, report);
  if (!release.blamed) return plan.setStatus(group, status, notice);
  const withLog = { pod: release.blamed, status: (log: string) => withRejectionLog(status, log) };
  plan.actions.push({ type: "setStatus", object: group, status, notice, withLog });
}

function withRejectionLog(status: GroupStatus, log: string): GroupStatus {
  const releases = status.releases?.map((release, index) =>
    index === 0 && release.rejection
      ? { ...release, rejection: { ...release.rejection, log } }
      : release,
  );
  return { ...status, releases };
}

function healthFindings(group: Group, report: GroupReport, ready: number): Finding[] {
  const { acceptance, failures, needed, standing } = report;
  const { refusal } = acceptance;
  const tooFew = ready < needed && {
    reason: "TooFewReady",
    message: `${ready} of ${needed} are Ready`,
  };
  const failure = failures.count > 0 && { reason: "StartFailed", message: failures.message };
  const degraded = isDegraded(failures) && failure;
  const { rejection, releases } = report.release;
  const rejected = rejection && { ...rejection, message: describeRejection(group, releases) };
  const stall = refusal ?? rejected ?? (degraded && { ...degraded, reason: "Degraded" });
  const reconciling = !stall && (ready < needed || standing.progress === "Stale");
  return [
    unless("Accepted", refusal),
    unless("Ready", refusal ?? tooFew),
    whenever("BackingOff", failure, "NoFailures"),
    whenever("Degraded", degraded, "NotDegraded"),
    whenever("Reconciling", reconciling && { reason: "Progressing" }, "Settled"),
    whenever("Stalled", stall, "NotStalled"),
  ];
}

/** What the group does or waits for. Undefined at rest. */
function activityOf(
  group: Group,
  { wait, standing, failures, needed, release }: GroupReport,
  ready: number,
) {
  if (release.rejection && failures.count === 0) return release.rejection;
  if (group.spec.update.paused && standing.progress === "Stale") return PAUSED;
  if (wait?.reason === "PodUnschedulable" || wait?.reason === "FailedCreate") return wait;
  if (failures.count > 0) return blocked("BackingOff", `a start failed: ${failures.message}`);
  if (wait) return wait;
  if (standing.progress !== "Current")
    return { reason: "Rolling", message: "stale pods are being replaced" };
  return ready < needed && { reason: "Starting", message: "pods are starting" };
}

function changeoverNotice(group: Group, { changeover, standing }: GroupReport) {
  if (changeover === group.status?.changeover) return undefined;
  if (changeover === "Begun") return note(group, "ChangeoverBegun", "replacing stale pods");
  if (standing.progress !== "Current") return undefined;
  return note(group, "ChangeoverFinished", "nothing stale is left");
}
