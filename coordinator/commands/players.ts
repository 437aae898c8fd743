// The verbs that act on players. They need no operator, unless they add a guest or wake a world.
import { UsherError } from "../../model/errors.ts";
import { joined, phrase } from "../../model/text/phrase.ts";
import { plural } from "../../model/text/words.ts";
import { sleep } from "../../runtime/clock.ts";
import { playerQuit } from "../moves/refusals.ts";
import {
  findPlayer,
  findTarget,
  playersNamed,
  playersOn,
  type Whereabouts,
} from "../roster/lookup.ts";
import type { Presence } from "../roster/roster.ts";
import type { NetworkState } from "../roster/state.ts";
import { worldToWaitFor } from "../routing/worlds.ts";
import { type Sending, withGuests } from "./guests.ts";
import type { Asked, Context, Done } from "./handler.ts";
import { wakeWorld } from "./wake.ts";

const KICK = { lookMs: 20, longestMs: 15_000 };

export async function send(action: Asked<"send">, context: Context): Promise<Done> {
  const { state, moves } = context.network();
  const crowd = action.orEveryone ? crowdAt(action.player, state) : undefined;
  if (crowd) {
    const sending = {
      players: crowd,
      target: findTarget(action.target, state),
      underPolicy: false,
    };
    const done = await withGuests(sending, context, (turnedAway) =>
      moveAll(action.player, sending, turnedAway, context),
    );
    return { ...done, isOfMany: true };
  }
  const whereabouts = findPlayer(action.player, state);
  const { uuid, name } = whereabouts.player;
  const target = findTarget(action.target, state);
  const world = worldToWaitFor(target, whereabouts, state, context.clock.nowMs());
  return withGuests(
    { players: [whereabouts], target, underPolicy: false },
    context,
    async (refusals) => {
      const [refusal] = refusals.values();
      if (refusal) throw refusal;
      if (!world) {
        const server = await moves.send(uuid, target);
        const event = sent(`${name} to ${server}`);
        return { message: `${name} is on ${server}`, event, player: { uuid, name } };
      }
      await sendToWait(uuid, world, context);
      const message = `${name} waits for ${world}, and is moved there once it is Ready`;
      return {
        message,
        world,
        event: sent(`${name} to wait for ${world}`),
        player: { uuid, name },
      };
    },
  );
}

/** Everyone on a server or a group, unless that is also the name of a player who is online. */
export function crowdAt(name: string, state: NetworkState): Whereabouts[] | undefined {
  const servers = state.serversAt(name);
  if ((servers.length === 0 && !state.serverGroup(name)) || playersNamed(name, state).length > 0)
    return undefined;
  return servers.flatMap((server) => playersOn(server.name, state));
}

export async function sendFrom(action: Asked<"sendFrom">, context: Context): Promise<Done> {
  const { state } = context.network();
  const { name } = action;
  const here: Whereabouts[] = state.roster.onServer(name);
  // A game server may not list the network, so a typo is offered only what that server knows.
  const ownNames = here.map(({ player }) => player.name);
  const groups = state.topology?.serverGroups.map((group) => group.name);
  const chosen = action.players?.map((player) => findPlayer(player, state, ownNames)) ?? here;
  const ids = new Set(here.map(({ id }) => id));
  const stranger = chosen.find(({ id }) => id === undefined || !ids.has(id));
  if (stranger) throw new UsherError("Forbidden", `${stranger.player.name} is not on ${name}`);

  const target = action.target ? findTarget(action.target, state, groups) : "";
  const sending = {
    players: [...new Map(chosen.map((one) => [one.id, one])).values()],
    target,
    underPolicy: true,
  };
  return withGuests(sending, context, (turnedAway) => moveAll(name, sending, turnedAway, context));
}

