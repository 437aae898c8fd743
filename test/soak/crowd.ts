// Players who join once, and then go from server to server.
import { setTimeout as sleep } from "node:timers/promises";
import type { PracticePlayer } from "../../local/practice/player.ts";
import type { Dice } from "../sim/world/dice.ts";
import { nextAddress } from "../support/control-plane/addresses.ts";
import type { ClusterNetwork } from "../support/control-plane/cluster-network.ts";
import { LOGIN_LIMIT_MS, SERVER_GROUPS } from "./shape.ts";

const JOINING_AT_ONCE = 10;
/** One player in this many has a housemate, with whom they share an address. */
const HOUSEHOLD_EVERY = 10;
const STAY_MS = [5_000, 45_000] as const;

export class Crowd {
  readonly players: PracticePlayer[] = [];
  switchesAsked = 0;
  /** The longest that anyone has been on no server, in a switch or a transfer. */
  longestAwayMs = 0;

  constructor(
    private readonly network: ClusterNetwork,
    private readonly say: (line: string) => void,
  ) {}

  get lost(): PracticePlayer[] {
    return this.players.filter(({ disconnect }) => disconnect);
  }

  get transfers() {
    return this.players.flatMap(({ transfers }) => transfers);
  }

  async join(size: number): Promise<void> {
    const housemates = Math.floor(size / HOUSEHOLD_EVERY);
    const addresses = Array.from({ length: size - housemates }, nextAddress);
    await this.joinFrom(addresses);
    await sleep(LOGIN_LIMIT_MS);
    await this.joinFrom(addresses.slice(0, housemates));
  }

  /** Resolves when everyone has stopped, which they do once `ending` is aborted. */
  async wander(dice: Dice, ending: AbortSignal): Promise<void> {
    const wanderOne = async (player: PracticePlayer) => {
      for (;;) {
        await sleep(dice.between(...STAY_MS), undefined, { signal: ending }).catch(() => {});
        if (ending.aborted) return;
        if (!player.server) continue;
        player.command(`/server ${dice.pick(SERVER_GROUPS)}`);
        this.switchesAsked++;
      }
    };
    await Promise.all(this.players.map(wanderOne));
  }

  private async joinFrom(addresses: string[]): Promise<void> {
    for (let first = 0; first < addresses.length; first += JOINING_AT_ONCE) {
      const joining = addresses
        .slice(first, first + JOINING_AT_ONCE)
        .map((localAddress, index) =>
          this.network.join(`Player${this.players.length + index + 1}`, { localAddress }),
        );
      for (const player of await Promise.all(joining)) this.follow(player);
    }
  }

  private follow(player: PracticePlayer): void {
    this.players.push(player);
    let leftAtMs: number | undefined;
    const stop = player.onChange(() => {
      if (player.disconnect) {
        this.say(`DISCONNECTED: ${fateOf(player)}`);
        stop();
      } else if (!player.server) {
        leftAtMs ??= performance.now();
      } else if (leftAtMs !== undefined) {
        this.longestAwayMs = Math.max(this.longestAwayMs, performance.now() - leftAtMs);
        leftAtMs = undefined;
      }
    });
  }
}

export function fateOf({ name, joined, transfers, disconnect }: PracticePlayer): string {
  const isMoving = transfers.length > 0 && !transfers.at(-1)!.landedAtMs;
  const where = `${isMoving ? "in a transfer from" : "last on"} ${joined.at(-1)}`;
  return `${name}, ${where}: ${disconnect?.text ?? "never arrived"}`;
}
