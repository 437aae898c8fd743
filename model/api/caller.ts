import { UsherError } from "../errors.ts";

/** A pod speaks only for itself, and only inside its own network. */
export interface PodIdentity {
  namespace: string;
  name: string;
  podUid: string;
}

/** Each includes those before it. To manage is to apply manifests, which can run any code. */
const PERMISSIONS = ["read", "write", "manage"] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** Of a token that an admin can hand out. */
export type Access = Exclude<Permission, "manage">;

/** An admin, or a tool of theirs. */
export interface Client {
  name: string;
  access: Permission;
  /** Set: it sees only the network in this namespace. */
  namespace?: string;
}

/** Who a token belongs to. Each kind has only its own routes. */
export type Caller =
  | ({ kind: "proxy" } & PodIdentity)
  | ({ kind: "server" } & PodIdentity)
  | { kind: "operator" }
  | ({ kind: "client" } & Client);

/** Who asks for a change. Only the caller vouches for the user whom it acts for. */
export type Actor = Exclude<Caller, { kind: "operator" }> & { user?: string };

export function describeActor({ kind, name, user }: Actor): string {
  return user ? `${user} (${kind === "proxy" ? "on" : "as"} ${name})` : name;
}

/** A pod may write, but its routes and its session lead to only some of the verbs. */
export function checkPermission(caller: Caller, needed: Permission): void {
  const held = "access" in caller ? caller.access : "write";
  if (PERMISSIONS.indexOf(held) >= PERMISSIONS.indexOf(needed)) return;
  throw new UsherError(
    "Forbidden",
    needed === "write"
      ? "the token is read-only, so nothing was changed"
      : "only the user who runs usher up may do that; on Kubernetes, ask the API server",
  );
}

export function sees({ namespace: own }: Client, namespace: string): boolean {
  return own === undefined || own === namespace;
}

/** Resolves to undefined for a token that is not good, and rejects if it cannot tell. */
export type Authenticate = (token: string, remoteAddress?: string) => Promise<Caller | undefined>;
