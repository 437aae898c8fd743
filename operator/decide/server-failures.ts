// How a group's servers came out of their starts, and when the failed ones are cleared away.
import { isDeleted } from "../../model/resources/meta.ts";
import { hasExited } from "../../model/resources/pod.ts";
import type { ServerGroup } from "../../model/resources/server-group.ts";
import { phaseBeganMs, startedAtMs } from "../../model/resources/server.ts";
import { conditionOf } from "./conditions.ts";
import type { ServerMember } from "./members.ts";
import type { Plan } from "./plan.ts";
import { finishServer } from "./server-lifecycle.ts";
import { expiredFailures, type Start } from "./start-failures.ts";

export function startOf({ server, phase }: ServerMember): Start[] {
  if (server.status?.phaseTimes?.Ready) return [{ readyAtMs: phaseBeganMs(server, "Ready") }];
  if (phase !== "Failed") return [];
  const createdAtMs = startedAtMs(server);
  return [
    {
      createdAtMs,
      failedAtMs: phaseBeganMs(server),
      message: conditionOf(server, "Ready")?.message ?? "",
    },
  ];
}

/** A failed pod is kept for its log, but one that still holds resources only until the next try. */
export function clearFailed(
  group: ServerGroup,
  members: ServerMember[],
  mayRetry: boolean,
  plan: Plan,
): void {
  const failed = members.filter(({ phase }) => phase === "Failed");
  const expired = expiredFailures(failed, ({ server }) => phaseBeganMs(server), plan);
  for (const member of failed) {
    const { server, pod } = member;
    if (isDeleted(group) || isDeleted(server) || expired.includes(member))
      finishServer(member, plan);
    else if (pod && !hasExited(pod) && (mayRetry || pod.status?.phase !== "Running"))
      plan.delete(pod);
  }
}
