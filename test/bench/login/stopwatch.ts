// Times logins in a process of its own, where the coordinator's work cannot hold up the client.
import { setTimeout as sleep } from "node:timers/promises";
import { PracticePlayer } from "../../../local/practice/player.ts";
import type { Address } from "../../../model/address.ts";
import { openAsker, type Session } from "./asker.ts";

export interface Order {
  proxies: Address[];
  session: Session;
  rounds: number;
  /** Between a quit and the next login. */
  pauseMs: number;
}

/** For each round, the milliseconds of one login through each proxy, and then of one question. */
export type Rounds = number[][];

let logins = 0;
let asker: ReturnType<typeof openAsker> | undefined;

process.on("message", (order: Order) => void run(order).then((rounds) => process.send!(rounds)));

async function run({ proxies, session, rounds, pauseMs }: Order): Promise<Rounds> {
  const roundTripMs = await (asker ??= openAsker(session));
  const timers = [...proxies.map((proxy) => () => loginMs(proxy)), roundTripMs];
  const times: Rounds = [];
  while (times.length < rounds) {
    const round: number[] = [];
    // In a random order, so that no proxy always follows another's after-work.
    const turns = timers.map((_, index) => ({ index, lot: Math.random() }));
    for (const { index } of turns.toSorted((a, b) => a.lot - b.lot)) {
      round[index] = await timers[index]();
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
