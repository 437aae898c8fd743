// The ways of moving players that are compared. Usher's own are a policy. The others are scripts
// that order the real agents about, while the coordinator is told to force nobody.
import { setTimeout as sleep } from "node:timers/promises";
import type { TransferPolicy } from "../../../model/resources/proxy-group.ts";

/** Velocity's default. */
export const LOGIN_RATE_LIMIT_MS = 3_000;
export const WINDOW_MS = 3_500;

/** A signed transfer that is ready to go. */
export interface Order {
  address: string;
  send(): void;
}

export interface Method {
  name: string;
  loginRateLimitMs: number;
  admission: TransferPolicy["admission"];
  /** Takes the orders of each leaving proxy. Unset: the coordinator does the sending. */
  script?: (orders: Order[][]) => void | Promise<void>;
}

const limited = { loginRateLimitMs: LOGIN_RATE_LIMIT_MS, admission: "Windows" } as const;

export const floor: Method = {
  ...limited,
  name: "All at once, Velocity's limit off (the floor)",
  loginRateLimitMs: 0,
  script: allAtOnce,
};
export const unpaced: Method = { ...limited, name: "All at once, limit on", script: allAtOnce };
export const sliced: Method = {
  ...limited,
  name: "A fixed time slice per proxy (our model)",
  script: inTimeSlices,
};
export const windows: Method = { ...limited, name: "Usher, Windows" };
export const announced: Method = { ...limited, name: "Usher, Announced", admission: "Announced" };

function allAtOnce(orders: Order[][]): void {
  for (const order of orders.flat()) order.send();
}

/** Each of N proxies has one slot out of 2N, in which it sends one player of every address. */
async function inTimeSlices(orders: Order[][]): Promise<void> {
  const cycleMs = 2 * orders.length * WINDOW_MS;
  const sending = orders.flatMap((own, proxy) => {
    const turns = new Map<string, number>();
    return own.map(async (order) => {
      const turn = turns.get(order.address) ?? 0;
      turns.set(order.address, turn + 1);
      await sleep(turn * cycleMs + 2 * proxy * WINDOW_MS);
      order.send();
    });
  });
  await Promise.all(sending);
}
