// Finds players and servers for the people and programs that name them.
import { Client, type Player, type PlayerQuery } from "../../agent-protocol/messages.ts";
import type { PlayerView } from "../../model/api/views.ts";
import { notFound } from "../../model/text/words.ts";
import type { Clock } from "../../runtime/clock.ts";
import { slices } from "../../runtime/slices.ts";
import { SeenTexts } from "../packed/row-index.ts";
import type { Standing } from "./connections.ts";
import type { Transfer } from "./ledger.ts";
import type { Presence } from "./roster.ts";
import type { NetworkState } from "./state.ts";

const MOST_PLAYERS = 10_000;
/** A mistyped name is held against each. */
const MOST_SUGGESTED = 5_000;

/** In the middle of a transfer: the proxy that they left, and the server that they are bound for. */
export interface Whereabouts {
  /** Of their Presence, if they have one. */
  readonly id?: number;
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
  const named = playersNamed(wanted, state);
  // Where names prove nothing, two players can differ only in case.
  const found = named.findLast(({ player }) => player.name === nameOrUuid) ?? named.at(-1);
  if (found) return found;
  throw notFound("online player", nameOrUuid, suggested ?? someNames(roster.players()));
}

/** By name in lower case. A player who is between two proxies is found by UUID too. */
export function playersNamed(wanted: string, state: NetworkState): Whereabouts[] {
  const moving = state
    .inTransit()
    .filter(({ uuid, name }) => uuid === wanted || name.toLowerCase() === wanted);
  return [...state.roster.named(wanted), ...moving.map(whereaboutsIn)];
}

function whereaboutsIn({ from, uuid, name, server }: Transfer): Whereabouts {
  return { proxy: from, player: { uuid, name, server } };
}

function someNames(presences: Iterable<Presence>): string[] {
  const names: string[] = [];
  for (const { player } of presences) if (names.push(player.name) === MOST_SUGGESTED) break;
  return names;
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

export function whyNotTransferable({ client, attempted }: Standing): PlayerView["untransferable"] {
  if (client === Client.CLIENT_BEDROCK) return "Bedrock";
  if (client !== Client.CLIENT_TRANSFERABLE) return "TooOld";
  return attempted ? "AlreadyTried" : undefined;
}

/**
 * Each player once, a proxy's at a time, so that agents are answered in between. Whoever is online
 * throughout is among them, even if they change proxy meanwhile.
 */
export async function* walkPlayers(
  state: NetworkState,
  clock: Clock,
  isWanted: (player: PlayerView) => boolean = () => true,
): AsyncGenerator<PlayerView[]> {
  const { roster, proxies } = state;
  const arrivals = roster.watchArrivals();
  const seen = new SeenTexts();
  const isNew = ({ uuid }: PlayerView) => seen.add(uuid);
  /** A login may yet be accepted, and an older connection outlast the newer. */
  const passedOver: Presence[] = [];
  const among = (presences: Iterable<Presence>) => {
    const players: PlayerView[] = [];
    for (const presence of presences)
      if (roster.isNewest(presence)) players.push(viewOf(presence));
      else passedOver.push(presence);
    return players;
  };
  const rest = slices(clock);
  for (const proxy of Array.from(proxies.keys())) {
    yield among(roster.onProxy(proxy).values()).filter(isWanted).filter(isNew);
    await rest();
  }
  const late = [...passedOver.flatMap((one) => roster.again(one) ?? []), ...arrivals()];
  yield [...among(late), ...movingPlayers(state)].filter(isWanted).filter(isNew);
}

export function listPlayers(state: NetworkState): PlayerView[] {
  return [...Array.from(state.roster.players(), viewOf), ...movingPlayers(state)];
}

function viewOf({ proxy, player }: Presence): PlayerView {
  const { name, uuid, server } = player;
  return { name, uuid, proxy, server: server || null, untransferable: whyNotTransferable(player) };
}

function movingPlayers(state: NetworkState): PlayerView[] {
  return state
    .inTransit()
    .map(({ name, uuid, from, server }) => ({ name, uuid, proxy: from, server }));
}

/** With those who are on their way to it from another proxy. */
export function playersOn(server: string, { roster, ledger }: NetworkState): Whereabouts[] {
  const present = roster.onServer(server).filter((one) => roster.isNewest(one));
  const moving = [...ledger.headingTo(server)].filter(({ uuid }) => !roster.newest(uuid));
  return [...present, ...moving.map(whereaboutsIn)];
}

export function namesOn(server: string, state: NetworkState): string[] {
  return playersOn(server, state).map(({ player }) => player.name);
}

/** By name. */
export async function queryPlayers(
  { prefix, on, limit }: PlayerQuery,
  state: NetworkState,
  clock: Clock,
): Promise<PlayerView[]> {
  const { proxies, servers } = state;
  const most = Math.min(limit || MOST_PLAYERS, MOST_PLAYERS);
  const start = prefix.toLowerCase();
  let found: PlayerView[] = [];
  let lastKept: string | undefined;
  const isThere = ({ proxy, server }: PlayerView) =>
    [proxy, server, proxies.get(proxy)?.topology?.group, servers.get(server ?? "")?.group].includes(
      on,
    );
  const fits = (player: PlayerView) =>
    player.name.toLowerCase().startsWith(start) &&
    (!on || isThere(player)) &&
    (lastKept === undefined || player.name.localeCompare(lastKept) <= 0);
  const first = () => found.sort((a, b) => a.name.localeCompare(b.name)).slice(0, most);

  for await (const players of walkPlayers(state, clock, fits)) {
    found = found.concat(players);
    if (found.length < 2 * most) continue;
    found = first();
    lastKept = found.at(-1)?.name;
  }
  return first();
}
