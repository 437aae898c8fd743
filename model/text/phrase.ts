// Sentences that may end up in a player's chat, where the client can translate them.
import * as z from "zod";

export interface Phrase {
  key: string;
  /** In English. Each argument fills one `%s`. */
  fallback: string;
  /** A string is a name or a number, and is never read as a format. */
  args: (Phrase | string)[];
}

export const Phrase: z.ZodType<Phrase> = z.object({
  key: z.string(),
  fallback: z.string(),
  get args() {
    return z.array(z.union([z.string(), Phrase]));
  },
});

export function phrase(
  key: string,
  fallback: string,
  ...args: (Phrase | string | number)[]
): Phrase {
  return {
    key: `usher.${key}`,
    fallback,
    args: args.map((arg) => (typeof arg === "number" ? String(arg) : arg)),
  };
}

export function joined(parts: (Phrase | string)[], separator: string): Phrase {
  return phrase("joined", parts.map(() => "%s").join(separator), ...parts);
}

export function inEnglish(text: Phrase | string): string {
  if (typeof text === "string") return text;
  let next = 0;
  return text.fallback.replaceAll("%s", () => inEnglish(text.args[next++] ?? ""));
}