async function moveAll(
  name: string,
  { players, target, underPolicy }: Sending,
  turnedAway: Map<string, UsherError>,
  context: Context,
): Promise<Done> {
  const { state, moves } = context.network();
  // They may have moved while they were made guests.
  const serverOf = ({ player }: Whereabouts) =>
    (state.roster.newest(player.uuid)?.player ?? player).server;
  const hosts = new Map(
    players.map((one) => [one.player.uuid, underPolicy ? name : serverOf(one)]),
  );
  const uuids = [...hosts.keys()];
  let moved = 0;
  const refusals = Array.from(turnedAway.values(), ({ text }) => text);
  const sendOne = async (uuid: string) => {
    try {
      const presence = state.roster.newest(uuid);
      const world = presence && worldToWaitFor(target, presence, state, context.clock.nowMs());
      if (underPolicy && presence && mayQueue(presence, target, state)) moves.ask(presence, target);
      else if (!world) await moves.send(uuid, target, hosts.get(uuid));
      // A portal or an NPC asks for its player, so the wake policy is theirs to pass.
      else if (underPolicy) await wakeWorld(target, presence, context);
      else await sendToWait(uuid, world, context);
      moved++;
    } catch (error) {
      if (!(error instanceof UsherError)) throw error;
      // Players quit as a round ends, and that must not fail the call that clears the server.
      const hasLeft = state.roster.newest(uuid)?.player.server !== hosts.get(uuid);
      if (error.code !== "NotMoved" || !hasLeft) refusals.push(error.text);
    }
  };
  await Promise.all(uuids.filter((uuid) => !turnedAway.has(uuid)).map(sendOne));
  if (refusals.length > 0) {
    const reasons = joined(refusals.slice(0, 10), "; ");
    throw new UsherError(
      "NotMoved",
      phrase("refused.some-stayed", "%s of %s moved: %s", moved, uuids.length, reasons),
    );
  }
  const event = sent(`${plural(moved, "player")} from ${name} to ${target || "a fallback"}`);
  return { message: event.text, event };
}

/** Whether a portal or an NPC has to put its player in a queue. A match's guests pass any. */
function mayQueue({ player }: Presence, target: string, state: NetworkState): boolean {
  const server = state.servers.get(target);
  const group = state.serverGroup(state.groupAt(target));
  const from = state.servers.get(player.server)?.group;
  if (!group || group.name === from || server?.allocation) return false;
  const { maxPlayers, waitingGroup } = state.topology?.access ?? {};
  return group.hasQueue === true || (maxPlayers !== undefined && from === waitingGroup);
}

/** An admin asks, so the wake policy has no say. */
async function sendToWait(uuid: string, world: string, context: Context): Promise<void> {
  await wakeWorld(world, undefined, context);
  context.network().moves.wish({ cause: "wake", uuid, target: world }, { renews: true });
}

/** Resolves once they are gone. One who is between two proxies is put out of the second. */
export async function kick(
  { player, reason = "" }: Asked<"kick">,
  context: Context,
): Promise<Done> {
  const { clock } = context;
  const { state } = context.network();
  const { uuid, name } = findPlayer(player, state).player;
  const untilMs = clock.monotonicMs() + KICK.longestMs;
  let ordered: Presence | undefined;
  for (; clock.monotonicMs() < untilMs; await sleep(clock, KICK.lookMs)) {
    const presence = state.roster.newest(uuid);
    const isThere =
      presence?.proxy === ordered?.proxy &&
      presence?.player.connection === ordered?.player.connection;
    if (state.ledger.isMoving(uuid) || (presence && isThere)) continue;
    if (!presence || (ordered && !presence.player.transferName)) {
      if (!ordered) throw new UsherError("NotFound", playerQuit(name));
      const text = `kicked ${name}${reason && `: ${reason}`}`;
      const event = { reason: "PlayerKicked", text };
      return { message: `${name} was kicked`, event, player: { uuid, name } };
    }
    const session = state.proxies.get(presence.proxy)?.heard;
    if (!session) continue;
    if (!session.hello?.takesCommands)
      throw new UsherError("NotSupported", `${presence.proxy} cannot kick until it restarts`);
    session.send({ kick: { connection: presence.player.connection, reason } });
    ordered = presence;
  }
  throw new UsherError("NoAnswer", `the proxy of ${name} has not confirmed the kick`);
}

export function alert({ message }: Asked<"alert">, context: Context): Done {
  const { proxies, roster } = context.network().state;
  let count = 0;
  for (const { name, heard } of proxies.values()) {
    if (!heard) continue;
    heard.send({ alert: { message } });
    for (const { player } of roster.onProxy(name).values()) if (player.uuid) count++;
  }
  const told = `told ${plural(count, "player")}`;
  return { message: told, event: { reason: "Alert", text: `${told}: ${message}` } };
}

function sent(what: string) {
  return { reason: "PlayerSent", text: `sent ${what}` };
}
