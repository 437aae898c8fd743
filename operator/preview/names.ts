// The names that a manifest brings, and that are someone else's.
import { MultiMap } from "../../runtime/multimap.ts";
import { declaredNames, describeUse, holderOf, type NameUse } from "../decide/names.ts";
import type { Snapshot } from "../decide/snapshot.ts";

/** A line for each. A clash that is stored already is left alone, or nothing could be applied. */
export function takenNames(before: Snapshot, after: Snapshot): string[] {
  const known = new Set(declaredNames(before).map(keyOf));
  const kept = declaredNames(after).filter((use) => known.has(keyOf(use)));
  const keptByName = MultiMap.of(kept, ({ name }) => name);
  return declaredNames(after).flatMap((use) => {
    if (known.has(keyOf(use))) return [];
    const { name, group, as } = use;
    // Between groups and aliases an order decides, and the loser is warned.
    const other =
      holderOf(name, before) ??
      [...keptByName.get(name)].find((one) => (one.as === "world") !== (as === "world"));
    if (!other || other.group === group) return [];
    const cure = as === "alias" ? "choose another alias" : "give the group another name";
    return `${group}: its ${as} is taken: ${describeUse(name, other)}; ${cure}`;
  });
}

/** Where neither came first, as in one manifest. The name leads to the world. */
export function hiddenNames(snapshot: Snapshot): string[] {
  const uses = declaredNames(snapshot);
  const worlds = new Map(uses.filter(({ as }) => as === "world").map((use) => [use.name, use]));
  return uses.flatMap(({ name, group, as }) => {
    const world = worlds.get(name);
    if (!world || world.group === group) return [];
    return `${group}: its ${as} does not lead to it: ${describeUse(name, world)}`;
  });
}

function keyOf({ name, group, as }: NameUse & { name: string }): string {
  return `${name} ${group} ${as}`;
}
