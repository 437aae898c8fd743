import type { Transfer } from "./ledger.ts";

/** What each line about a transfer carries. The player's address is left out on purpose. */
export function logFields(namespace: string, { id, name, group, from, server, kind }: Transfer) {
  return { transfer: id, namespace, group, player: name, from, server, kind };
}
