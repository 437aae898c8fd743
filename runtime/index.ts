import { type Clock, systemClock } from "./clock.ts";
import type { Logger } from "./logger.ts";
import { type Random, secureRandom } from "./random.ts";

/** What a service takes from the world around it, and the simulator replaces. */
export interface Runtime {
  clock: Clock;
  random: Random;
  log: Logger;
}

export function systemRuntime(log: Logger): Runtime {
  return { clock: systemClock, random: secureRandom, log };
}
