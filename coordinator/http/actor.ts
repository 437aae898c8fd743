// Whom an event names for what a client does.
import * as z from "zod";
import type { Client } from "../../model/caller.ts";
import { UsherError } from "../../model/errors.ts";

const USER_HEADER = "x-usher-user";
const LONGEST_USER = 253;

export const ActingFor = z.object({
  [USER_HEADER]: z
    .string()
    .optional()
    .describe("Whom the caller acts for, percent-encoded. The event names both."),
});

export function actorOf({ name }: Client, headers: z.infer<typeof ActingFor>): string {
  const user = headers[USER_HEADER];
  // Only the caller vouches for the user, so the event says which caller that was.
  return user ? `${decodeUser(user)} (as ${name})` : name;
}

function decodeUser(header: string): string {
  try {
    return decodeURIComponent(header).slice(0, LONGEST_USER);
  } catch {
    throw new UsherError("BadRequest", "the header X-Usher-User must be percent-encoded UTF-8");
  }
}
