// Phrases that messages share.
import { distance } from "fastest-levenshtein";

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** The known names that are within a typo of this one, nearest first. */
export function nearest(name: string, known: Iterable<string>): string[] {
  const allowed = Math.max(2, Math.floor(name.length / 3));
  return Array.from(known, (other) => ({
    other,
    edits: distance(name.toLowerCase(), other.toLowerCase()),
  }))
    .filter(({ other, edits }) => edits <= allowed || other.startsWith(`${name}-`))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3)
    .map(({ other }) => other);
}

/** "no server is named 'hbu'; did you mean hub?" */
export function noSuch(what: string, name: string, known: Iterable<string>): string {
  const near = nearest(name, known);
  const hint = near.length > 0 ? `; did you mean ${near.join(" or ")}?` : "";
  return `no ${what} is named '${name}'${hint}`;
}
