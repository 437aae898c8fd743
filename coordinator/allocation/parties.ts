import { messageOf } from "../../model/errors.ts";
import { sleep } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import type { Sends } from "../commands/sends.ts";
import type { NetworkState } from "../state.ts";

/** A coordinator that takes over sends the parties of claims this young, which may be halfway. */
const YOUNG_MS = 30_000;
/** And of those that nobody has joined, unless they are so old that the party has given up. */
const UNJOINED_MS = 300_000;
const TRIES = 10;
const RETRY_MS = 2_000;

/** Sends each guest of an allocation to its server, once. Coming back is up to them. */
export class Parties {
  /** By server: the allocation, and how many of its guests have been sent. Guests are only added. */
  private sent = new Map<string, { name: string; guests: number }>();
  private hasTakenOver = false;
  /** By UUID, for those on their way. A newer match takes a player from an older one. */
  private readonly heading = new Map<string, { server: string }>();

  constructor(
    private readonly state: NetworkState,
    private readonly sends: Sends,
    private readonly runtime: Runtime,
  ) {}

  follow(): void {
    const before = this.sent;
    this.sent = new Map();
    // Who was sent before is not stored, so a guest of two matches is taken to be in the newer.
    const newest = this.hasTakenOver ? undefined : this.newestClaims();
    this.hasTakenOver = true;
    const nowMs = this.runtime.clock.nowMs();
    for (const { name: server, phase, phaseBeganMs, allocation } of this.state.servers.values()) {
      if (!allocation || phase !== "Ready") continue;
      const { name, guests, joined, claimedAtMs } = allocation;
      const known = before.get(server);
      const isOld = joined
        ? nowMs - claimedAtMs > YOUNG_MS
        : nowMs - Math.max(claimedAtMs, phaseBeganMs) > UNJOINED_MS;
      const done = known?.name === name ? known.guests : isOld ? guests.length : 0;
      this.sent.set(server, { name, guests: guests.length });
      const due = guests.slice(done).filter((uuid) => (newest?.get(uuid) ?? 0) <= claimedAtMs);
      this.bring(due, server, name);
    }
  }

  bring(guests: string[], server: string, allocation: string): void {
    for (const uuid of guests) void this.escort(uuid, server, allocation);
  }

  stop(): void {
    this.heading.clear();
  }

  /** By UUID: when the newest running match that lists them was claimed. */
  private newestClaims(): Map<string, number> {
    const newest = new Map<string, number>();
    for (const { phase, allocation } of this.state.servers.values()) {
      if (!allocation || (phase !== "Ready" && phase !== "Retiring")) continue;
      for (const uuid of allocation.guests)
        newest.set(uuid, Math.max(newest.get(uuid) ?? 0, allocation.claimedAtMs));
    }
    return newest;
  }

  private async escort(uuid: string, server: string, allocation: string): Promise<void> {
    const trip = { server };
    this.heading.set(uuid, trip);
    for (
      let tries = 1;
      this.heading.get(uuid) === trip && this.sent.get(server)?.name === allocation;
      tries++
    ) {
      try {
        await this.sends.send(uuid, server);
        break;
      } catch (error) {
        if (tries < TRIES) await sleep(this.runtime.clock, RETRY_MS);
        else {
          this.runtime.log.warn(
            { allocation, server, uuid, cause: messageOf(error) },
            "a player did not reach their match",
          );
          break;
        }
      }
    }
    if (this.heading.get(uuid) === trip) this.heading.delete(uuid);
  }
}
