// Turns a zod schema into the subset of OpenAPI that a CRD may hold.
import * as z from "zod";
import type { CelRule } from "../../model/resources/rules.ts";

interface Constraints {
  description?: string;
  default?: unknown;
  enum?: string[];
  format?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  maxProperties?: number;
  required?: string[];
}

/** What zod writes, as far as Usher's schemas lead it. */
interface JsonSchema extends Constraints {
  type?: string;
  anyOf?: JsonSchema[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | false;
  celRules?: CelRule[];
  immutable?: boolean;
}

export interface Validation {
  rule: string;
  message: string;
  fieldPath?: string;
}

export interface StructuralSchema extends Constraints {
  type?: string;
  items?: StructuralSchema;
  properties?: Record<string, StructuralSchema>;
  additionalProperties?: StructuralSchema;
  "x-kubernetes-int-or-string"?: true;
  "x-kubernetes-preserve-unknown-fields"?: true;
  "x-kubernetes-validations"?: Validation[];
}

const INT32_MAX = 2 ** 31 - 1;

export function structuralSchema(schema: z.ZodType): StructuralSchema {
  return convert(z.toJSONSchema(schema, { io: "input" }) as JsonSchema);
}

function convert(schema: JsonSchema): StructuralSchema {
  const validations = validationsOf(schema);
  return {
    description: schema.description,
    ...shapeOf(schema),
    default: schema.default,
    "x-kubernetes-validations": validations.length > 0 ? validations : undefined,
  };
}

function validationsOf({ celRules = [], immutable }: JsonSchema): Validation[] {
  return [
    ...celRules.map(({ cel, message, field }) => ({ rule: cel, message, fieldPath: `.${field}` })),
    ...(immutable ? [{ rule: "self == oldSelf", message: "cannot be changed" }] : []),
  ];
}

function shapeOf(schema: JsonSchema): StructuralSchema {
  const { type, format, pattern, minLength, maxLength, minItems, maxItems, items } = schema;
  switch (type) {
    case "boolean":
      return { type };
    case "integer":
      return {
        type,
        format: schema.maximum === Number.MAX_SAFE_INTEGER ? "int64" : "int32",
        ...boundsOf(schema),
      };
    case "string":
      if (format === "date-time") return { type, format };
      return { type, enum: schema.enum, pattern, minLength, maxLength };
    case "array":
      return { type, minItems, maxItems, items: items && convert(items) };
    case "object":
      return { type, maxProperties: schema.maxProperties, ...membersOf(schema) };
    default:
      return intOrString(schema);
  }
}

/** Without the bounds that the format implies. */
function boundsOf({ minimum = -Infinity, maximum = Infinity }: JsonSchema): Constraints {
  return {
    minimum: minimum > -INT32_MAX ? minimum : undefined,
    maximum: maximum < INT32_MAX ? maximum : undefined,
  };
}

function membersOf({ properties, required, additionalProperties }: JsonSchema): StructuralSchema {
  if (!properties) return { additionalProperties: convert(additionalProperties || {}) };
  const members = Object.entries(properties).map(
    ([name, member]) => [name, convert(member)] as const,
  );
  return {
    required,
    properties: members.length > 0 ? Object.fromEntries(members) : undefined,
    "x-kubernetes-preserve-unknown-fields": additionalProperties ? true : undefined,
  };
}

/** The only union that a CRD can express. */
function intOrString(schema: JsonSchema): StructuralSchema {
  const [integer, string, ...others] = schema.anyOf ?? [];
  if (integer?.type !== "integer" || string?.type !== "string" || others.length > 0)
    throw new Error(`a CRD cannot express ${JSON.stringify(schema)}`);
  return { "x-kubernetes-int-or-string": true, ...boundsOf(integer), pattern: string.pattern };
}
