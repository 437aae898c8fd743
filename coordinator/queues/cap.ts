// How many more players the network takes.
import { isNewcomer, type Presence } from "../roster/roster.ts";
import type { NetworkState } from "../roster/state.ts";

/** Whether a player is one whom `access.maxPlayers` does not count. */
export function isUncounted(uuid: string, state: NetworkState): boolean {
  const waitingGroup = state.topology?.access?.waitingGroup;
  const isWaiting = (server: string) =>
    waitingGroup !== undefined && state.servers.get(server)?.group === waitingGroup;
  const presence = state.roster.newest(uuid);
  if ([...state.ledger.ofPlayer(uuid)].some(({ server }) => isWaiting(server))) return true;
  if (!presence) return !state.ledger.isMoving(uuid);
  const { server, connectingTo } = presence.player;
  return isWaiting(server) || isWaiting(connectingTo) || isAtGate(presence, state);
}

/** `called` are the UUIDs of those who have been given a turn, and may still be on their way in. */
export function roomIn(state: NetworkState, called: Set<string>, nowMs: number): number {
  const { maxPlayers, waitingGroup } = state.topology?.access ?? {};
  if (maxPlayers === undefined) return Infinity;
  let counted = state.playerCount();
  for (const { name } of waitingGroup ? state.serversAt(waitingGroup) : [])
    counted -= state.seats.of(name, nowMs).taken;
  for (const presence of state.roster.newcomers()) if (isAtGate(presence, state)) counted--;
  for (const uuid of called) if (isUncounted(uuid, state)) counted++;
  return maxPlayers - counted;
}

function isAtGate(presence: Presence, { roster, ledger }: NetworkState): boolean {
  const { player } = presence;
  return isNewcomer(player) && roster.isNewest(presence) && !ledger.isMoving(player.uuid);
}
