// What players do and wait for, as they themselves see it.
import type { Message, Witness } from "../../local/practice/witness.ts";

type Player = Witness & { command(line: string): void };

/** Resolves once the player has followed a transfer to a server. */
export function landed<T extends Witness>(player: T): Promise<T> {
  return player.until(({ transfers }) => transfers.some(({ landedAtMs }) => landedAtMs));
}

/** Resolves once each player has followed that many transfers to a server. */
export async function allLanded(players: Witness[], times = 1): Promise<void> {
  const hasLanded = ({ transfers }: Witness) => transfers[times - 1]?.landedAtMs;
  await Promise.all(players.map((player) => player.until(hasLanded)));
}

/** Resolves to the reason, once the player has been put out. */
export async function disconnected(player: Witness): Promise<Message> {
  await player.until(({ disconnect }) => disconnect);
  return player.disconnect!;
}

/** Types `/server`, and resolves once the player is on the next server. */
export async function switchTo(player: Player, target: string): Promise<void> {
  const joinsBefore = player.joined.length;
  player.command(`/server ${target}`);
  await player.until(({ joined }) => joined.length > joinsBefore);
}

/** Types a command, and resolves to the next line of chat. */
export async function ask(player: Player, command: string): Promise<Message> {
  const linesBefore = player.chat.length;
  player.command(command);
  await player.until(({ chat }) => chat.length > linesBefore);
  return player.chat[linesBefore];
}

export function warningsOf({ chat }: Witness): Message[] {
  return chat.filter(({ key }) => key === "usher.transfer.warning");
}
