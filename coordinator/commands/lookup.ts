// Finds players for the people and programs that name them.
import type { Player, PlayerQuery } from "../../agent-protocol/messages.ts";
import type { PlayerView } from "../../model/view.ts";
import { notFound } from "../../model/words.ts";
import type { NetworkState } from "../state.ts";

const MOST_PLAYERS = 10_000;

/** In the middle of a transfer: the proxy that they left, and the server that they are bound for. */
export interface Whereabouts {
  readonly proxy: string;
  readonly player: Pick<Player, "uuid" | "name" | "server">;
}

/** By UUID, or by name in any letter case. A player who is between two proxies is online too. */
export function findPlayer(nameOrUuid: string, state: NetworkState): Whereabouts {
  const { roster } = state;
  const wanted = nameOrUuid.toLowerCase();
  const byUuid = roster.newest(wanted);
  if (byUuid) return byUuid;
  const moving = state
    .inTransit()
    .filter(({ uuid, name }) => uuid === wanted || name.toLowerCase() === wanted)
    .map(({ from, uuid, name, server }) => ({ proxy: from, player: { uuid, name, server } }));
  const named: Whereabouts[] = [...roster.named(wanted), ...moving];
  // Where names prove nothing, two players can differ only in case.
  const found = named.findLast(({ player }) => player.name === nameOrUuid) ?? named.at(-1);
  if (found) return found;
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
