// What the coordinator is told of a group's newest release.
import type { Crash, ReleaseTopology } from "../../../model/link/topology.ts";
import type { Group } from "../../../model/resources/kinds.ts";
import { Annotation, wasKilled } from "../../../model/resources/pod.ts";
import { distrustedOf } from "../../../model/resources/release.ts";
import { doorOf, phaseBeganMs } from "../../../model/resources/server.ts";
import { conditionOf } from "../conditions.ts";
import { isDown, type Member } from "../members.ts";
import { failedAtMs } from "../proxies/lifecycle.ts";
import { movesPlayers, probationOf, stepOf } from "./policy.ts";

export function describeRelease(group: Group, members: Member[]): ReleaseTopology | undefined {
  const releases = group.status?.releases ?? [];
  const [newest] = releases;
  if (!newest || newest.stage === "Good") return undefined;
  const { number, podHash, stage, evidence, at } = newest;
  const runs = (hash: string) => members.some((one) => one.podHash === hash && !isDown(one.phase));
  const distrusted = distrustedOf(releases).filter((hash) => hash !== podHash && runs(hash));
  if (!runs(podHash) && distrusted.length === 0 && (stage === "Waiting" || stage === "Rejected"))
    return undefined;
  const step = stepOf(group, releases);
  return {
    number,
    podHash,
    stage,
    evidence,
    distrusted,
    probation: probationOf(group),
    movesPlayers: movesPlayers(group),
    canary: step && { permission: step.permission, percent: step.percent },
    crashes: members
      .flatMap((member) => crashOf(member) ?? [])
      .filter(({ atMs }) => atMs >= Date.parse(at)),
  };
}

/** A pod that never took players has failed to start, which is no crash. */
function crashOf(member: Member): Crash | undefined {
  const { name, podHash, pod, phase } = member;
  if (!pod) return undefined;
  const crash = { pod: name, podHash, how: wasKilled(pod) ? "Killed" : "Crashed" } as const;
  if (!("server" in member)) {
    const atMs = member.servedAtMs && failedAtMs(member);
    const message = pod.metadata.annotations?.[Annotation.failure] ?? "";
    return atMs ? { ...crash, atMs, message } : undefined;
  }
  const { server } = member;
  const atMs = phaseBeganMs(server);
  if (server.status?.leaveReason === "Unresponsive")
    return { ...crash, atMs, message: "it stopped answering" };
  if (
    server.status?.leaveReason === "Finished" &&
    doorOf(server) === "Open" &&
    !server.spec.allocation
  )
    return { ...crash, how: "Stopped", atMs, message: "exited with code 0" };
  const { reason, message = "" } = conditionOf(server, "Ready") ?? {};
  return phase === "Failed" && reason === "Crashed" ? { ...crash, atMs, message } : undefined;
}
