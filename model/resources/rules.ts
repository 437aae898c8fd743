import * as z from "zod";

/** A rule across fields. A cluster enforces `cel`, and everything else `holds`. */
export interface Rule<T> {
  /** The field to blame, as a dotted path from the object that carries the rule. */
  field: string;
  message: string;
  cel: string;
  holds: (value: T) => boolean;
}

/** A rule for an edit. Its `cel` has the stored value as `oldSelf`. */
export interface EditRule<T> extends CelRule {
  holds: (value: T, stored: T) => boolean;
}

export type CelRule = Omit<Rule<unknown>, "holds">;

export function withRules<Schema extends z.ZodType>(
  schema: Schema,
  rules: Rule<z.output<Schema>>[],
  editRules: CelRule[] = [],
): Schema {
  const celRules: CelRule[] = [...rules, ...editRules].map(({ field, message, cel }) => ({
    field,
    message,
    cel,
  }));
  return schema
    .superRefine((value, context) => {
      for (const { field, message, holds } of rules) {
        if (!holds(value)) context.addIssue({ code: "custom", path: field.split("."), message });
      }
    })
    .meta({ celRules });
}

export function exactlyOneOf<T>(...fields: [keyof T & string, ...(keyof T & string)[]]): Rule<T> {
  return {
    field: fields[0],
    message: `needs exactly one of ${fields.join(", ")}`,
    cel: `[${fields.map((field) => `has(self.${field})`).join(", ")}].exists_one(set, set)`,
    holds: (value) => fields.filter((field) => value[field] !== undefined).length === 1,
  };
}
