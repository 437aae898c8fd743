/** Joins lists. An item takes the place of an earlier one with the same key. */
export function lastOfEach<T>(keyOf: (item: T) => unknown, ...lists: (T[] | undefined)[]): T[] {
  const items = lists.flatMap((list) => list ?? []);
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}
