// Times logins in a process of its own, where the coordinator's work cannot hold up the client.
import { setTimeout as sleep } from "node:timers/promises";
import { PracticePlayer } from "../../../local/practice/player.ts";
import type { Address } from "../../../model/address.ts";

export interface Order {
  proxies: Address[];
  rounds: number;
  /** Between a quit and the next login. */
  pauseMs: number;
}

/** For each round, the milliseconds of one login through each proxy. */
export type Rounds = number[][];

let logins = 0;

process.on("message", (order: Order) => void run(order).then((rounds) => process.send!(rounds)));

async function run({ proxies, rounds, pauseMs }: Order): Promise<Rounds> {
  const times: Rounds = [];
  while (times.length < rounds) {
    const round: number[] = [];
    // In a random order, so that no proxy always follows another's after-work.
    const turns = proxies.map((_, index) => ({ index, lot: Math.random() }));
    for (const { index } of turns.toSorted((a, b) => a.lot - b.lot)) {
      round[index] = await loginMs(proxies[index]);
      if (pauseMs > 0) await sleep(pauseMs);
    }
    times.push(round);
  }
  return times;
}

async function loginMs(proxy: Address): Promise<number> {
  const name = `Timed${++logins}`;
  const claimAddress = `10.200.${(logins >> 8) % 256}.${logins % 256}`;
  const beganMs = performance.now();
  const player = await PracticePlayer.join({ ...proxy, name, claimAddress });
  const ms = performance.now() - beganMs;
  await player.quit();
  return ms;
}
