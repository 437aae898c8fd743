// Labels, and the selectors that pick by them, in Kubernetes' shapes.
import * as z from "zod";

const PART = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";
const DOMAIN = "[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*";
const KEY = new RegExp(`^(${DOMAIN}/)?${PART}$`);
const HINT = "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";
const MAX_LABELS = 64;
const OWN_PREFIX = "usher.cloud/";

const LabelValue = z
  .string()
  .max(63)
  .regex(new RegExp(`^(${PART})?$`), `must be ${HINT}`);

export const Labels = z.record(z.string(), LabelValue).meta({ maxProperties: MAX_LABELS });

export const Selector = z.strictObject({
  matchLabels: Labels.optional().describe("Labels that it must have."),
  matchExpressions: z
    .array(
      z.strictObject({
        key: z.string().max(317),
        operator: z.enum(["In", "NotIn", "Exists", "DoesNotExist"]),
        values: z.array(LabelValue).max(MAX_LABELS).optional(),
      }),
    )
    .max(16)
    .optional()
    .describe("As in Kubernetes."),
});
export type Selector = z.infer<typeof Selector>;

export function matches(
  selector: Selector | undefined,
  labels: Record<string, string> = {},
): boolean {
  if (!selector) return true;
  const { matchLabels = {}, matchExpressions = [] } = selector;
  return (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
    matchExpressions.every(({ key, operator, values = [] }) => {
      const has = Object.hasOwn(labels, key);
      if (operator === "Exists" || operator === "DoesNotExist")
        return has === (operator === "Exists");
      return (has && values.includes(labels[key] ?? "")) === (operator === "In");
    })
  );
}

/** Why these cannot be put on a Server, if there is a reason. A CRD cannot check a map's keys. */
export function labelProblem(labels: Record<string, string> = {}): string | undefined {
  const keys = Object.keys(labels);
  if (keys.length > MAX_LABELS) return `labels must have at most ${MAX_LABELS} entries`;
  const own = keys.find((key) => key.startsWith(OWN_PREFIX));
  if (own) return `the label '${own}' is Usher's own`;
  const bad = keys.find((key) => key.length > 253 || !KEY.test(key));
  return bad === undefined
    ? undefined
    : `the label key '${bad.slice(0, 70)}' must be ${HINT}, after an optional domain and '/'`;
}
