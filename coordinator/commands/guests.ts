// Whoever is sent to an allocated server becomes its guest, unless the send is bound to be refused.
import { UsherError } from "../../model/errors.ts";
import type { ServerTopology } from "../../model/topology.ts";
import type { NetworkState } from "../state.ts";
import type { Worlds } from "../worlds/worlds.ts";
import type { Whereabouts } from "./lookup.ts";
import { targetClosed, targetFull } from "./not-moved.ts";

export interface GuestHost {
  state: NetworkState;
  worlds: Worlds;
  actor: string;
  nowMs: number;
  /** Stores that these players may join an allocated server. */
  invite(server: string, uuids: string[]): Promise<unknown>;
}

/**
 * Resolves to the refusals, by UUID. A guest stays one and is sent there unasked, so the seats and
 * the gates of a wake come first.
 */
export async function admit(
  players: Whereabouts[],
  target: string,
  { underPolicy }: { underPolicy: boolean },
  host: GuestHost,
): Promise<Map<string, UsherError>> {
  const { state, worlds, actor, nowMs } = host;
  const refusals = new Map<string, UsherError>();
  const server = state.servers.get(target);
  if (!server?.allocation) return refusals;
  const guests = new Set(server.allocation.guests);
  const returning = players.filter(
    ({ player }) => guests.has(player.uuid) && player.server !== target,
  );
  const seats = state.freeSeats(target, nowMs) - returning.length;
  const admitted: string[] = [];
  for (const presence of players) {
    const { uuid } = presence.player;
    if (guests.has(uuid)) continue;
    try {
      // One that has no status yet has not said how many seats it has.
      if (server.slots > 0 && admitted.length >= seats)
        throw new UsherError("NotMoved", targetFull(target));
      if (worlds.toWaitFor(target, presence))
        await worlds.rouse(target, actor, underPolicy ? presence : undefined);
      else checkRunning(server);
      admitted.push(uuid);
    } catch (error) {
      if (!(error instanceof UsherError)) throw error;
      refusals.set(uuid, error);
    }
  }
  if (admitted.length > 0) await host.invite(target, admitted);
  return refusals;
}

function checkRunning({ name, phase }: ServerTopology): void {
  if (phase !== "Ready" && phase !== "Retiring")
    throw new UsherError("NotMoved", targetClosed(name));
}
