// Turns zod's issues into lines that say what is allowed.
import * as z from "zod";
import { UsherError } from "../errors.ts";
import { MAX_PROBLEMS } from "../limits.ts";
import { didYouMean, nearest } from "../text/words.ts";

export type Path = PropertyKey[];

export interface Complaint {
  path: Path;
  message: string;
}

/** Of a label or an annotation in Kubernetes, with its prefix. */
const LONGEST_KEY = 317;

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping",
  record: "a mapping",
};

export function check<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): { value: z.output<Schema> } | { complaints: Complaint[] } {
  const result = schema.safeParse(input, { error: explain });
  if (result.success) return { value: result.data };
  return { complaints: result.error.issues.flatMap(toComplaints).slice(0, MAX_PROBLEMS) };
}

/** For a request: throws a BadRequest that names each field at fault. */
export function checked<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const result = check(schema, input);
  if ("value" in result) return result.value;
  const lines = result.complaints.map(
    ({ path, message }) => `${formatPath(path) || "the body"} ${message}`,
  );
  throw new UsherError("BadRequest", lines.join("; "));
}

export function formatPath(path: Path): string {
  return path
    .map((step) =>
      typeof step === "number" ? `[${step}]` : `.${clipped(String(step), LONGEST_KEY)}`,
    )
    .join("")
    .replace(/^\./, "");
}

// zod reports all of an object's unknown keys in one issue, so its message carries the known ones.
function toComplaints(issue: z.core.$ZodIssue): Complaint[] {
  if (issue.code !== "unrecognized_keys") return [{ path: issue.path, message: issue.message }];
  return issue.keys.slice(0, MAX_PROBLEMS).map((key) => {
    const [near] = nearest(key, issue.message.split(", "));
    const hint = near ? `did you mean ${near}?` : `the fields here are ${issue.message}`;
    return { path: [...issue.path, key], message: `is not a field; ${hint}` };
  });
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return explainType(issue.expected, issue.input);
    case "invalid_value":
      return mustBeOneOf(issue.values, issue.input);
    case "invalid_union":
      return explainKind(issue);
    case "too_small":
      if (issue.origin === "number")
        return `must be at least ${issue.minimum}, not ${show(issue.input)}`;
      return "must not be empty";
    case "too_big":
      if (issue.origin === "string") return `must be at most ${issue.maximum} characters long`;
      if (issue.origin === "array") return `must have at most ${issue.maximum} entries`;
      return `must be at most ${issue.maximum}, not ${show(issue.input)}`;
    case "unrecognized_keys":
      return issue.inst instanceof z.ZodObject
        ? Object.keys(issue.inst.shape).join(", ")
        : undefined;
    default:
      return undefined;
  }
}

function explainType(expected: string, input: unknown): string {
  const wanted = TYPE_NAMES[expected] ?? expected;
  if (input === undefined) return `is required, and must be ${wanted}`;
  const needsQuotes = expected === "string" && typeof input !== "object";
  return `must be ${wanted}, not ${show(input)}${needsQuotes ? "; put it in quotes" : ""}`;
}

function explainKind(issue: z.core.$ZodRawIssue): string | undefined {
  if (!(issue.inst instanceof z.ZodDiscriminatedUnion)) return undefined;
  const { discriminator } = issue.inst.def;
  const allowed = issue.inst._zod.propValues[discriminator] ?? [];
  const input = z.record(z.string(), z.unknown()).parse(issue.input);
  // With no kind there are no fields to check against, so a misspelt one would go unnamed.
  const [typo] = discriminator in input ? [] : nearest(discriminator, Object.keys(input));
  if (typo) return `is required; ${typo} is not a field; did you mean ${discriminator}?`;
  return mustBeOneOf([...allowed], input[discriminator]);
}

function mustBeOneOf(values: readonly unknown[], input: unknown): string {
  const allowed = `${values.length > 1 ? "one of " : ""}${values.join(", ")}`;
  if (input === undefined) return `is required, and must be ${allowed}`;
  const hint =
    typeof input === "string" && values.length > 1 ? didYouMean(input, values.map(String)) : "";
  return `must be ${allowed}, not ${show(input)}${hint}`;
}

function show(input: unknown): string {
  if (input === null) return "empty";
  if (typeof input === "object") return Array.isArray(input) ? "a list" : "a mapping";
  const text = typeof input === "number" ? String(input) : JSON.stringify(input);
  return clipped(text, 60);
}

function clipped(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}
