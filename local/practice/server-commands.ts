// What a player can have a practice server do, so that a test can play a game server's plugin.
import type { Connection } from "../../minecraft/connection.ts";
import type { ForwardedPlayer } from "../../minecraft/forwarding.ts";
import { hasTransfers, type Packet } from "../../minecraft/packets.ts";

const USAGE = "Try /whoami, /kick [reason], /cookie <key> or /cookie <key> <value>.";
const COOKIE_KEY = /^[a-z0-9_.-]+:[a-z0-9_./-]+$/;

export function answerCommand(client: Connection, player: ForwardedPlayer, line: string): void {
  const [verb, ...words] = line.split(" ");
  if (verb === "whoami")
    say(client, `You are ${player.name} (${player.uuid}) at ${player.address}`);
  else if (verb === "kick") client.kick({ text: words.join(" ") || "Kicked by an operator" });
  else if (verb === "cookie") storeOrRequestCookie(client, words);
  else say(client, USAGE);
}

export function echoCookie(client: Connection, { key, value }: Packet<"cookieResponse">): void {
  say(client, `Cookie ${key} is ${value ? `'${value.toString()}'` : "not set"}`);
}

function storeOrRequestCookie(client: Connection, [key = "", value]: string[]): void {
  if (!COOKIE_KEY.test(key)) return say(client, USAGE);
  if (!hasTransfers(client.protocol)) return say(client, "Your client is too old for cookies.");
  if (value === undefined) return client.send({ type: "cookieRequest", key });
  client.send({ type: "storeCookie", key, value: Buffer.from(value) });
}

function say(client: Connection, text: string): void {
  client.send({ type: "systemChat", text: { text }, actionBar: false });
}
