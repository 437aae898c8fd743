import type { NetworkTopology } from "../../model/topology.ts";
import type { TransferOutcome } from "../../model/view.ts";

/** A roll that follows another within this long continues its count, so that no loss is hidden. */
const SAME_ROLL_MS = 60_000;

const nothingYet = () => ({
  landed: 0,
  rerouted: 0,
  bounced: 0,
  ignored: 0,
  lost: 0,
  atDeadline: 0,
});

export interface Cost extends Pick<Toll, "counts" | "since"> {
  /** Players whose transfer is overdue and who are on no proxy, but who are not yet called lost. */
  missing: number;
}

/** What has become of the players since the latest roll began. Nothing decides from it. */
export class Toll {
  counts: Record<TransferOutcome | "atDeadline", number> = nothingYet();
  /** A coordinator that takes over cannot know what a roll had cost before. */
  since: { atMs: number; event: "roll" | "start" } = { atMs: 0, event: "start" };
  /** Undefined until the first topology, and Infinity during a roll. */
  private restingSinceMs: number | undefined;

  follow(topology: NetworkTopology, nowMs: number): void {
    const before = this.restingSinceMs;
    if (before === undefined) this.since = { atMs: nowMs, event: "start" };
    if (!isRolling(topology)) {
      this.restingSinceMs = Math.min(before ?? -Infinity, nowMs);
      return;
    }
    this.restingSinceMs = Infinity;
    if (before === undefined || nowMs - before < SAME_ROLL_MS) return;
    this.counts = nothingYet();
    this.since = { atMs: nowMs, event: "roll" };
  }
}

/** A Deferred roll may wait for days, and must not keep the next one from being counted afresh. */
function isRolling({ proxyGroups, serverGroups, proxies }: NetworkTopology): boolean {
  return (
    proxies.some(({ drain }) => drain) ||
    [...proxyGroups, ...serverGroups].some(
      ({ changeover }) => changeover === "Waiting" || changeover === "Begun",
    )
  );
}
