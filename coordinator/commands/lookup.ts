// Finds players for the people and programs that name them.
import type { PlayerQuery } from "../../agent-protocol/messages.ts";
import type { PlayerView } from "../../model/view.ts";
import { notFound } from "../../model/words.ts";
import type { Presence } from "../roster/roster.ts";
import type { NetworkState } from "../state.ts";

const MOST_PLAYERS = 10_000;

/** By UUID, or by name in any letter case. */
export function findPlayer(nameOrUuid: string, { roster }: NetworkState): Presence {
  const wanted = nameOrUuid.toLowerCase();
  const byUuid = roster.newest(wanted);
  if (byUuid) return byUuid;
  const named = roster.named(wanted);
  // Where names prove nothing, two players can differ only in case.
  const presence = named.findLast(({ player }) => player.name === nameOrUuid) ?? named.at(-1);
  if (presence) return presence;
  const names = Array.from(roster.players(), ({ player }) => player.name);
  throw notFound("online player", nameOrUuid, names);
}

export function queryPlayers(
  { prefix, on, limit }: PlayerQuery,
  state: NetworkState,
): PlayerView[] {
  const isThere = ({ proxy, server }: PlayerView) =>
    [
      proxy,
      server,
      state.proxies.get(proxy)?.topology?.group,
      state.servers.get(server ?? "")?.group,
    ].includes(on);
  const start = prefix.toLowerCase();
  return state
    .players()
    .filter((player) => player.name.toLowerCase().startsWith(start) && (!on || isThere(player)))
    .sort((a, b) => a.name.localeCompare(b.name))
    .slice(0, Math.min(limit || MOST_PLAYERS, MOST_PLAYERS));
}
