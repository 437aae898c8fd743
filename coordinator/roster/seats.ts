import type { Ledger } from "../transfers/ledger.ts";
import type { Roster } from "./roster.ts";

export interface Occupancy {
  /** Players on the server, connecting to it or being transferred toward it, each once. */
  taken: number;
  byProxy: ReadonlyMap<string, number>;
  heldByTransfers: number;
  /** When it was first counted as it is now. */
  sinceMs: number;
}

/** Counts each server's seats, and counts them again only when they change. */
export class Seats {
  private readonly counted = new Map<string, Occupancy>();
  private changed = new Set<string>();

  constructor(private readonly sources: { roster: Roster; ledger: Ledger }) {}

  touch(server: string): void {
    this.counted.delete(server);
    this.changed.add(server);
  }

  /** The servers that were touched since the last call. */
  takeChanged(): ReadonlySet<string> {
    const { changed } = this;
    this.changed = new Set();
    return changed;
  }

  of(server: string, nowMs: number): Occupancy {
    const occupancy = this.counted.get(server) ?? this.count(server, nowMs);
    this.counted.set(server, occupancy);
    return occupancy;
  }

  private count(server: string, nowMs: number): Occupancy {
    const heading = this.sources.ledger.headingTo(server);
    const uuids = new Set(Array.from(heading, ({ uuid }) => uuid));
    const byProxy = new Map<string, number>();
    for (const { proxy, player } of this.sources.roster.atServer(server)) {
      uuids.add(player.uuid);
      byProxy.set(proxy, (byProxy.get(proxy) ?? 0) + 1);
    }
    return { taken: uuids.size, byProxy, heldByTransfers: heading.size, sinceMs: nowMs };
  }
}
