// The players' own count of their disconnects, to hold Usher's against.
import { LOST_MS } from "../../../coordinator/roster/ledger.ts";
import type { SimPlayer } from "./player.ts";
import type { SimProxy } from "./proxy.ts";
import type { World } from "./world.ts";

/** An agent that is cut off can hold on to an ending for this long, and then tell a new coordinator. */
const REPEATED_MS = 75_000;

export class Tally {
  private readonly own: { name: string; atMs: number }[] = [];
  /** What coordinators had counted when they ended. */
  private readonly countedBefore: string[] = [];
  /** Those of whom no count can be exact, each with the reason. */
  readonly unknowable = new Map<string, string>();

  private readonly lostWithProxy = new Set<string>();

  constructor(private readonly world: World) {}

  dropped({ name }: SimPlayer) {
    this.own.push({ name, atMs: this.world.clock.nowMs() });
  }

  /** What it has not counted by now, no other may. */
  coordinatorEnds() {
    const { clock, services, namespace } = this.world;
    if (!services.coordinator) return;
    const why = "the coordinator ended";
    for (const name of this.differing()) this.unknowable.set(name, why);
    for (const { name, atMs } of this.own)
      if (clock.nowMs() - atMs < REPEATED_MS) this.unknowable.set(name, why);
    for (const { player, outcome } of ifKnown(() => services.coordinator!.transfers(namespace)))
      if (!outcome) this.unknowable.set(player, why);
    // Their sender may not have heard that they landed, and they have quit since.
    for (const { name, transfers, gone } of this.world.players)
      if (gone && clock.nowMs() - (transfers.at(-1)?.atMs ?? -Infinity) < LOST_MS)
        this.unknowable.set(name, why);
    this.countedBefore.push(...this.counted());
  }

  /** What its agent had not yet got across ends with it. */
  proxyEnds({ session, lastEventAtMs }: SimProxy) {
    for (const [name, atMs] of lastEventAtMs)
      if (atMs >= session.deliveredUntilMs) this.unknowable.set(name, "their proxy ended unheard");
  }

  /** Those whom Usher has counted more or less often than they were dropped. */
  differing() {
    const balance = new Map<string, number>();
    for (const { name } of this.own) balance.set(name, (balance.get(name) ?? 0) + 1);
    for (const name of [...this.countedBefore, ...this.counted()])
      balance.set(name, (balance.get(name) ?? 0) - 1);
    return [...balance].flatMap(([name, off]) =>
      off === 0 || this.unknowable.has(name) ? [] : name,
    );
  }

  /** How many disconnects there were, and how many of those the comparison covers. */
  get totals() {
    const compared = this.own.filter(({ name }) => !this.unknowable.has(name));
    return { dropped: this.own.length, compared: compared.length };
  }

  /** Whether a coordinator has put a drop of theirs down to a proxy's death. */
  isLostWithProxy(name: string) {
    this.counted();
    return this.lostWithProxy.has(name);
  }

  private counted() {
    const { services, namespace } = this.world;
    const listed = ifKnown(() => services.coordinator!.disconnects(namespace).disconnects);
    for (const { player, cause } of listed)
      if (cause === "ProxyLost") this.lostWithProxy.add(player);
    return listed.map(({ player }) => player);
  }
}

/** A coordinator answers nothing until it has heard the operator. */
function ifKnown<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error.code === "OperatorAway") return [];
    throw error;
  }
}
