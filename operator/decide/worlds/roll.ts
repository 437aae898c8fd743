// Orders the roll of a Persistent group: one world at a time, highest ordinal first.
import type { ServerGroup } from "../../../model/resources/server-group.ts";
import { STOP_NOTICE_MS } from "../../../model/resources/world.ts";
import { blocked, type Wait } from "../../../model/wait.ts";
import type { ServerMember } from "../members.ts";
import type { WorldContext } from "./phase.ts";

export interface World {
  member: ServerMember;
  /** NaN in an OnDemand group. */
  ordinal: number;
  /** It has a pod of an older spec, and nothing keeps the roll from it. */
  due: boolean;
}

export interface WorldRoll {
  turns: Map<World, WorldContext["turn"]>;
  wait?: Wait;
}

export function rollWorlds(
  { update }: ServerGroup["spec"],
  worlds: World[],
  staleSinceMs: number,
): WorldRoll {
  const noticeAtMs = ({ member }: World) => {
    const patienceMs = (update.maxStaleSeconds || Infinity) * 1000;
    const calledOffAtMs = Date.parse(member.server.status?.world?.stopCalledOffAt ?? "") || 0;
    return Math.max(
      staleSinceMs + patienceMs - STOP_NOTICE_MS,
      calledOffAtMs > staleSinceMs ? calledOffAtMs + patienceMs : 0,
    );
  };
  const due = worlds.filter((world) => world.due).toSorted((a, b) => b.ordinal - a.ordinal);
  // One that is not up has no players, and may be the broken one being fixed.
  const broken = due.filter(({ member }) =>
    ["Pending", "Starting", "Failed"].includes(member.phase),
  );
  const turns: WorldRoll["turns"] = new Map(
    broken.map((world) => [world, { noticeAtMs: Infinity }]),
  );

  const [next] = due;
  const away = worlds.find(
    (world) =>
      world !== next &&
      (["Pending", "Starting", "Draining", "Terminating"].includes(world.member.phase) ||
        (world.member.phase === "Failed" && world.ordinal > (next?.ordinal ?? -1))),
  );
  if (away)
    return {
      turns,
      wait: blocked("WaitingForReplacement", `waiting for ${away.member.name} to be Ready`),
    };
  if (!next || turns.has(next)) return { turns };
  turns.set(next, { noticeAtMs: noticeAtMs(next) });
  return { turns, wait: blocked("WaitingForPlayers", `waiting for ${next.member.name} to empty`) };
}
