// A command for the consoles of servers and proxies, and what each answers.
import * as z from "zod";
import { MAX_COMMAND_BYTES } from "../limits.ts";
import { notFound } from "../text/words.ts";

export const CommandLine = z
  .string()
  .trim()
  .regex(/^\P{Cc}*$/u, "must be one line, with no control characters")
  .regex(/[^/]/, "must not be empty")
  .refine(
    (line) => new TextEncoder().encode(line).length <= MAX_COMMAND_BYTES,
    `must be at most ${MAX_COMMAND_BYTES} bytes`,
  )
  .describe("As typed at the console. A leading slash is left out.");

export const ExecResult = z.object({
  name: z.string().describe("A server or a proxy."),
  reply: z.string().optional().describe("As plain text. Absent if there is an error."),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
});
export type ExecResult = z.infer<typeof ExecResult>;

/** How to reach one server's RCON. It is never stored, logged or shown. */
export const RconAccess = z.object({ host: z.string(), port: z.int(), password: z.string() });
export type RconAccess = z.infer<typeof RconAccess>;

interface Member {
  name: string;
  group: string;
  phase: string;
}

/** The server or proxy of that name, or else those of that group which have not ended. */
export function membersNamed<M extends Member>(
  target: string,
  members: M[],
  groups: { name: string; aliases?: string[] | undefined }[],
): M[] {
  const one = members.find(({ name }) => name === target);
  if (one) return [one];
  const isAlias = (alias: string) => alias.toLowerCase() === target.toLowerCase();
  const found = groups.find(({ name, aliases }) => name === target || aliases?.some(isAlias));
  if (!found) {
    const names = [...groups, ...members].map(({ name }) => name);
    throw notFound("group, server or proxy", target, names);
  }
  return members.filter(
    ({ group, phase }) => group === found.name && phase !== "Failed" && phase !== "Terminating",
  );
}
