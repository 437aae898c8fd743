import * as z from "zod";
import type { Endpoint } from "../local/state-dir.ts";
import { isErrorCode, UsherError } from "../model/errors.ts";
import { Applied } from "../model/manifest/documents.ts";
import type { Kind, Kinds } from "../model/resources/kinds.ts";
import { NetworkView, PlayerView, TransferView } from "../model/view.ts";
import type { Connection } from "./connection.ts";

const TIMEOUT_MS = 30_000;

const Refusal = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** To a running `usher up`. */
export function connectLocally({
  storeUrl,
  coordinatorUrl,
  namespace,
  token,
}: Endpoint): Connection {
  const store = caller(storeUrl, token);
  const network = caller(`${coordinatorUrl}/v1/networks/${namespace}`, token);
  return {
    apply: async (sources) => items(Applied, await store("/apply", { sources })),
    list: async <K extends Kind>(kind: K) =>
      items(z.custom<Kinds[K]>(), await store(`/objects/${kind}`)),
    view: async () => NetworkView.parse(await network("")),
    players: async () => items(PlayerView, await network("/players")),
    transfers: async () => items(TransferView, await network("/transfers")),
    execute: async (verb) =>
      z.object({ message: z.string() }).parse(await network("/commands", verb)).message,
  };
}

function items<Item extends z.ZodType>(item: Item, answer: unknown): z.output<Item>[] {
  return z.object({ items: z.array(item) }).parse(answer).items;
}

/** Sends a GET, or a POST if there is a body, and resolves to the JSON of the answer. */
function caller(baseUrl: string, token: string): (path: string, body?: object) => Promise<unknown> {
  return async (path, body) => {
    const response = await fetch(baseUrl + path, {
      method: body ? "POST" : "GET",
      headers: {
        authorization: `Bearer ${token}`,
        ...(body && { "content-type": "application/json" }),
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => {
      throw new UsherError("NotRunning", `usher up does not answer at ${new URL(baseUrl).host}`);
    });
    const answer: unknown = await response.json();
    if (response.ok) return answer;
    const { code, message } = Refusal.parse(answer).error;
    throw new UsherError(isErrorCode(code) ? code : "Internal", message);
  };
}
