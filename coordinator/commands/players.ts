// The verbs that act on players. They need no operator, because nothing of them is stored.
import type { PlayerVerb } from "../../model/command.ts";
import { UsherError } from "../../model/errors.ts";
import { joined, phrase } from "../../model/phrase.ts";
import { plural } from "../../model/words.ts";
import type { NetworkState } from "../state.ts";
import { admit, type GuestHost } from "./guests.ts";
import { findPlayer, type Whereabouts } from "./lookup.ts";
import type { Sends } from "./sends.ts";

export interface Done {
  confirmation: string;
  /** For the event: its reason, and what the actor did. */
  reason: string;
  deed: string;
}

export interface Means extends GuestHost {
  sends: Sends;
}

export async function actOnPlayers(
  action: Exclude<PlayerVerb, { verb: "wake" }>,
  means: Means,
): Promise<Done> {
  if (action.verb === "alert") return alert(action.message, means.state);
  if (action.verb === "sendFrom") return sendFrom(action, means);
  return send(findPlayer(action.player, means.state), action.target, means);
}

async function send(presence: Whereabouts, target: string, means: Means): Promise<Done> {
  const { player } = presence;
  const world = means.worlds.toWaitFor(target, presence);
  means.sends.check(target);
  const [refusal] = (await admit([presence], target, { underPolicy: false }, means)).values();
  if (refusal) throw refusal;
  if (world) {
    await means.worlds.wakeFor(player.uuid, world, means.actor);
    return {
      confirmation: `${player.name} waits for ${world}, and is moved there once it is Ready`,
      reason: "PlayerSent",
      deed: `sent ${player.name} to wait for ${world}`,
    };
  }
  const server = await means.sends.send(player.uuid, target);
  return {
    confirmation: `${player.name} is on ${server}`,
    reason: "PlayerSent",
    deed: `sent ${player.name} to ${server}`,
  };
}

async function sendFrom(
  { name, target = "", players }: Extract<PlayerVerb, { verb: "sendFrom" }>,
  means: Means,
): Promise<Done> {
  const { state, sends, worlds, actor } = means;
  const here: Whereabouts[] = [...state.roster.atServer(name)].filter(
    ({ player }) => player.server === name,
  );
  const chosen = players?.map((player) => findPlayer(player, state)) ?? here;
  const stranger = chosen.find((presence) => !here.includes(presence));
  if (stranger) throw new UsherError("Forbidden", `${stranger.player.name} is not on ${name}`);

  const uuids = [...new Set(chosen.map(({ player }) => player.uuid))];
  sends.check(target);
  const turnedAway = await admit([...new Set(chosen)], target, { underPolicy: true }, means);
  let moved = 0;
  const refusals = Array.from(turnedAway.values(), ({ text }) => text);
  const sendOne = async (uuid: string) => {
    try {
      const presence = state.roster.newest(uuid);
      // A portal or an NPC asks for its player, so the wake policy is theirs to pass.
      if (presence && worlds.toWaitFor(target, presence))
        await worlds.wake(target, actor, presence);
      else await sends.send(uuid, target, name);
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
  const deed = `sent ${plural(moved, "player")} from ${name} to ${target || "a fallback"}`;
  return { confirmation: deed, reason: "PlayerSent", deed };
}

function alert(message: string, { proxies, roster }: NetworkState): Done {
  let told = 0;
  for (const { name, heard } of proxies.values()) {
    if (!heard) continue;
    heard.send({ alert: { message } });
    for (const { player } of roster.onProxy(name).values()) if (player.uuid) told++;
  }
  const deed = `told ${plural(told, "player")}`;
  return { confirmation: deed, reason: "Alert", deed: `${deed}: ${message}` };
}
