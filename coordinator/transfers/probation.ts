// While a new proxy release is on probation or under suspicion, a roll sends it only whom its watch wants.
import type { Player } from "../../agent-protocol/messages.ts";
import type { Watch } from "../releases/watch.ts";
import type { Transfer } from "../roster/ledger.ts";
import type { Proxy } from "../sessions/proxy.ts";

export function isHeld({ topology }: Proxy, watch: Watch | undefined): boolean {
  const { isKept = false, reason } = topology?.drain ?? {};
  return (
    isKept || (reason === "Roll" && topology?.phase === "Draining" && watch?.isSuspect === true)
  );
}

/** Those of the players on held proxies who may go now, each from another address. */
export function firstFew<T extends { player: Player }>(
  candidates: T[],
  watch: Watch | undefined,
  inFlight: Transfer[],
): T[] {
  if (!watch) return [];
  const { evidence } = watch;
  const coming = inFlight
    .filter((transfer) => !evidence.hasMet(transfer))
    .map(({ address }) => address);
  const chosen: T[] = [];
  for (const candidate of candidates) {
    const { player } = candidate;
    if (coming.length >= watch.places) break;
    if (watch.hasMet(player) || (coming.includes(player.address) && !evidence.hidesAddresses))
      continue;
    coming.push(player.address);
    chosen.push(candidate);
  }
  watch.isBringing = coming.length > 0;
  return chosen;
}
