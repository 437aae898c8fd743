// Splits the difference between two versions of an object into edits that can be undone one by one.
import { describeDocument } from "../../model/manifest/documents.ts";
import { isMapping, type Mapping, sameJson } from "../../model/merge.ts";
import type { FieldChange } from "../../model/api/preview.ts";
import type { Stored } from "../../model/resources/meta.ts";

/** A key of a mapping, or the item of a list that has a value under a key. */
type Step = string | { key: string; value: string };

export interface Edit {
  object: Stored;
  path: Step[];
  from: unknown;
  to: unknown;
}

const ITEM_KEYS = ["name", "path", "mountPath", "url"];
/** To set one of these at all is the change, whatever it holds. */
const SWITCHES = new Set<Step | undefined>(["transfer", "scaling"]);
/** Overlays and files hold passwords as often as Secrets do. */
const CONTENTS = new Set<Step | undefined>(["data", "binaryData"]);

export function editsBetween(before: Stored | undefined, after: Stored): Edit[] {
  const walk = (from: unknown, to: unknown, path: Step[]): Edit[] => {
    if (sameJson(from, to)) return [];
    const inner = stepsInto(from, to, path).flatMap((step) =>
      walk(childOf(from, step), childOf(to, step), [...path, step]),
    );
    if (inner.length > 0) return inner;
    return isEmpty(from) && isEmpty(to) ? [] : [{ object: after, path, from, to }];
  };
  return walk(before ? editable(before) : { metadata: { annotations: {} } }, editable(after), []);
}

export function withValue(value: unknown, [step, ...rest]: Step[], wanted: unknown): unknown {
  if (step === undefined) return wanted;
  const before = childOf(value, step);
  const after = withValue(before, rest, wanted);
  if (typeof step === "string") return { ...(isMapping(value) && value), [step]: after };
  const items = itemsOf(value);
  const replaced = before
    ? items.map((item) => (item === before ? after : item))
    : [...items, after];
  return replaced.filter((item) => item !== undefined);
}

export function describeEdit({ object, path, from, to }: Edit): FieldChange {
  const isContent = CONTENTS.has(path[0]);
  const field = (isContent || path[0] === "spec" ? path.slice(1) : path)
    .map((step) => (typeof step === "string" ? `.${step}` : `[${step.value}]`))
    .join("")
    .slice(1);
  const last = path.at(-1);
  return {
    resource: describeDocument(object),
    field,
    change: from === undefined ? "added" : to === undefined ? "removed" : "changed",
    ...(!isContent && { from: withoutKey(from, last), to: withoutKey(to, last) }),
  };
}

function editable(object: Stored): Mapping {
  const { labels, annotations = {} } = object.metadata;
  // kubectl keeps a copy of the whole document there, a Secret's values included.
  const own = Object.entries(annotations).filter(
    ([key]) => !key.startsWith("kubectl.kubernetes.io/"),
  );
  const metadata = { labels, annotations: Object.fromEntries(own) };
  return { ...object, apiVersion: undefined, kind: undefined, status: undefined, metadata };
}

function stepsInto(from: unknown, to: unknown, path: Step[]): Step[] {
  const sides = [from, to].filter((side) => side !== undefined);
  const last = path.at(-1);
  if (typeof last === "object" || (sides.length === 1 && SWITCHES.has(last))) return [];
  if (sides.every(isMapping)) return [...new Set(sides.flatMap((side) => Object.keys(side)))];
  if (!sides.every(Array.isArray)) return [];
  const items = sides.flatMap(itemsOf);
  const key = ITEM_KEYS.find((name) =>
    items.every((item) => typeof childOf(item, name) === "string"),
  );
  if (!key) return [];
  return [...new Set(items.map((item) => String(childOf(item, key))))].map((value) => ({
    key,
    value,
  }));
}

function childOf(value: unknown, step: Step): unknown {
  if (typeof step !== "string")
    return itemsOf(value).findLast((item) => childOf(item, step.key) === step.value);
  return isMapping(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function isEmpty(value: unknown): boolean {
  return value === undefined || sameJson(value, {}) || sameJson(value, []);
}

/** The field names the item already, so a variable is shown as its value alone. */
function withoutKey(item: unknown, step: Step | undefined): unknown {
  if (typeof step !== "object" || !isMapping(item)) return item;
  const { [step.key]: _, ...rest } = item;
  return Object.keys(rest).join() === "value" ? rest["value"] : rest;
}
