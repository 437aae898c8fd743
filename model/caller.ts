/** A pod speaks only for itself, and only inside its own network. */
export interface PodIdentity {
  namespace: string;
  name: string;
  podUid: string;
}

export type Access = "read" | "write";

/** An admin, or a tool of theirs. */
export interface Client {
  name: string;
  access: Access;
  /** Set: it sees only the network in this namespace. */
  namespace?: string;
}

/** Who a token belongs to. Each kind has only its own routes. */
export type Caller =
  | ({ kind: "proxy" } & PodIdentity)
  | ({ kind: "server" } & PodIdentity)
  | { kind: "operator" }
  | ({ kind: "client" } & Client);

export function sees({ namespace: own }: Client, namespace: string): boolean {
  return own === undefined || own === namespace;
}

/** Resolves to undefined for a token that is not good, and rejects if it cannot tell. */
export type Authenticate = (token: string, remoteAddress?: string) => Promise<Caller | undefined>;
