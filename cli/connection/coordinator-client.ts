import * as z from "zod";
import { AllocationView } from "../../model/api/allocation.ts";
import type { AccountAccess } from "../../model/api/client-accounts.ts";
import { ExecResult } from "../../model/api/console.ts";
import { DisconnectsView } from "../../model/api/disconnects.ts";
import { NetworkView, PlayerView, TransferView } from "../../model/api/views.ts";
import { isErrorCode, UsherError } from "../../model/errors.ts";
import type { Connection } from "./connection.ts";

/** What the coordinator knows of one network, however it is reached. */
export function coordinatorClient(
  ask: Ask,
  namespace: string,
): Pick<
  Connection,
  "view" | "players" | "transfers" | "disconnects" | "execute" | "exec" | "allocate"
> {
  const network = `/v1/networks/${namespace}`;
  return {
    view: async () => NetworkView.parse(await ask(network)),
    players: async () => items(PlayerView, await ask(`${network}/players`)),
    transfers: async () => items(TransferView, await ask(`${network}/transfers`)),
    disconnects: async (limit) =>
      DisconnectsView.parse(
        await ask(`${network}/disconnects${limit === undefined ? "" : `?limit=${limit}`}`),
      ),
    execute: async (verb) =>
      z.object({ message: z.string() }).parse(await ask(`${network}/commands`, verb)).message,
    exec: async (target, command) =>
      items(ExecResult, await ask(`${network}/exec`, { target, command }, "exec")),
    allocate: async (request) =>
      AllocationView.parse(await ask("/v1/allocations", { ...request, namespace })),
  };
}

const Refusal = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** Sends a GET, or a POST if there is a body, and resolves to the JSON of the answer. */
export type Ask = (path: string, body?: object, access?: AccountAccess) => Promise<unknown>;

export function items<Item extends z.ZodType>(item: Item, answer: unknown): z.output<Item>[] {
  return z.object({ items: z.array(item) }).parse(answer).items;
}

/** Undefined if the answer is not one of Usher's own errors. */
export function refusalIn(answer: unknown): UsherError | undefined {
  const error = Refusal.safeParse(answer).data?.error;
  return error && new UsherError(isErrorCode(error.code) ? error.code : "Internal", error.message);
}
