// A route is described once. The server and the OpenAPI document are both made from that.
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type * as z from "zod";
import type { Authenticate, Caller } from "../../model/caller.ts";
import type { ErrorCode } from "../../model/errors.ts";
import { checked } from "../../model/manifest/explain.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { Allowances } from "../allowances.ts";
import type { Coordinator } from "../coordinator.ts";
import { Guard } from "./auth.ts";

export interface RouteHost {
  coordinator: Coordinator;
  authenticate: Authenticate;
  clock: Clock;
}

export interface Description {
  /** Its name in a generated client. */
  id: string;
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** The guard checks a `:namespace`. A route that names its network otherwise calls `checkSees`. */
  path: string;
  summary: string;
  description?: string;
  callers: Caller["kind"][];
  params?: z.ZodObject;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  body?: z.ZodType;
  answer: z.ZodType;
  /** What a 202 means, for a route that has one. It carries the same answer. */
  accepted?: string;
  /** Beyond those that any route can give. */
  errors: ErrorCode[];
}

export interface Route extends Description {
  serve(app: FastifyInstance, host: RouteHost, allowances: Allowances): void;
}

interface Call<Kind, Params, Query, Headers, Body> extends RouteHost {
  caller: Extract<Caller, { kind: Kind }>;
  params: z.output<Params>;
  query: z.output<Query>;
  headers: z.output<Headers>;
  body: z.output<Body>;
  reply: FastifyReply;
}

export function route<
  Kind extends Caller["kind"],
  Params extends z.ZodObject,
  Query extends z.ZodObject,
  Headers extends z.ZodObject,
  Body extends z.ZodType,
  Answer extends z.ZodType,
>(
  description: Description & {
    callers: Kind[];
    params?: Params;
    query?: Query;
    headers?: Headers;
    body?: Body;
    answer: Answer;
  },
  handle: (
    call: Call<Kind, Params, Query, Headers, Body>,
  ) => z.output<Answer> | Promise<z.output<Answer>>,
): Route {
  return {
    ...description,
    serve(app, host, allowances) {
      const guard = new Guard<Kind>(description.callers, host.authenticate);
      const handler = async (request: FastifyRequest, reply: FastifyReply) =>
        allowances.spend(guard.callerOf(request), () =>
          handle({
            ...host,
            caller: guard.callerOf(request),
            params: read<Params>(description.params, request.params),
            query: read<Query>(description.query, request.query),
            headers: read<Headers>(description.headers, request.headers),
            body: read<Body>(description.body, request.body),
            reply,
          }),
        );
      const { method, path } = description;
      app.route({ method, url: path, onRequest: guard.admit, handler });
    },
  };
}

function read<Schema extends z.ZodType>(
  schema: Schema | undefined,
  input: unknown,
): z.output<Schema>;
function read(schema: z.ZodType | undefined, input: unknown): unknown {
  return schema && checked(schema, input);
}
