/** A pod speaks only for itself, and only inside its own network. */
export interface PodIdentity {
  namespace: string;
  name: string;
  podUid: string;
}

/** Who a token belongs to. Each kind has only its own routes. */
export type Caller =
  | ({ kind: "proxy" } & PodIdentity)
  | ({ kind: "server" } & PodIdentity)
  | { kind: "operator" }
  | { kind: "client"; name: string };

/** Resolves to undefined for a token that is not good, and rejects if it cannot tell. */
export type Authenticate = (token: string, remoteAddress?: string) => Promise<Caller | undefined>;
