import type { FastifyRequest } from "fastify";
import * as z from "zod";
import { type Authenticate, type Caller, type Client, sees } from "../../model/caller.ts";
import { UsherError } from "../../model/errors.ts";

/** For a way in that strips Authorization, as the Kubernetes API server's proxy does. */
export const TOKEN_HEADER = "X-Usher-Token";

const InNetwork = z.object({ namespace: z.string() });

/** Admits some kinds of caller to a route. `admit` is its onRequest hook. */
export class Guard<Kind extends Caller["kind"]> {
  private readonly admitted = new WeakMap<FastifyRequest, Extract<Caller, { kind: Kind }>>();
  private readonly kinds: Caller["kind"][];

  constructor(
    kinds: Kind | Kind[],
    private readonly authenticate: Authenticate,
  ) {
    this.kinds = [kinds].flat();
  }

  readonly admit = async (request: FastifyRequest): Promise<void> => {
    const token = tokenOf(request);
    if (!token)
      throw new UsherError("Unauthenticated", "send a token as 'Authorization: Bearer …'");
    const caller = await this.authenticate(token, request.ip);
    if (!caller) throw new UsherError("Unauthenticated", "the token is not valid");
    if (!this.fits(caller))
      throw new UsherError("Forbidden", `a ${caller.kind}'s token cannot use this route`);
    if ("access" in caller) checkRights(caller, request);
    this.admitted.set(request, caller);
  };

  callerOf(request: FastifyRequest): Extract<Caller, { kind: Kind }> {
    const caller = this.admitted.get(request);
    if (!caller) throw new Error(`${request.url} has no guard`);
    return caller;
  }

  private fits(caller: Caller): caller is Extract<Caller, { kind: Kind }> {
    return this.kinds.includes(caller.kind);
  }
}

/** Usher's own header comes first: beside it, Authorization may be meant for a proxy on the way. */
export function tokenOf({ headers }: FastifyRequest): string | undefined {
  const own = headers[TOKEN_HEADER.toLowerCase()];
  if (own && typeof own === "string") return own;
  return /^Bearer (\S+)$/i.exec(headers.authorization ?? "")?.[1];
}

/** Goes by the method and the path alone, so that no new route can forget to ask. */
function checkRights(client: Client, { method, params }: FastifyRequest): void {
  const namespace = InNetwork.safeParse(params).data?.namespace;
  if (namespace !== undefined) checkSees(client, namespace);
  if (client.access !== "write" && method !== "GET" && method !== "HEAD")
    throw new UsherError("Forbidden", "the token is read-only, so nothing was changed");
}

export function checkSees(client: Client, namespace: string): void {
  if (!sees(client, namespace))
    throw new UsherError("Forbidden", `the token is only for namespace '${client.namespace}'`);
}
