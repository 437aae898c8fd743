import type { Ledger } from "./ledger.ts";
import type { Room } from "./room.ts";
import type { Roster } from "./roster.ts";

export interface Occupancy {
  /** Players on the server, connecting to it or being transferred toward it, each once. */
  taken: number;
  room: Room;
  heldByTransfers: number;
  /** When it was first counted as it is now. */
  sinceMs: number;
}

/** Counts each server's seats, and counts them again only when they change. */
export class Seats {
  private readonly counted = new Map<string, Occupancy>();
  private changed = new Map<string, number>();
  private unobserved = new Set<string>();

  constructor(
    private readonly roster: Roster,
    private readonly ledger: Ledger,
  ) {}

  readonly touch = (server: string, times = 1): void => {
    this.counted.delete(server);
    this.changed.set(server, (this.changed.get(server) ?? 0) + times);
    this.unobserved.add(server);
  };

  /** For the agents: how often each server was touched since the last call. */
  takeChanged(): ReadonlyMap<string, number> {
    this.roster.takeTouched(this.touch);
    const { changed } = this;
    this.changed = new Map();
    return changed;
  }

  /** For the operator: the servers that were touched since the last call. */
  takeUnobserved(): ReadonlySet<string> {
    this.roster.takeTouched(this.touch);
    const { unobserved } = this;
    this.unobserved = new Set();
    return unobserved;
  }

  of(server: string, nowMs: number): Occupancy {
    this.roster.takeTouched(this.touch);
    const known = this.counted.get(server);
    if (known) return known;
    const occupancy = this.count(server, nowMs);
    this.counted.set(server, occupancy);
    return occupancy;
  }

  private count(server: string, nowMs: number): Occupancy {
    const { roster, ledger } = this;
    const room = roster.roomOf(server);
    const heading = ledger.headingTo(server);
    const absent = new Set<string>();
    for (const { uuid } of heading) if (!roster.isAt(uuid, room)) absent.add(uuid);
    return {
      taken: room.players + absent.size,
      room,
      heldByTransfers: heading.size,
      sinceMs: nowMs,
    };
  }
}
