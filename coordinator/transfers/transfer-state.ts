import type { TransferState } from "../../model/api/views.ts";
import type { NetworkState } from "../roster/state.ts";

/** A server can see the new join before the old quit, and asks about that quit a moment later. */
const LATE_QUIT_MS = 5_000;

/**
 * How a game server should read a player's join or quit. Only a forced transfer counts: in a switch
 * the player does leave one server for another.
 */
export function transferStateAt(
  server: string,
  uuid: string,
  { ledger, roster }: NetworkState,
  nowMs: number,
): TransferState {
  const newest = roster.newest(uuid);
  const open = [...ledger.ofPlayer(uuid)].find(
    (transfer) => transfer.kind === "forced" && transfer.server === server,
  );
  if (open) {
    const hasLeft = newest?.proxy !== open.from || newest.player.connection !== open.connection;
    return { arrivedByTransfer: hasLeft, leavingByTransfer: true };
  }
  const landedAtMs = newest?.player.server === server ? newest.landedAtMs : undefined;
  return {
    arrivedByTransfer: landedAtMs !== undefined,
    leavingByTransfer: nowMs < (landedAtMs ?? -Infinity) + LATE_QUIT_MS,
  };
}
