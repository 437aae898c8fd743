// Finds players and servers for the people and programs that name them.
import { Client, type Player, type PlayerQuery } from "../../agent-protocol/messages.ts";
import type { PlayerView } from "../../model/api/views.ts";
import { notFound } from "../../model/text/words.ts";
import type { NetworkState } from "./state.ts";

const MOST_PLAYERS = 10_000;

/** In the middle of a transfer: the proxy that they left, and the server that they are bound for. */
export interface Whereabouts {
  readonly proxy: string;
  readonly player: Pick<Player, "uuid" | "name" | "server">;
}

/** By UUID, or by name in any letter case. A player who is between two proxies is online too. */
export function findPlayer(
  nameOrUuid: string,
  state: NetworkState,
  suggested?: string[],
): Whereabouts {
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
  const names = suggested ?? Array.from(roster.players(), ({ player }) => player.name);
  throw notFound("online player", nameOrUuid, names);
}

/** The server or the group of that name, or the group that has it as an alias. */
export function findTarget(
  name: string,
  { servers, topology }: NetworkState,
  suggested?: string[],
): string {
  const groups = topology?.serverGroups ?? [];
  const wanted = name.toLowerCase();
  const isAlias = (alias: string) => alias.toLowerCase() === wanted && !servers.has(wanted);
  const target = groups.find(({ aliases }) => aliases?.some(isAlias))?.name ?? name;
  const known = [...groups.map((group) => group.name), ...servers.keys()];
  if (known.includes(target)) return target;
  throw notFound("server or group", target, suggested ?? known);
}

export function whyNotTransferable({ client, attempted }: Player): PlayerView["untransferable"] {
  if (client === Client.CLIENT_BEDROCK) return "Bedrock";
  if (client !== Client.CLIENT_TRANSFERABLE) return "TooOld";
  return attempted ? "AlreadyTried" : undefined;
}

export function listPlayers(state: NetworkState): PlayerView[] {
  const present = Array.from(state.roster.players(), ({ proxy, player }) => ({
    name: player.name,
    uuid: player.uuid,
    proxy,
    server: player.server || null,
    untransferable: whyNotTransferable(player),
  }));
  const moving = state
    .inTransit()
    .map(({ name, uuid, from, server }) => ({ name, uuid, proxy: from, server }));
  return [...present, ...moving];
}

/** With those who are on their way to it from another proxy. */
export function namesOn(server: string, { roster, ledger }: NetworkState): string[] {
  const present = roster
    .onServer(server)
    .flatMap((one) => (roster.newest(one.player.uuid) === one ? one.player.name : []));
  const moving = [...ledger.headingTo(server)].filter(({ uuid }) => !roster.newest(uuid));
  return [...present, ...moving.map(({ name }) => name)];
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
  return listPlayers(state)
    .filter((player) => player.name.toLowerCase().startsWith(start) && (!on || isThere(player)))
    .sort((a, b) => a.name.localeCompare(b.name))
    .slice(0, Math.min(limit || MOST_PLAYERS, MOST_PLAYERS));
}
