import { withRoomFor } from "../packed/rows.ts";

/** Whoever is on one server or connecting to it. Only the roster changes it. */
export class Room {
  /** The row of each connection. */
  readonly rows = new Set<number>();
  /** Each once, even if two of their connections are here. */
  players = 0;
  /** How many have come or gone since the seats were last told. */
  touches = 0;

  constructor(
    readonly name: string,
    /** Small, and another room's once this one is empty. */
    readonly number: number,
    private readonly shareOf: (proxy: string) => Share | undefined,
  ) {}

  get connections(): number {
    return this.rows.size;
  }

  /** How many of the connections are one proxy's. */
  through(proxy: string): number {
    return this.shareOf(proxy)?.of(this) ?? 0;
  }
}

/** One proxy's connections in each room. Loads read all of it, and a Map costs several times more. */
export class Share {
  private byRoom = new Int32Array(0);

  of({ number, players }: Room): number {
    return players > 0 && number < this.byRoom.length ? (this.byRoom[number] ?? 0) : 0;
  }

  count({ number }: Room, step: number): void {
    this.byRoom = withRoomFor(number, this.byRoom, (length) => new Int32Array(length));
    this.byRoom[number] = (this.byRoom[number] ?? 0) + step;
  }
}

/** Things by their name, and by a small number that a row can hold. */
export class Numbered<Thing extends { name: string; number: number }> {
  readonly byName = new Map<string, Thing>();
  readonly byNumber: (Thing | undefined)[] = [];
  private readonly free: number[] = [];

  constructor(private readonly make: (name: string, number: number) => Thing) {}

  /** Makes it if there is none. */
  open(name: string): Thing {
    const known = this.byName.get(name);
    if (known) return known;
    const thing = this.make(name, this.free.pop() ?? this.byName.size);
    this.byName.set(name, thing);
    return (this.byNumber[thing.number] = thing);
  }

  close({ name, number }: Thing): void {
    this.byName.delete(name);
    this.byNumber[number] = undefined;
    this.free.push(number);
  }
}
