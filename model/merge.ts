export type Mapping = Record<string, unknown>;

export function isMapping(value: unknown): value is Mapping {
  return (
    typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date)
  );
}

/**
 * JSON Merge Patch (RFC 7386): mappings merge, null removes, and anything else replaces. It changes
 * neither argument, and shares whatever the patch leaves alone.
 */
export function merge(base: object, patch: object): Mapping {
  const merged = new Map<string, unknown>(Object.entries(base));
  for (const [key, value] of Object.entries<unknown>({ ...patch })) {
    const before = merged.get(key);
    if (value === null) merged.delete(key);
    else if (isMapping(value)) merged.set(key, merge(isMapping(before) ? before : {}, value));
    else if (value !== undefined) merged.set(key, value);
  }
  return Object.fromEntries(merged);
}

/** The merge patch that turns one mapping into another. */
export function difference(before: Mapping, after: Mapping): Mapping {
  const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  return Object.fromEntries(
    keys
      .filter((key) => !sameJson(before[key], after[key]))
      .map((key) => {
        const [was, is] = [before[key], after[key]];
        return [key, isMapping(was) && isMapping(is) ? difference(was, is) : (is ?? null)];
      }),
  );
}

/** Equality as JSON sees it: the order of keys does not count, and nor does an undefined value. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  }
  if (!isMapping(a) || !isMapping(b)) return false;
  for (const key in a) if (!sameJson(a[key], b[key])) return false;
  for (const key in b) if (b[key] !== undefined && a[key] === undefined) return false;
  return true;
}
