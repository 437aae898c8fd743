// Writes routes as an OpenAPI 3.1 document, whose schemas are plain JSON Schema.
import * as z from "zod";
import { AllocationView } from "../../model/allocation.ts";
import { Verb } from "../../model/command.ts";
import { ERROR_STATUS, type ErrorCode } from "../../model/errors.ts";
import { NetworkView, PlayerView, ProxyView, ServerView, TransferView } from "../../model/view.ts";
import { Wait } from "../../model/wait.ts";
import { Confirmation, Refusal } from "./answers.ts";
import { TOKEN_HEADER } from "./auth.ts";
import type { Description } from "./route.ts";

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

const COMMON_ERRORS: ErrorCode[] = [
  "BadRequest",
  "Unauthenticated",
  "Forbidden",
  "TooManyRequests",
  "Internal",
  "CannotAuthenticate",
];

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
};

export function describeApi(routes: Description[]): object {
  const schemas = new Schemas();
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replaceAll(/:(\w+)/g, "{$1}");
    (paths[path] ??= {})[route.method.toLowerCase()] = operation(route, schemas);
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "Usher",
      version: "1",
      description: "The coordinator's API. Each route is tagged with the callers that may use it.",
    },
    security: Object.keys(SECURITY_SCHEMES).map((name) => ({ [name]: [] })),
    paths,
    components: { securitySchemes: SECURITY_SCHEMES, schemas: schemas.components() },
  };
}

function operation(route: Description, schemas: Schemas): object {
  const { id, summary, description, callers, body, accepted } = route;
  const name = id.replace(/^./, (first) => first.toUpperCase());
  const answer = schemas.content(route.answer, `${name}Answer`);
  const codes = [...COMMON_ERRORS, ...route.errors];
  const errors = codes.map((code) => {
    const alike = codes.filter((other) => ERROR_STATUS[other] === ERROR_STATUS[code]);
    const content = schemas.content(Refusal, "Refusal");
    return [ERROR_STATUS[code], { description: alike.join(" or "), content }] as const;
  });
  return {
    operationId: id,
    tags: callers,
    summary,
    description,
    parameters: [
      ...parameters("path", route.params),
      ...parameters("query", route.query),
      ...parameters("header", route.headers),
    ],
    requestBody: body && { required: true, content: schemas.content(body, `${name}Body`) },
    responses: {
      200: { description: "OK", content: answer },
      202: accepted && { description: accepted, content: answer },
      ...Object.fromEntries(errors),
    },
  };
}

function parameters(
  place: "path" | "query" | "header",
  fields: z.ZodObject = z.object(),
): object[] {
  const { properties = {}, required = [] } = z.toJSONSchema(fields, { io: "input" });
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

class Schemas {
  private readonly named = z.registry<{ id: string }>();

  constructor() {
    for (const [id, schema] of Object.entries(SHARED)) this.named.add(schema, { id });
  }

  content(schema: z.ZodType, nameIfNew: string): object {
    const id = this.named.get(schema)?.id ?? nameIfNew;
    if (!this.named.has(schema)) this.named.add(schema, { id });
    return { "application/json": { schema: { $ref: referenceTo(id) } } };
  }

  components(): object {
    // As input, an answer's schema allows the fields that a later version adds.
    const { schemas } = z.toJSONSchema(this.named, { io: "input", uri: referenceTo });
    for (const schema of Object.values(schemas)) {
      delete schema.$id;
      delete schema.$schema;
    }
    return schemas;
  }
}

function referenceTo(id: string): string {
  return `#/components/schemas/${id}`;
}
