import type { Ping } from "../../coordinator/roster/pings.ts";
import { type Clock, sleep } from "../../runtime/clock.ts";
import { isShortage } from "../state/shortage.ts";

const RETRY_MS = 1_000;

/**
 * Asks again when a ping failed because this process had no descriptor, or stood still. Or a healthy
 * server would be taken for hung, and replaced. In a cluster, such a replica loses its Lease.
 */
export function fairPing(ping: Ping, clock: Clock): Ping {
  return async (address, timeoutMs, options) => {
    for (;;) {
      const beganMs = clock.monotonicMs();
      try {
        return await ping(address, timeoutMs, options);
      } catch (error) {
        if (isShortage(error)) await sleep(clock, RETRY_MS);
        else if (clock.monotonicMs() - beganMs < 2 * timeoutMs) throw error;
      }
    }
  };
}
