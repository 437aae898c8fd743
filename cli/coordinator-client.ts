import * as z from "zod";
import { AllocationView } from "../model/allocation.ts";
import { NetworkView, PlayerView, TransferView } from "../model/view.ts";
import type { Connection } from "./connection.ts";
import { type Ask, items } from "./json-api.ts";

/** What the coordinator knows of one network, however it is reached. */
export function coordinatorClient(
  ask: Ask,
  namespace: string,
): Pick<Connection, "view" | "players" | "transfers" | "execute" | "allocate"> {
  const network = `/v1/networks/${namespace}`;
  return {
    view: async () => NetworkView.parse(await ask(network)),
    players: async () => items(PlayerView, await ask(`${network}/players`)),
    transfers: async () => items(TransferView, await ask(`${network}/transfers`)),
    execute: async (verb) =>
      z.object({ message: z.string() }).parse(await ask(`${network}/commands`, verb)).message,
    allocate: async (request) =>
      AllocationView.parse(await ask("/v1/allocations", { ...request, namespace })),
  };
}
