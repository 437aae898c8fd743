// How players get off a new release: one by one while it is watched, and all of them once it is rejected.
import { distrustedOf, isOnTrial } from "../../../model/resources/release.ts";
import type { ServerGroup } from "../../../model/resources/server-group.ts";
import { hasPlayers, isStaying, type ServerMember } from "../members.ts";
import { keepsOld } from "../releases/policy.ts";
import { isAllocated } from "./allocated.ts";
import type { Step } from "./phase.ts";
import type { Tracked } from "./roll.ts";

/**
 * Whether a Retiring server takes the players whom the new release drops. It is only ever set as the
 * server retires, so a verdict of empty from before cannot outlast it.
 */
export function isWayBack(
  member: ServerMember,
  step: Step | undefined,
  group: ServerGroup,
): boolean {
  const releases = group.status?.releases ?? [];
  const [newest] = releases;
  if (!newest || !isOnTrial(newest) || !keepsOld(group) || member.players === 0) return false;
  if (step) return step.phase === "Retiring" && step.leaveReason === "Roll";
  return member.server.status?.wayBack === true && !distrustedOf(releases).includes(member.podHash);
}

/** A rejected server closes once a good one is up, and drains once those have seats for its players. */
export function takeBack(
  servers: Tracked[],
  wanted: number,
  { update }: ServerGroup["spec"],
): Map<Tracked, Step> {
  const steps = new Map<Tracked, Step>();
  const rejected = servers.filter((one) => one.rejected && !isAllocated(one.member.server));
  if (rejected.length === 0) return steps;
  const good = servers.filter(
    ({ member, up, rejected: isBad, doorOpen, departing }) =>
      up && !isBad && doorOpen && !departing && !isAllocated(member.server),
  );
  const mayClose = good.length > 0 || wanted === 0 || update.strategy === "Recreate";
  const taken = ({ players, slots }: Tracked) => (players === "unknown" ? slots : players);
  let seats = good.reduce((sum, server) => sum + server.slots - taken(server), 0);
  for (const server of rejected) if (server.phase === "Draining") seats -= taken(server);

  const leaveReason = "Rejected";
  for (const server of rejected) {
    const { member, phase, ready, doorOpen } = server;
    if (isStaying(phase)) {
      if (!ready) steps.set(server, { phase: "Terminating", leaveReason });
      else if (mayClose) steps.set(server, { phase: "Retiring", leaveReason });
    } else if (phase === "Retiring" && doorOpen && hasPlayers(member) && taken(server) <= seats) {
      seats -= taken(server);
      steps.set(server, { phase: "Draining", leaveReason });
    }
  }
  return steps;
}
