// What the files of routes share.
import { Readable } from "node:stream";
import type { FastifyReply } from "fastify";
import type { FastifyPluginCallbackZod } from "fastify-type-provider-zod";
import * as z from "zod";
import type { Authenticate } from "../../model/api/caller.ts";
import { ERROR_STATUS, type ErrorCode } from "../../model/errors.ts";
import type { Runtime } from "../../runtime/index.ts";
import type { Coordinator } from "../coordinator.ts";

export interface RouteHost extends Runtime {
  coordinator: Coordinator;
  authenticate: Authenticate;
}

export type Routes = (app: Parameters<FastifyPluginCallbackZod>[0], host: RouteHost) => void;

export const NETWORK = "/v1/networks/:namespace";
export const InNetwork = z.object({ namespace: z.string().describe("The network's namespace.") });

export const Confirmation = z.object({
  message: z.string().describe("What was done, in a sentence for people."),
});

export const Refusal = z.object({
  error: z.object({
    code: z.string().describe("For programs. Later versions may add codes."),
    message: z.string().describe("For people. It names the cause."),
    requestId: z.string().describe("The coordinator logs an Internal error under this."),
  }),
});
export type Refusal = z.infer<typeof Refusal>;

const COMMON_ERRORS: ErrorCode[] = [
  "BadRequest",
  "Unauthenticated",
  "Forbidden",
  "TooManyRequests",
  "Internal",
  "CannotAuthenticate",
];

/** Of a route that reads a network. */
export const READ_ERRORS: ErrorCode[] = ["NotFound", "OperatorAway"];
/** Of a route that stores a change. */
export const STORE_ERRORS: ErrorCode[] = [...READ_ERRORS, "ClusterRefused"];
/** Of a route that may wake a world. */
export const WAKE_ERRORS: ErrorCode[] = [
  ...STORE_ERRORS,
  "AllocationEnded",
  "UnderMaintenance",
  "WakeCooldown",
  "AtCapacity",
  "StartFailed",
  "NotRunning",
];

export function listOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item) });
}

/** Answers as `listOf` describes, a batch at a time, so that a long list never holds the thread. */
export function streamList(reply: FastifyReply, batches: AsyncIterable<unknown[]>): FastifyReply {
  async function* json() {
    let separator = "";
    yield '{"items":[';
    for await (const batch of batches) {
      if (batch.length === 0) continue;
      yield separator + JSON.stringify(batch).slice(1, -1);
      separator = ",";
    }
    yield "]}";
  }
  return reply.type("application/json; charset=utf-8").send(Readable.from(json()));
}

export function answer<Schema extends z.ZodType>(description: string, schema: Schema) {
  return { description, content: { "application/json": { schema } } };
}

/** A route's `response`. The errors are those beyond what any route can give. */
export function answers<Schema extends z.ZodType>(
  schema: Schema,
  errors: ErrorCode[] = READ_ERRORS,
) {
  const codes = [...COMMON_ERRORS, ...errors];
  const refusals = codes.map((code) => {
    const alike = codes.filter((other) => ERROR_STATUS[other] === ERROR_STATUS[code]);
    return [ERROR_STATUS[code], answer(alike.join(" or "), Refusal)];
  });
  return { ...(Object.fromEntries(refusals) as object), 200: answer("OK", schema) };
}
