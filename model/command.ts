import * as z from "zod";
import { MAX_GUESTS } from "./resources/allocation.ts";
import { Door } from "./resources/server.ts";

const Name = z.string().min(1).max(253);
const Player = Name.describe("A player's name, in any letter case, or their UUID.");
const Target = Name.describe("A server or a group.");

/** A change to a resource, which the operator stores. */
export const StoredVerb = z.discriminatedUnion("verb", [
  z.strictObject({ verb: z.literal("door"), name: Name, door: Door }),
  z.strictObject({ verb: z.literal("retire"), name: Name }),
  z.strictObject({ verb: z.literal("unretire"), name: Name }),
  z.strictObject({
    verb: z.literal("end"),
    name: Name,
    allocation: Name.optional().describe("Set: only if the server still holds this allocation."),
  }),
  z.strictObject({ verb: z.literal("release"), name: Name }),
  z.strictObject({
    verb: z.literal("invite"),
    name: Name,
    guests: z.array(z.guid()).min(1).max(MAX_GUESTS),
  }),
  z.strictObject({ verb: z.literal("stop"), name: Name }),
  z.strictObject({ verb: z.literal("restart"), name: Name }),
  z.strictObject({ verb: z.literal("pause"), name: Name }),
  z.strictObject({ verb: z.literal("resume"), name: Name }),
  z.strictObject({ verb: z.literal("rotateSecret") }),
]);
export type StoredVerb = z.infer<typeof StoredVerb>;

/** Something that concerns players, which the coordinator carries out. */
export const PlayerVerb = z.discriminatedUnion("verb", [
  z.strictObject({ verb: z.literal("send"), player: Player, target: Target }),
  z.strictObject({
    verb: z.literal("sendFrom"),
    name: Name.describe("The server that the players are on."),
    target: Target.optional().describe("A server or a group. Unset: each player's next fallback."),
    players: z.array(Player).min(1).max(1_000).optional().describe("Unset: all of them."),
  }),
  z.strictObject({
    verb: z.literal("wake"),
    name: Name.describe("A server with storage, or its group."),
    player: Player.optional().describe("Wakes it as this player, who is then moved there."),
    wait: z
      .boolean()
      .optional()
      .describe("False: answer once the wake is stored, and not once it is Ready."),
  }),
  z.strictObject({ verb: z.literal("alert"), message: z.string().trim().min(1).max(1_000) }),
]);
export type PlayerVerb = z.infer<typeof PlayerVerb>;

/** A change that someone asks for, from a shell, from the game or over HTTP. */
export const Verb = z.discriminatedUnion("verb", [...StoredVerb.options, ...PlayerVerb.options]);
export type Verb = z.infer<typeof Verb>;

export function isPlayerVerb(action: Verb): action is PlayerVerb {
  return PlayerVerb.options.some(({ shape }) => shape.verb.value === action.verb);
}

export interface Command<Action extends Verb = Verb> {
  namespace: string;
  /** Who asked, as the event names them. */
  actor: string;
  action: Action;
}

/** With the half of a wake that is stored. Only the coordinator can vouch for its player. */
export const OperatorVerb = z.discriminatedUnion("verb", [
  ...StoredVerb.options,
  z.strictObject({
    verb: z.literal("rouse"),
    name: Name,
    player: z.strictObject({ uuid: z.string(), verified: z.boolean() }).optional(),
  }),
]);
export type OperatorVerb = z.infer<typeof OperatorVerb>;

export const StoredCommand = z.object({
  namespace: z.string(),
  actor: z.string(),
  action: OperatorVerb,
});
export type StoredCommand = z.infer<typeof StoredCommand>;
