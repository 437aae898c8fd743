import * as z from "zod";
import { isErrorCode, UsherError } from "../model/errors.ts";

const Refusal = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** Sends a GET, or a POST if there is a body, and resolves to the JSON of the answer. */
export type Ask = (path: string, body?: object) => Promise<unknown>;

export function items<Item extends z.ZodType>(item: Item, answer: unknown): z.output<Item>[] {
  return z.object({ items: z.array(item) }).parse(answer).items;
}

/** Undefined if the answer is not one of Usher's own errors. */
export function refusalIn(answer: unknown): UsherError | undefined {
  const error = Refusal.safeParse(answer).data?.error;
  return error && new UsherError(isErrorCode(error.code) ? error.code : "Internal", error.message);
}
