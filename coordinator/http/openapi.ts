// Describes the routes that name an operation as an OpenAPI 3.1 document.
import swagger from "@fastify/swagger";
import type { FastifyInstance } from "fastify";
import * as z from "zod";
import { AllocationView } from "../../model/api/allocation.ts";
import { Verb } from "../../model/api/verbs.ts";
import {
  NetworkView,
  PlayerView,
  ProxyView,
  ServerView,
  TransferView,
} from "../../model/api/views.ts";
import { Wait } from "../../model/api/wait.ts";
import { TOKEN_HEADER } from "./auth.ts";
import { type answer, Confirmation, Refusal } from "./routes.ts";

/** Any other body or answer is named after its route. */
const SHARED = {
  Allocation: AllocationView,
  Command: Verb,
  Confirmation,
  Network: NetworkView,
  Player: PlayerView,
  Proxy: ProxyView,
  Refusal,
  Server: ServerView,
  Transfer: TransferView,
  Wait,
};

const SECURITY_SCHEMES = {
  bearer: {
    type: "http",
    scheme: "bearer",
    description: "A client's token from `usher token`, or a pod's from the file $USHER_TOKEN_FILE.",
  },
  header: {
    type: "apiKey",
    in: "header",
    name: TOKEN_HEADER,
    description: "The same token, through a proxy that strips Authorization.",
  },
} as const;

const uri = (id: string) => `#/components/schemas/${id}`;

export async function documentRoutes(app: FastifyInstance): Promise<void> {
  const named = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(SHARED)) named.add(schema, { id });
  const refer = (schema: z.ZodType, id: string) => {
    if (!named.has(schema)) named.add(schema, { id });
    return { $ref: uri(named.get(schema)?.id ?? id) };
  };
  // As input, an answer's schema allows the fields that a later version adds.
  const inline = (schema: unknown) =>
    schema instanceof z.ZodType ? z.toJSONSchema(schema, { io: "input" }) : undefined;

  await app.register(swagger, {
    hideUntagged: true,
    openapi: {
      openapi: "3.1.0",
      info: {
        title: "Usher",
        version: "1",
        description:
          "The coordinator's API. Each route is tagged with the callers that may use it.",
      },
      components: { securitySchemes: SECURITY_SCHEMES },
      security: Object.keys(SECURITY_SCHEMES).map((name) => ({ [name]: [] })),
    },
    transform({ schema, url, route }) {
      const { operationId, params, querystring, headers, body, response = {} } = { ...schema };
      const name = operationId?.replace(/^./, (first) => first.toUpperCase());
      const responses = Object.entries(response as Record<string, ReturnType<typeof answer>>).map(
        ([status, { description, content }]) => [
          status,
          {
            description,
            content: {
              "application/json": {
                schema: refer(content["application/json"].schema, `${name}Answer`),
              },
            },
          },
        ],
      );
      const described = {
        ...schema,
        tags: name ? route.config?.callers : undefined,
        params: inline(params),
        querystring: inline(querystring),
        headers: inline(headers),
        body: body instanceof z.ZodType ? refer(body, `${name}Body`) : undefined,
        response: Object.fromEntries(responses) as object,
      };
      return { url, schema: described };
    },
    transformObject(document) {
      const { schemas } = z.toJSONSchema(named, { io: "input", uri });
      for (const schema of Object.values(schemas)) {
        delete schema.$id;
        delete schema.$schema;
      }
      const components = { securitySchemes: SECURITY_SCHEMES, schemas: schemas as {} };
      return { ...("openapiObject" in document && document.openapiObject), components };
    },
  });
}
