import * as z from "zod";
import { StateDir } from "../local/state-dir.ts";
import type { Verb } from "../model/command.ts";
import { isErrorCode, UsherError } from "../model/errors.ts";
import { Applied } from "../model/manifest/documents.ts";
import type { Source } from "../model/manifest/parse.ts";
import type { Kind, Kinds } from "../model/resources/kinds.ts";
import { NetworkView, PlayerView, TransferView } from "../model/view.ts";

const TIMEOUT_MS = 30_000;

export interface TargetOptions {
  stateDir?: string;
}

/** Sends a GET, or a POST if there is a body, and resolves to the JSON of the answer. */
export type Call = (path: string, body?: object) => Promise<unknown>;

/** Where a network's resources are kept. */
export interface Resources {
  apply(sources: Source[]): Promise<Applied[]>;
  list<K extends Kind>(kind: K): Promise<Kinds[K][]>;
}

function items<Item extends z.ZodType>(item: Item, answer: unknown): z.output<Item>[] {
  return z.object({ items: z.array(item) }).parse(answer).items;
}

/** A running network, as the verbs see it. */
export class Connection {
  constructor(
    readonly resources: Resources,
    /** To the coordinator, below the network's own path. */
    private readonly call: Call,
  ) {}

  async view(): Promise<NetworkView> {
    return NetworkView.parse(await this.call(""));
  }

  async players(): Promise<PlayerView[]> {
    return items(PlayerView, await this.call("/players"));
  }

  async transfers(): Promise<TransferView[]> {
    return items(TransferView, await this.call("/transfers"));
  }

  async execute(verb: Verb): Promise<string> {
    return z.object({ message: z.string() }).parse(await this.call("/commands", verb)).message;
  }
}

export async function connect(options: TargetOptions): Promise<Connection> {
  const stateDir = new StateDir(options.stateDir);
  const endpoint = stateDir.endpoint();
  if (!endpoint)
    throw new UsherError(
      "NotRunning",
      `no network is running in ${stateDir.path}; start one with usher up`,
    );
  const { storeUrl, coordinatorUrl, namespace, token } = endpoint;
  const store = caller(storeUrl, token);
  const resources: Resources = {
    apply: async (sources) => items(Applied, await store("/apply", { sources })),
    list: async <K extends Kind>(kind: K) =>
      items(z.custom<Kinds[K]>(), await store(`/objects/${kind}`)),
  };
  return new Connection(resources, caller(`${coordinatorUrl}/v1/networks/${namespace}`, token));
}

function caller(baseUrl: string, token: string): Call {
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
    const { code, message } = z
      .object({ error: z.object({ code: z.string(), message: z.string() }) })
      .parse(answer).error;
    throw new UsherError(isErrorCode(code) ? code : "Internal", message);
  };
}
