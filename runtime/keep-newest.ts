/** Deletes the entries that were added first, until no more than `count` are left. */
export function keepNewest<Key>(entries: Map<Key, unknown> | Set<Key>, count: number): void {
  for (const oldest of entries.keys()) {
    if (entries.size <= count) return;
    entries.delete(oldest);
  }
}
