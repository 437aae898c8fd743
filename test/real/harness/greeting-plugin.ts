import { stringify } from "yaml";
import type { Witness } from "../../../local/practice/witness.ts";
import { zipOf } from "../../support/zip.ts";

const PREFIX = "[Welcome] ";

/** The jar of a game server's plugin, which greets each player who joins. */
export function greetingPlugin(greeting: string): Buffer {
  return zipOf({ "plugin.yml": stringify({ name: "Welcome", version: "1", greeting }) });
}

export function greetingsOf({ chat }: Witness): string[] {
  return chat.flatMap(({ text }) => (text.startsWith(PREFIX) ? text.slice(PREFIX.length) : []));
}
