import type { Line } from "../../agent-protocol/messages.ts";
import { inEnglish, type Text } from "../../agent/texts.ts";

/** A line of the coordinator's, with the lines within it put into English. */
export function flattened({ key, fallback, args }: Line): Text {
  if (!key) return { key: "", fallback: "%s", args: [fallback ?? ""] };
  return {
    key,
    fallback: fallback ?? "",
    args: (args ?? []).map((arg) => inEnglish(flattened(arg))),
  };
}
