// Counts each caller's requests, so that a loop in one script or plugin takes nothing from the rest.
import type { FastifyInstance, FastifyRequest } from "fastify";
import { UsherError } from "../../model/errors.ts";
import { REQUESTS } from "../../model/limits.ts";

/** For requests that were admitted. Each limiter counts by itself. */
export class Limiter {
  private readonly rate;
  private readonly open = new Map<string, number>();

  constructor(
    app: FastifyInstance,
    private readonly asker: keyof typeof REQUESTS,
  ) {
    const max = REQUESTS[asker].perSecond;
    this.rate = app.createRateLimit({ max, timeWindow: 1_000, keyGenerator: keyOf });
  }

  async count(request: FastifyRequest): Promise<void> {
    const verdict = await this.rate(request);
    if (!verdict.isAllowed && verdict.isExceeded)
      throw this.refuse(`has made ${verdict.max} requests within a second`);
  }

  /** The request keeps its place until `work` ends, even if its caller hangs up. */
  async hold<T>(request: FastifyRequest, work: () => T | Promise<T>): Promise<T> {
    const { open } = this;
    const key = keyOf(request);
    const held = open.get(key) ?? 0;
    if (held === REQUESTS[this.asker].atOnce)
      throw this.refuse(`has ${held} requests open already`);
    open.set(key, held + 1);
    try {
      return await work();
    } finally {
      open.set(key, (open.get(key) ?? 1) - 1);
      if (open.get(key) === 0) open.delete(key);
    }
  }

  async run<T>(request: FastifyRequest, work: () => T | Promise<T>): Promise<T> {
    await this.count(request);
    return this.hold(request, work);
  }

  private refuse(reason: string): UsherError {
    return new UsherError("TooManyRequests", `this ${this.asker} ${reason}`);
  }
}

function keyOf({ caller }: FastifyRequest): string {
  if (caller?.kind === "client") return `${caller.namespace} ${caller.access} ${caller.name}`;
  return caller && "podUid" in caller ? caller.podUid : "";
}
