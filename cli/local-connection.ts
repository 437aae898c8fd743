import * as z from "zod";
import type { Endpoint } from "../local/state-dir.ts";
import { UsherError } from "../model/errors.ts";
import { Deletion } from "../model/manifest/deletable.ts";
import { Applied } from "../model/manifest/documents.ts";
import { Preview } from "../model/preview.ts";
import type { Kind, Kinds } from "../model/resources/kinds.ts";
import type { Connection } from "./connection.ts";
import { coordinatorClient } from "./coordinator-client.ts";
import { type Ask, items, refusalIn } from "./json-api.ts";

const TIMEOUT_MS = 30_000;

/** To a running `usher up`. */
export function connectLocally({
  storeUrl,
  coordinatorUrl,
  namespace,
  token,
}: Endpoint): Connection {
  const store = caller(storeUrl, token);
  const connection: Connection = {
    ...coordinatorClient(caller(coordinatorUrl, token), namespace),
    apply: async (sources) => items(Applied, await store("/apply", { sources })),
    preview: async (sources) => Preview.parse(await store("/preview", { sources })),
    delete: async (reference) => Deletion.parse(await store("/delete", reference)),
    namespace,
    inNamespace(other) {
      if (other === namespace) return connection;
      throw new UsherError(
        "BadRequest",
        `the manifest is for namespace ${other}, and this machine runs ${namespace}`,
      );
    },
    list: async <K extends Kind>(kind: K) =>
      items(z.custom<Kinds[K]>(), await store(`/objects/${kind}`)),
  };
  return connection;
}

function caller(baseUrl: string, token: string): Ask {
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
    throw refusalIn(answer) ?? new UsherError("Internal", `usher up answered ${response.status}`);
  };
}
