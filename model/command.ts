import * as z from "zod";
import { Door } from "./resources/server.ts";

const Name = z.string().min(1).max(253);

/** A change that someone asks for, from a shell, from the game or over HTTP. */
export const Verb = z.discriminatedUnion("verb", [
  z.strictObject({ verb: z.literal("door"), name: Name, door: Door }),
  z.strictObject({ verb: z.literal("retire"), name: Name }),
  z.strictObject({ verb: z.literal("unretire"), name: Name }),
  z.strictObject({ verb: z.literal("pause"), name: Name }),
  z.strictObject({ verb: z.literal("resume"), name: Name }),
  z.strictObject({ verb: z.literal("rotateSecret") }),
]);
export type Verb = z.infer<typeof Verb>;

export const Command = z.object({ namespace: z.string(), actor: z.string(), action: Verb });
export type Command = z.infer<typeof Command>;
