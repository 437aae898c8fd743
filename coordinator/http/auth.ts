import type { FastifyRequest } from "fastify";
import type { Authenticate, Caller } from "../../model/caller.ts";
import { UsherError } from "../../model/errors.ts";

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
    const [, token] = /^Bearer (\S+)$/i.exec(request.headers.authorization ?? "") ?? [];
    if (!token)
      throw new UsherError("Unauthenticated", "send a token as 'Authorization: Bearer …'");
    const caller = await this.authenticate(token, request.ip);
    if (!caller) throw new UsherError("Unauthenticated", "the token is not valid");
    if (!this.fits(caller))
      throw new UsherError("Forbidden", `a ${caller.kind}'s token cannot use this route`);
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
