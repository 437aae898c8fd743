import type { Candidate } from "./queue.ts";

/** Adds up, for each player, the time in which they were due and their address had no window. */
export class WindowWaits {
  /** By UUID. */
  private readonly waitedMs = new Map<string, number>();
  private held: Candidate[] = [];
  private heldSinceMs = 0;

  /** Takes the outcome of a run, which stands until the next. */
  note(queue: Candidate[], heldAddresses: ReadonlySet<string>, nowMs: number): void {
    for (const { player } of this.held)
      this.waitedMs.set(player.uuid, this.of(player.uuid) + nowMs - this.heldSinceMs);
    this.held = queue.filter(
      ({ address, dueAtMs }) => dueAtMs <= nowMs && heldAddresses.has(address),
    );
    this.heldSinceMs = nowMs;
  }

  of(uuid: string): number {
    return this.waitedMs.get(uuid) ?? 0;
  }

  /** No proxy is leaving any more. */
  clear(): void {
    this.held = [];
    this.waitedMs.clear();
  }
}
