// Which world a player is to wait for, and whether waiting is of any use.
import { UsherError } from "../../model/errors.ts";
import { phrase } from "../../model/text/phrase.ts";
import type { ServerTopology } from "../../model/link/topology.ts";
import { notFound } from "../../model/text/words.ts";
import type { Whereabouts } from "../roster/lookup.ts";
import type { NetworkState } from "../roster/state.ts";
import { isGuestOf, mayJoin, verdictFor } from "./verdict.ts";

/** The world that has to come up before the player can be sent to this server or group. */
export function worldToWaitFor(
  target: string,
  { player }: Whereabouts,
  state: NetworkState,
  nowMs: number,
): string | undefined {
  const worlds = state.serversAt(target).filter(({ world }) => world);
  if (worlds.length === 0 || worlds.some(({ name }) => name === player.server)) return undefined;
  if (mayJoin(verdictFor(player.uuid, worlds, state, nowMs))) return undefined;
  const world = findWorld(target, player.uuid, state);
  return verdictFor(player.uuid, [world], state, nowMs) === "asleep" ? world.name : undefined;
}

/** Of a group: a world that is on its way up, else one that rests, else any. */
export function findWorld(
  target: string,
  uuid: string | undefined,
  { servers, topology }: NetworkState,
): ServerTopology {
  const named = servers.get(target);
  if (named) return named;
  const groups = (topology?.serverGroups ?? []).flatMap(({ name, hasWorlds }) =>
    hasWorlds ? name : [],
  );
  const worlds = [...servers.values()].filter(({ world }) => world && !world.ends);
  if (!groups.includes(target))
    throw notFound("world", target, [...groups, ...worlds.map(({ name }) => name)]);
  const rank = ({ phase, world }: ServerTopology) =>
    phase === "Ready" ? 3 : world?.maintenance || phase === "Failed" ? 2 : Number(world?.rests);
  const [best] = worlds
    .filter((world) => world.group === target && (!world.allocation || isGuestOf(world, uuid)))
    .toSorted((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, "en", { numeric: true }));
  if (best) return best;
  throw new UsherError("NotFound", phrase("wake.none", "%s has no world for you", target));
}

export function staysDown(server: ServerTopology | undefined): boolean {
  return server?.world?.rests === true || server?.world?.ends === true;
}

/** Undefined while the world is up, or on its way. */
export function whyNotStarting(
  name: string,
  server: ServerTopology | undefined,
): UsherError | undefined {
  if (server?.failure)
    return new UsherError(
      "StartFailed",
      phrase("wake.failed-because", "%s failed to start: %s", name, server.failure),
    );
  if (server?.world?.maintenance)
    return new UsherError(
      "UnderMaintenance",
      phrase("wake.maintenance", "%s is under maintenance; try again later", name),
    );
  return !server?.world || staysDown(server)
    ? new UsherError(
        "WrongPhase",
        phrase("wake.stopped", "%s was stopped before it was Ready", name),
      )
    : undefined;
}
