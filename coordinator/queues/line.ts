import { NETWORK } from "../../agent-protocol/messages.ts";

/** The estimate goes by this many of the latest seats that were given out. */
const TURNOVER = { most: 50, fewest: 3 };

export interface Place {
  readonly uuid: string;
  readonly name: string;
  readonly target: string;
  readonly priority: number;
  readonly sinceMs: number;
  onward: string;
  wasTurnedAway: boolean;
  /** The proxy whose agent is known to have it, for the next coordinator. */
  keeper: string;
  /** Of the Presence that asked for it, and of the one whose agent was last sent it. */
  askerId?: number | undefined;
  toldToId?: number | undefined;
  hasWaited: boolean;
  /** Turns that were of no use, though there was a seat. */
  failures: number;
}

export function isForNetwork({ target }: Pick<Place, "target">): boolean {
  return target === NETWORK;
}

function inTurn(a: Place, b: Place): number {
  return b.priority - a.priority || a.sinceMs - b.sinceMs || (a.uuid < b.uuid ? -1 : +(a !== b));
}

/** Those who wait for one target, by priority and then by arrival. */
export class Line {
  private readonly sorted: Place[] = [];
  /** The first is only where the measure begins. */
  private readonly seatedAtMs: number[];

  constructor(
    readonly target: string,
    nowMs: number,
  ) {
    this.seatedAtMs = [nowMs];
  }

  get places(): readonly Place[] {
    return this.sorted;
  }

  add(place: Place): void {
    this.sorted.splice(this.aheadOf(place), 0, place);
  }

  delete(place: Place): void {
    this.sorted.splice(this.aheadOf(place), 1);
  }

  /** The place may be of another line. */
  aheadOf(place: Place): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const other = this.sorted[middle];
      if (other && inTurn(other, place) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  noteSeated(nowMs: number): void {
    if (this.seatedAtMs.push(nowMs) > TURNOVER.most + 1) this.seatedAtMs.shift();
  }

  /** It counts up to now, so it grows while the line stands still. Undefined until there is a measure. */
  waitMs(position: number, nowMs: number): number | undefined {
    const [sinceMs = nowMs] = this.seatedAtMs;
    const seated = this.seatedAtMs.length - 1;
    return seated < TURNOVER.fewest ? undefined : (position * (nowMs - sinceMs)) / seated;
  }
}

/** The places of several lines, as if they were one. */
export function* merged(lines: Line[]): Generator<Place> {
  const cursors = lines.map(({ places }) => ({ places, at: 0 }));
  for (;;) {
    let next: { place: Place; cursor: { at: number } } | undefined;
    for (const cursor of cursors) {
      const place = cursor.places[cursor.at];
      if (place && (!next || inTurn(place, next.place) < 0)) next = { place, cursor };
    }
    if (!next) return;
    next.cursor.at++;
    yield next.place;
  }
}
