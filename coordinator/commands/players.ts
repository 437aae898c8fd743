// The verbs that act on players. They need no operator, unless they add a guest or wake a world.
import { UsherError } from "../../model/errors.ts";
import { joined, phrase } from "../../model/text/phrase.ts";
import { plural } from "../../model/text/words.ts";
import { findPlayer, findTarget, type Whereabouts } from "../roster/lookup.ts";
import { worldToWaitFor } from "../routing/worlds.ts";
import { type Sending, withGuests } from "./guests.ts";
import type { Asked, Context, Done } from "./handler.ts";
import { wakeWorld } from "./wake.ts";

export async function send(action: Asked<"send">, context: Context): Promise<Done> {
  const { state, moves } = context.network();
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
        return { message: `${name} is on ${server}`, event: sent(`${name} to ${server}`) };
      }
      // An admin asks, so the wake policy has no say.
      await wakeWorld(world, undefined, context);
      moves.wish({ cause: "wake", uuid, target: world }, { renews: true });
      const message = `${name} waits for ${world}, and is moved there once it is Ready`;
      return { message, world, event: sent(`${name} to wait for ${world}`) };
    },
  );
}

export async function sendFrom(action: Asked<"sendFrom">, context: Context): Promise<Done> {
  const { state } = context.network();
  const { name } = action;
  const here: Whereabouts[] = state.roster.onServer(name);
  // A game server may not list the network, so a typo is offered only what that server knows.
  const ownNames = here.map(({ player }) => player.name);
  const groups = state.topology?.serverGroups.map((group) => group.name);
  const chosen = action.players?.map((player) => findPlayer(player, state, ownNames)) ?? here;
  const stranger = chosen.find((presence) => !here.includes(presence));
  if (stranger) throw new UsherError("Forbidden", `${stranger.player.name} is not on ${name}`);

  const target = action.target ? findTarget(action.target, state, groups) : "";
  const sending = { players: [...new Set(chosen)], target, underPolicy: true };
  return withGuests(sending, context, (turnedAway) => moveAll(name, sending, turnedAway, context));
}

async function moveAll(
  name: string,
  { players, target }: Sending,
  turnedAway: Map<string, UsherError>,
  context: Context,
): Promise<Done> {
  const { state, moves } = context.network();
  const uuids = [...new Set(players.map(({ player }) => player.uuid))];
  let moved = 0;
  const refusals = Array.from(turnedAway.values(), ({ text }) => text);
  const sendOne = async (uuid: string) => {
    try {
      const presence = state.roster.newest(uuid);
      // A portal or an NPC asks for its player, so the wake policy is theirs to pass.
      if (presence && worldToWaitFor(target, presence, state, context.clock.nowMs()))
        await wakeWorld(target, presence, context);
      else await moves.send(uuid, target, name);
      moved++;
    } catch (error) {
      if (!(error instanceof UsherError)) throw error;
      // Players quit as a round ends, and that must not fail the call that clears the server.
      const hasLeft = state.roster.newest(uuid)?.player.server !== name;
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
