// The shapes that several routes answer with.
import * as z from "zod";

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

export function listOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item) });
}
